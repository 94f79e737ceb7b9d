target_sources(spillway_core PRIVATE
  characters.cpp
  checker.cpp
  claim_parser.cpp
  colouring.cpp
  flow.cpp
  function_parser.cpp
  inference.cpp
  lexer.cpp
  options.cpp
  parser.cpp
  program.cpp
  reader.cpp
  statement_parser.cpp
  type_checker.cpp
)
