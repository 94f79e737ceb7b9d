# spillway_embed(OUTPUT HEADER header FUNCTION name FILES file...)
# Writes the C++ file OUTPUT, which defines `std::span<const EmbeddedFile> name()` over the files' contents.
function(spillway_embed output)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;FUNCTION" FILES)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${arg_FILES})
  set(rows "")
  foreach(file IN LISTS arg_FILES)
    cmake_path(GET file FILENAME file_name)
    cmake_path(GET file STEM name)
    if(file MATCHES "/assets/programs/([^/]+)/[^/]+$")
      set(name ${CMAKE_MATCH_1})
    endif()
    file(SIZE ${file} size)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
    string(APPEND rows "    {\"${name}\", {\"${bytes}\", ${size}}, \"${file_name}\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "@arg_HEADER@"

std::span<const spillway::web::EmbeddedFile> spillway::web::@arg_FUNCTION@() {
  static constexpr EmbeddedFile kFiles[] = {
@rows@  };
  return kFiles;
}
]])
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

# Compiles the texts that come with the page into a target: the page itself, or its native tests.
function(spillway_embed_page_texts target)
  foreach(kind IN ITEMS example lesson)
    file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/${kind}s/*)
    if(kind STREQUAL example)
      file(GLOB parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/programs/*/*)
      list(APPEND files ${parts})
    endif()
    list(FILTER files EXCLUDE REGEX "/\\.[^/]*$|~$")
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${kind}_files.cpp)
    spillway_embed(${output} HEADER web/workspace/embedded.h FUNCTION ${kind}Files FILES ${files})
    target_sources(${target} PRIVATE ${output})
  endforeach()
endfunction()
