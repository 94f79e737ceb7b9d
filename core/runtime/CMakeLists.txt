target_sources(spillway_core PRIVATE
  collector.cpp
  compiled_frame.cpp
  heap.cpp
  memory.cpp
  output.cpp
)
