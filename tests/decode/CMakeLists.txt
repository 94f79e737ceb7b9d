target_sources(spillway-tests PRIVATE fields_test.cpp listing_test.cpp)
