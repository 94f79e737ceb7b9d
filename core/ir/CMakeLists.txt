target_sources(spillway_core PRIVATE
  literal.cpp
  node_size.cpp
  op.cpp
  vector_literal.cpp
)
