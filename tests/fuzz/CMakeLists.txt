target_sources(spillway-tests PRIVATE fuzz_test.cpp probes.cpp)
add_test(NAME Fuzz COMMAND spillway fuzz --seed 1 --count 100)

# Without the option they are only there for the linter to see.
foreach(probe Text Link)
  string(TOLOWER spillway-fuzz-${probe} name)
  add_executable(${name} entry.cpp probes.cpp)
  spillway_target(${name})
  target_compile_definitions(${name} PRIVATE SPILLWAY_PROBE=probe${probe})
  target_link_libraries(${name} PRIVATE spillway_core)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${SPILLWAY_FUZZERS}>>)
endforeach()
