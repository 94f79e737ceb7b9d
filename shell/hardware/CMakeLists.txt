include(CMakeDependentOption)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set(can_run_amd64 ON)
endif()
cmake_dependent_option(SPILLWAY_HARDWARE "Run compiled code on this machine's CPU" ON can_run_amd64 OFF)

add_library(spillway_hardware STATIC)
spillway_target(spillway_hardware)
target_link_libraries(spillway_hardware PUBLIC spillway_core)

if(NOT SPILLWAY_HARDWARE)
  target_sources(spillway_hardware PRIVATE absent.cpp)
  return()
endif()

spillway_folders(spillway_hardware . EXCEPT absent.cpp)
add_dependencies(spillway_hardware spillway-runner)

find_path(SECCOMP_INCLUDE_DIR seccomp.h)
find_library(SECCOMP_LIBRARY seccomp)
if(NOT SECCOMP_INCLUDE_DIR OR NOT SECCOMP_LIBRARY)
  message(FATAL_ERROR "Running code on the CPU needs libseccomp. Install libseccomp-dev, or pass -DSPILLWAY_HARDWARE=OFF.")
endif()

add_executable(spillway-runner)
spillway_target(spillway-runner UNSANITIZED)
spillway_folders(spillway-runner runner OPTIMISE -O1)

# The sanitisers survive neither the filter nor the limit on memory, so with them the runner needs its own copy of the
# runtime and the interpreter.
if(SPILLWAY_SANITIZE)
  set(layers base meta ir amd64 program runtime libc interp vm)
  list(TRANSFORM layers PREPEND ${PROJECT_SOURCE_DIR}/core/)
  spillway_folders(spillway-runner ${layers})
  target_precompile_headers(spillway-runner PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)
  target_link_libraries(spillway-runner PRIVATE ${SPILLWAY_CORE_LIBRARIES})
else()
  target_link_libraries(spillway-runner PRIVATE spillway_core)
endif()

# A shadow stack would take the switch to the guest's stack for an attack.
target_compile_options(spillway-runner PRIVATE -fcf-protection=none)
target_include_directories(spillway-runner SYSTEM PRIVATE ${SECCOMP_INCLUDE_DIR})
target_link_libraries(spillway-runner PRIVATE ${SECCOMP_LIBRARY})
