target_sources(spillway-tests PRIVATE machine_test.cpp timeline_test.cpp)
