target_sources(spillway_core PRIVATE
  checkpoints.cpp
  code.cpp
  control_semantics.cpp
  float_semantics.cpp
  integer_semantics.cpp
  machine.cpp
  mask_semantics.cpp
  memory.cpp
  packed_semantics.cpp
  processor.cpp
  shuffle_semantics.cpp
  timeline.cpp
  translate.cpp
)
