target_sources(spillway-tests PRIVATE compatibility_test.cpp)
