target_sources(spillway_core PRIVATE
  arithmetic.cpp
  frames.cpp
  interpreter.cpp
  memory.cpp
  vectors.cpp
)
