# A project that uses Spillway as a library and as a test runner.
cmake_minimum_required(VERSION 3.21)
project(Example LANGUAGES CXX)

set(SPILLWAY_REPOSITORY "" CACHE STRING "The git URL to fetch Spillway from; without one, it must be installed")
set(SPILLWAY_TAG main CACHE STRING "The commit, tag or branch to fetch")
if(SPILLWAY_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(spillway GIT_REPOSITORY ${SPILLWAY_REPOSITORY} GIT_TAG ${SPILLWAY_TAG})
  FetchContent_MakeAvailable(spillway)
else()
  find_package(spillway 0.1 REQUIRED)
endif()

add_executable(square square.cpp)
target_link_libraries(square PRIVATE spillway::core)

enable_testing()
add_test(NAME square COMMAND square)
set_tests_properties(square PROPERTIES PASS_REGULAR_EXPRESSION "imul.*returned 144")
spillway_add_tests(tests ARGS --matrix)
