target_sources(spillway_core PRIVATE
  allocation.cpp
  checker.cpp
  interval.cpp
  lifetimes.cpp
  linear_scan.cpp
  loops.cpp
  move_cleanup.cpp
  parallel_move.cpp
  reference_maps.cpp
  requests.cpp
  resolver.cpp
  spill_slots.cpp
)
