target_sources(spillway_core PRIVATE
  arithmetic.cpp
  interpreter.cpp
)
