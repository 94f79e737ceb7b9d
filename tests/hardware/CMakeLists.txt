target_link_libraries(spillway-tests PRIVATE spillway_hardware)
if(SPILLWAY_HARDWARE)
  target_sources(spillway-tests PRIVATE
    compiled_test.cpp coverage_test.cpp edge_pairs_test.cpp lockstep_test.cpp runner_test.cpp sandbox_test.cpp
    xsave_test.cpp)
  target_include_directories(spillway-tests SYSTEM PRIVATE ${SECCOMP_INCLUDE_DIR})
  target_link_libraries(spillway-tests PRIVATE ${SECCOMP_LIBRARY})
else()
  target_sources(spillway-tests PRIVATE absent_test.cpp)
endif()
