# Only page.cpp knows the parser of Markdown.
add_library(spillway_test_pages STATIC page.cpp)
spillway_target(spillway_test_pages)
target_link_libraries(spillway_test_pages PRIVATE spillway_md4c)
target_compile_definitions(spillway_test_pages PRIVATE SPILLWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

spillway_folders(spillway-tests . EXCEPT page.cpp)
target_link_libraries(spillway-tests PRIVATE spillway_test_pages)
