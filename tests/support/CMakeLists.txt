target_sources(spillway-tests PRIVATE compile.cpp)
target_link_libraries(spillway-tests PRIVATE spillway_shell)
