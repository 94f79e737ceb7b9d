target_sources(spillway_core PRIVATE
  allocation.cpp
  emit.cpp
  emitter.cpp
  frame_extent.cpp
  frame_layout.cpp
  moves.cpp
  operations.cpp
  prologue.cpp
  safepoint_table.cpp
)
