target_sources(spillway_core PRIVATE
  dead_code.cpp
  evaluate.cpp
  fold.cpp
  simplify.cpp
  value_numbering.cpp
)
