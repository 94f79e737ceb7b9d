target_sources(spillway-tests PRIVATE compile.cpp random_objects.cpp random_program.cpp random_vectors.cpp)
target_link_libraries(spillway-tests PRIVATE spillway_shell)
