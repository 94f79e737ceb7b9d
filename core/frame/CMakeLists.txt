target_sources(spillway_core PRIVATE
  frame_map.cpp
  replay.cpp
)
