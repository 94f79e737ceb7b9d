if(NOT SPILLWAY_BENCHMARKS)
  return()
endif()

find_package(benchmark REQUIRED)
find_program(SPILLWAY_LLC NAMES llc-14 llc)

add_executable(spillway-bench compile_bench.cpp llc.cpp stepper_bench.cpp workload.cpp)
spillway_target(spillway-bench)
target_link_libraries(spillway-bench PRIVATE spillway_hardware benchmark::benchmark_main ${CMAKE_DL_LIBS})
target_compile_definitions(spillway-bench PRIVATE SPILLWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SPILLWAY_LLC="${SPILLWAY_LLC}")
