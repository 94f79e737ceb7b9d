find_package(GTest REQUIRED)
include(GoogleTest)

# One program for all units: linking under the sanitisers is slow, and they share their helpers.
add_executable(spillway-tests)
spillway_target(spillway-tests PRECOMPILE core/claims/verdict.h core/inspect/code/report.h core/vm/vm.h)
target_link_libraries(spillway-tests PRIVATE spillway_module spillway_shell spillway_httplib spillway_pugixml
                                             GTest::gmock_main)
target_compile_definitions(spillway-tests PRIVATE SPILLWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                  SPILLWAY_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_precompile_headers(spillway-tests PRIVATE <gmock/gmock.h>)
add_dependencies(spillway-tests spillway)
gtest_discover_tests(spillway-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120)

# CTest shares out the cores itself, and a busy machine must not fail a test by being slow.
set(SPILLWAY_TEST_FLAGS --check --jobs 1 --timeout 300)

set(folders_with_rules bench docs fuzz hardware regressions)
foreach(folder IN LISTS folders_with_rules)
  add_subdirectory(${folder})
endforeach()
spillway_subfolders(folders ${folders_with_rules} browser package)
spillway_folders(spillway-tests ${folders})

# The parts of the page that know nothing of ImGui or the browser.
file(GLOB page RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/*)
list(FILTER page EXCLUDE REGEX "/(app|parts|platform|site|ui|CMakeLists.txt)$")
spillway_folders(spillway-tests ${page} EXCEPT "[a-z_]+_(panel|view).cpp")
include(${PROJECT_SOURCE_DIR}/cmake/manual.cmake)
spillway_add_manual(spillway-tests)
target_sources(spillway-tests PRIVATE ${PROJECT_SOURCE_DIR}/web/app/bar_layout.cpp ${PROJECT_SOURCE_DIR}/web/app/table.cpp)
include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
spillway_embed_page_texts(spillway-tests)

set(check_layers -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
add_test(NAME Layers COMMAND ${CMAKE_COMMAND} ${check_layers})

# The check must object to `reached` if `file` includes `header`.
function(expect_layers_refuse name file header reached)
  add_test(NAME Layers.Refuse${name} COMMAND ${CMAKE_COMMAND} -DPLANT=${file}:${header} ${check_layers})
  set_tests_properties(Layers.Refuse${name} PROPERTIES PASS_REGULAR_EXPRESSION "may not reach[ \n]+${reached}")
endfunction()
expect_layers_refuse(AFrontEndBehindTheProgram core/ssa/builder.cpp core/front/compile.h core/front/compile.h)
expect_layers_refuse(AnAllocatorByWayOfAHeader core/inspect/code/report.cpp core/compile/pipeline.h core/emit/emit.h)
expect_layers_refuse(OneCommandInAnother shell/run/run.cpp shell/trace/trace.h shell/trace/trace.h)
expect_layers_refuse(OneFeatureInAnother web/heap/heap_panel.cpp web/compare/pin.h web/compare/pin.h)
expect_layers_refuse(AFeatureInWhatTheyShare web/workspace/workspace.h web/compare/pin.h web/compare/pin.h)
expect_layers_refuse(ImGuiInAFeaturesModel web/compare/pin.cpp imgui.h imgui)
expect_layers_refuse(AFeaturesDrawingInItsModel web/source/completer.h web/source/find_view.h web/source/find_view.h)
expect_layers_refuse(TheBrowserInAPanel web/heap/heap_panel.cpp emscripten/val.h browser)
