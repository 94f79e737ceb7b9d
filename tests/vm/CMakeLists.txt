target_sources(spillway-tests PRIVATE runtime_test.cpp)
