target_sources(spillway-tests PRIVATE passes_test.cpp)
