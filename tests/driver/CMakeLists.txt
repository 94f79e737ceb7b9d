target_sources(spillway-tests PRIVATE alignment_test.cpp interval_report_test.cpp link_test.cpp
                                     random_program_test.cpp report_test.cpp size_test.cpp)
