target_sources(spillway_core PRIVATE
  call.cpp
  condition.cpp
  conversion.cpp
  float.cpp
  integer.cpp
  lower.cpp
  memory.cpp
  objects.cpp
  safepoint.cpp
  selector.cpp
  vector.cpp
  vector_arithmetic.cpp
  vector_builder.cpp
  vector_condition.cpp
  vector_lanes.cpp
)
