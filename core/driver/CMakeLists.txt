target_sources(spillway_core PRIVATE
  link.cpp
)
