# The parts of the page that know nothing of ImGui or the browser.
file(GLOB page_logic CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/editor/*.cpp ${PROJECT_SOURCE_DIR}/web/model/*.cpp)
target_sources(spillway-tests PRIVATE ${page_logic} details_test.cpp editing_aids_test.cpp editor_test.cpp graph_test.cpp
                                      help_test.cpp palette_test.cpp stepping_test.cpp text_buffer_test.cpp workspace_test.cpp)
