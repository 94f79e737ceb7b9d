target_sources(spillway-tests PRIVATE short_list_test.cpp)
