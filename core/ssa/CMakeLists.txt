target_sources(spillway_core PRIVATE
  block_order.cpp
  builder.cpp
  compiled_region.cpp
  continuation_printer.cpp
  dominators.cpp
  function.cpp
  printer.cpp
  replacements.cpp
  statement_translator.cpp
  typing.cpp
  vectors.cpp
  verifier.cpp
)
