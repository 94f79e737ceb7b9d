target_sources(spillway_core PRIVATE
  registers.cpp
)
