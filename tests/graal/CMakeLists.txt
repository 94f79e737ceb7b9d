target_sources(spillway-tests PRIVATE graal_test.cpp)
