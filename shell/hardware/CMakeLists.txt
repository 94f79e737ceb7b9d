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

target_sources(spillway_hardware PRIVATE
  child.cpp
  cpu.cpp
  lockstep.cpp
  runner.cpp
  tracee.cpp
)
add_dependencies(spillway_hardware spillway-runner)

find_path(SECCOMP_INCLUDE_DIR seccomp.h)
find_library(SECCOMP_LIBRARY seccomp)
if(NOT SECCOMP_INCLUDE_DIR OR NOT SECCOMP_LIBRARY)
  message(FATAL_ERROR "Running code on the CPU needs libseccomp. Install libseccomp-dev, or pass -DSPILLWAY_HARDWARE=OFF.")
endif()

# The sanitisers survive neither the filter nor the limit on memory, so the runner has its own copy of the runtime.
file(GLOB runtime_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/runtime/*.cpp)
add_executable(spillway-runner
  runner/address_space.cpp
  runner/context_switch.cpp
  runner/executor.cpp
  runner/main.cpp
  runner/repeater.cpp
  runner/sandbox.cpp
  ${runtime_sources}
  ${PROJECT_SOURCE_DIR}/core/base/check.cpp
  ${PROJECT_SOURCE_DIR}/core/meta/registers.cpp
)
spillway_target(spillway-runner UNSANITIZED)
# A shadow stack would take the switch to the guest's stack for an attack.
target_compile_options(spillway-runner PRIVATE -fcf-protection=none)
target_include_directories(spillway-runner SYSTEM PRIVATE ${SECCOMP_INCLUDE_DIR})
target_link_libraries(spillway-runner PRIVATE fmt ${SECCOMP_LIBRARY})
