target_sources(spillway-tests PRIVATE level_two_test.cpp passes_test.cpp)
