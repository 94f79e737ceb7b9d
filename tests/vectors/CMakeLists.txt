target_sources(spillway-tests PRIVATE frames_test.cpp language_test.cpp matrix_test.cpp)
