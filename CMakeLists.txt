cmake_minimum_required(VERSION 3.20)
project(Spillway VERSION 0.1.0 DESCRIPTION "An AMD64 JIT back end with a playground" LANGUAGES C CXX)

option(SPILLWAY_TESTS "Build the tests" ON)
option(SPILLWAY_BENCHMARKS "Build the benchmarks" OFF)
option(SPILLWAY_SANITIZE "Build our code with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SPILLWAY_WERROR "Treat warnings in our code as errors" OFF)

include(cmake/settings.cmake)
include(cmake/libraries.cmake)

enable_testing()

add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(web)
else()
  add_subdirectory(shell)
  if(SPILLWAY_TESTS)
    add_subdirectory(tests)
  endif()
endif()
