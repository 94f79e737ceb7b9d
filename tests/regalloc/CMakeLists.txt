target_sources(spillway-tests PRIVATE checker_test.cpp parallel_move_test.cpp requests_test.cpp)
