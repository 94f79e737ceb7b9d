target_sources(spillway_core PRIVATE
  emit.cpp
  emitter.cpp
  frame_layout.cpp
  moves.cpp
  operations.cpp
  prologue.cpp
)
