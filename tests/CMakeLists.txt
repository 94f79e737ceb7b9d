find_package(GTest REQUIRED)
include(GoogleTest)

# One program for all units: linking under the sanitisers is slow, and they share their helpers.
add_executable(spillway-tests)
spillway_target(spillway-tests)
target_link_libraries(spillway-tests PRIVATE spillway_core spillway_json GTest::gmock_main)
target_compile_definitions(spillway-tests PRIVATE SPILLWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(spillway-tests PRIVATE <gmock/gmock.h>)
gtest_discover_tests(spillway-tests DISCOVERY_MODE PRE_TEST)

# CTest shares out the cores itself, and a busy machine must not fail a test by being slow.
set(SPILLWAY_TEST_FLAGS --check --jobs 1 --timeout 300)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists.txt" "")
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()

add_test(NAME Layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
