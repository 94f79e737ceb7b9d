target_sources(spillway-tests PRIVATE evex_test.cpp machine_test.cpp timeline_test.cpp)
