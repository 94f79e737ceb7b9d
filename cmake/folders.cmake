# A folder of sources is found by itself and compiled as one file, since much of a file's cost is headers and templates
# that its neighbours share. So a name that is private to a file must be unique in its folder.

# Sets `result` to a file that includes the sources. CMake's own unity files can take no options of their own.
function(_spillway_write_unit result target folder)
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
  string(REGEX REPLACE "/$" "" folder ${folder})
  set(unit ${PROJECT_BINARY_DIR}/units/${folder}/${target}.cpp)
  list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
  list(JOIN includes "" includes)
  file(CONFIGURE OUTPUT ${unit} CONTENT "@includes@" @ONLY)
  set(${result} ${unit} PARENT_SCOPE)
endfunction()

# spillway_joint_folders(TARGET NAME FOLDER...)
# Compiles small folders as one file, so their private names must be unique among them all.
function(spillway_joint_folders target name)
  list(TRANSFORM ARGN REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/\\0/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  if(SPILLWAY_UNITY)
    _spillway_write_unit(sources ${target} ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${sources})
  endif()
  target_sources(${target} PRIVATE ${sources})
endfunction()

# spillway_folders(TARGET FOLDER... [OPTIMISE flag] [EXCEPT pattern...])
# OPTIMISE gives those folders a level of their own in a release build, most of whose time is the optimiser's.
function(spillway_folders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" OPTIMISE EXCEPT)
  foreach(folder IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(TRANSFORM sources REPLACE // /)
    foreach(file IN LISTS arg_EXCEPT)
      list(FILTER sources EXCLUDE REGEX "/${file}$")
    endforeach()
    if(NOT sources)
      continue()
    endif()
    if(SPILLWAY_UNITY)
      _spillway_write_unit(sources ${target} ${folder} ${sources})
    endif()
    target_sources(${target} PRIVATE ${sources})
    if(arg_OPTIMISE)
      # The page's header is precompiled at one level, and a compile at another would refuse it.
      set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES
        COMPILE_OPTIONS $<$<CONFIG:Release>:${arg_OPTIMISE}> SKIP_PRECOMPILE_HEADERS "${EMSCRIPTEN}")
    endif()
  endforeach()
endfunction()

# Sets `result` to the folders below the current one that have sources, less those named.
function(spillway_subfolders result)
  file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER folders INCLUDE REGEX /)
  list(TRANSFORM folders REPLACE "/[^/]*$" "")
  list(REMOVE_DUPLICATES folders)
  foreach(excluded IN LISTS ARGN)
    list(FILTER folders EXCLUDE REGEX "^${excluded}(/|$)")
  endforeach()
  set(${result} ${folders} PARENT_SCOPE)
endfunction()
