target_sources(spillway-tests PRIVATE convention_test.cpp)
