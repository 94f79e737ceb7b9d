target_sources(spillway-tests PRIVATE literal_test.cpp)
