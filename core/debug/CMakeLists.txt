target_sources(spillway_core PRIVATE
  call_chain.cpp
  debugger.cpp
  heap_view.cpp
  interpreted_frame.cpp
  places.cpp
  runtime_events.cpp
  state_tables.cpp
  values.cpp
  whereabouts.cpp
)
