target_sources(spillway_core PRIVATE
  checkpoints.cpp
  code.cpp
  control_semantics.cpp
  float_semantics.cpp
  integer_semantics.cpp
  machine.cpp
  memory.cpp
  processor.cpp
  timeline.cpp
  translate.cpp
)
