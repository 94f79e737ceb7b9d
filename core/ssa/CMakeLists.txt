target_sources(spillway_core PRIVATE
  block_order.cpp
  builder.cpp
  compiled_region.cpp
  continuation_printer.cpp
  dominators.cpp
  editor.cpp
  function.cpp
  loop_forest.cpp
  printer.cpp
  replacements.cpp
  statement_translator.cpp
  typing.cpp
  vectors.cpp
  verifier.cpp
)
