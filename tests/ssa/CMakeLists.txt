target_sources(spillway-tests PRIVATE ssa_test.cpp)
