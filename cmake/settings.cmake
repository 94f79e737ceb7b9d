# How everything is compiled, and spillway_target(), which marks a target as our own code.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# spillway_target(NAME [UNSANITIZED])
function(spillway_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg UNSANITIZED "" "")
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_precompile_headers(${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)
  # Designated initialisers name the members that matter and leave the rest at their defaults.
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wshadow -Wpedantic -Wno-missing-field-initializers)
  # A fused multiply-add rounds once, so the interpreter's answers would depend on the host.
  target_compile_options(${name} PRIVATE -ffp-contract=off)
  if(SPILLWAY_WERROR)
    target_compile_options(${name} PRIVATE -Werror)
  endif()
  if(SPILLWAY_FUZZERS AND NOT arg_UNSANITIZED)
    target_compile_options(${name} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
  if(SPILLWAY_SANITIZE AND NOT arg_UNSANITIZED)
    target_compile_options(${name} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all
                                           -fno-omit-frame-pointer)
    target_link_options(${name} PUBLIC -fsanitize=address,undefined)
  endif()
endfunction()
