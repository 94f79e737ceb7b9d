foreach(level 1 2)
  add_test(NAME Kernels/opt=${level} COMMAND spillway test ${SPILLWAY_TEST_FLAGS} ${CMAKE_CURRENT_SOURCE_DIR} --set opt=${level})
endforeach()

if(NOT SPILLWAY_BENCHMARKS)
  return()
endif()

find_package(benchmark REQUIRED)
find_program(SPILLWAY_LLC llc)

add_executable(spillway-bench)
spillway_target(spillway-bench)
target_link_libraries(spillway-bench PRIVATE spillway_hardware benchmark::benchmark_main ${CMAKE_DL_LIBS})
target_compile_definitions(spillway-bench PRIVATE SPILLWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SPILLWAY_LLC="${SPILLWAY_LLC}")

find_library(SPILLWAY_ASMJIT asmjit)
if(SPILLWAY_ASMJIT AND SPILLWAY_HARDWARE)
  target_link_libraries(spillway-bench PRIVATE ${SPILLWAY_ASMJIT})
  target_compile_definitions(spillway-bench PRIVATE SPILLWAY_ASMJIT ASMJIT_STATIC)
endif()

if(SPILLWAY_HARDWARE)
  spillway_folders(spillway-bench .)
  target_compile_definitions(spillway-bench PRIVATE SPILLWAY_PROGRAM="$<TARGET_FILE:spillway>")
  add_dependencies(spillway-bench spillway)
else()
  spillway_folders(spillway-bench . EXCEPT kernel_bench.cpp native_program.cpp runner_bench.cpp timer_bench.cpp)
endif()
