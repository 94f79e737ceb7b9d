target_sources(spillway_core PRIVATE
  debugger.cpp
  whereabouts.cpp
)
