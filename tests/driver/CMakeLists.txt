target_sources(spillway-tests PRIVATE random_program_test.cpp)
