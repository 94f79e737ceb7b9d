# How everything is compiled, and spillway_target(), which marks a target as our own code.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A plug-in can link the library. Hidden names cannot be interposed, so that costs no inlining.
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_C_VISIBILITY_PRESET hidden)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  # core/api seals the library's objects, which must therefore hold machine code whatever a parent project asks for.
  add_compile_options(-fno-lto)
endif()

# Emscripten 3.1.6 turns inlining off with -Oz, even where it would make the code smaller.
if(EMSCRIPTEN)
  add_compile_options(-finline-functions)
  # Every browser that can run the page's JavaScript has these instructions, each of which stands for several.
  add_compile_options(-mnontrapping-fptoint -msign-ext)
endif()

# g++ collects its garbage many times over in a whole folder, unless it may keep this many kilobytes.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=786432>)

# spillway_target(NAME [UNSANITIZED] [PRECOMPILE header...])
# PRECOMPILE names those of our headers that most of the target's folders include. It pays only if there are several.
function(spillway_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg UNSANITIZED "" PRECOMPILE)
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  if(arg_PRECOMPILE)
    list(TRANSFORM arg_PRECOMPILE PREPEND ${PROJECT_SOURCE_DIR}/)
    target_precompile_headers(${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h ${arg_PRECOMPILE})
  endif()
  # Designated initialisers name the members that matter and leave the rest at their defaults.
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wshadow -Wpedantic -Wno-missing-field-initializers)
  # g++ takes every file of a folder for a header, whose types should not have parts in an anonymous namespace.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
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
