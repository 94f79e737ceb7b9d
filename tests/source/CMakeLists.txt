target_sources(spillway-tests PRIVATE diagnostics_test.cpp text_test.cpp)
