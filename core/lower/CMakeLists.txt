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
)
