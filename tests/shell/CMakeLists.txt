target_sources(spillway-tests PRIVATE command_line_test.cpp course_test.cpp runner_test.cpp server_test.cpp workers_test.cpp)
target_link_libraries(spillway-tests PRIVATE spillway_httplib)
target_compile_definitions(spillway-tests PRIVATE SPILLWAY_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_dependencies(spillway-tests spillway)
