target_sources(spillway_core PRIVATE
  deoptimiser.cpp
  services.cpp
  vm.cpp
)
