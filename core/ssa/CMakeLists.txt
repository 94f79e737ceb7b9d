target_sources(spillway_core PRIVATE
  block_order.cpp
  builder.cpp
  dominators.cpp
  function.cpp
  printer.cpp
  replacements.cpp
  verifier.cpp
)
