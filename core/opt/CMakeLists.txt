target_sources(spillway_core PRIVATE
  dead_code.cpp
  evaluate.cpp
  fold.cpp
  simplify.cpp
  simplify_vectors.cpp
  value_numbering.cpp
)
