target_sources(spillway-tests PRIVATE debugger_test.cpp runtime_test.cpp)
