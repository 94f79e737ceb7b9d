target_sources(spillway_core PRIVATE
  output.cpp
  runtime.cpp
)
