target_sources(spillway_core PRIVATE
  check.cpp
)
