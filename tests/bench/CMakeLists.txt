foreach(level 1 2)
  add_test(NAME Kernels/opt=${level} COMMAND spillway test --check ${CMAKE_CURRENT_SOURCE_DIR} --set opt=${level})
endforeach()

if(NOT SPILLWAY_BENCHMARKS)
  return()
endif()

find_package(benchmark REQUIRED)
find_program(SPILLWAY_LLC NAMES llc-14 llc)

add_executable(spillway-bench
  compile_bench.cpp
  gcc_library.cpp
  llc.cpp
  stepper_bench.cpp
  system.cpp
  workload.cpp
)
spillway_target(spillway-bench)
target_link_libraries(spillway-bench PRIVATE spillway_hardware benchmark::benchmark_main ${CMAKE_DL_LIBS})
target_compile_definitions(spillway-bench PRIVATE SPILLWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SPILLWAY_LLC="${SPILLWAY_LLC}")

if(SPILLWAY_HARDWARE)
  target_sources(spillway-bench PRIVATE kernel_bench.cpp native_program.cpp)
endif()
