foreach(level 1 2)
  add_test(NAME Kernels/opt=${level} COMMAND spillway test ${SPILLWAY_TEST_FLAGS} ${CMAKE_CURRENT_SOURCE_DIR} --set opt=${level})
endforeach()

if(NOT SPILLWAY_BENCHMARKS)
  return()
endif()

find_package(benchmark REQUIRED)
find_program(SPILLWAY_LLC NAMES llc-14 llc)

add_executable(spillway-bench
  asmjit_peer.cpp
  compile_bench.cpp
  gcc_library.cpp
  llc.cpp
  shapes.cpp
  stepper_bench.cpp
  system.cpp
  workload.cpp
)
spillway_target(spillway-bench)
target_link_libraries(spillway-bench PRIVATE spillway_hardware benchmark::benchmark_main ${CMAKE_DL_LIBS})
target_compile_definitions(spillway-bench PRIVATE SPILLWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SPILLWAY_LLC="${SPILLWAY_LLC}")

find_library(SPILLWAY_ASMJIT asmjit)
if(SPILLWAY_ASMJIT AND SPILLWAY_HARDWARE)
  target_link_libraries(spillway-bench PRIVATE ${SPILLWAY_ASMJIT})
  set_source_files_properties(asmjit_peer.cpp PROPERTIES COMPILE_DEFINITIONS "SPILLWAY_ASMJIT;ASMJIT_STATIC")
endif()

if(SPILLWAY_HARDWARE)
  target_sources(spillway-bench PRIVATE kernel_bench.cpp native_program.cpp runner_bench.cpp)
  set_source_files_properties(runner_bench.cpp PROPERTIES COMPILE_DEFINITIONS SPILLWAY_PROGRAM="$<TARGET_FILE:spillway>")
  add_dependencies(spillway-bench spillway)
endif()
