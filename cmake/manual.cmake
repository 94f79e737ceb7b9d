# The page's Help, and what the editor says of an operation, are made from pages of the manual. The Markdown is read
# while building, so the page carries no parser.

spillway_fetch(md4c VERSION 0.5.2
  DEBIAN md4c 55d0111d48fb11883aaee91465e642b8b640775a4d6993c2d0e7a8092758ef21
  UPSTREAM https://github.com/mity/md4c/archive/refs/tags/release-0.5.2.tar.gz
  FILES src/md4c.c src/md4c.h
  DIGEST 6795f3fdfe5fc1edd6877aae081c66785d347a8c52f845ddb82d7f9655a5728c)
spillway_library(spillway_md4c INCLUDE ${md4c_SOURCE}/src SOURCES ${md4c_SOURCE}/src/md4c.c)
target_compile_options(spillway_md4c PRIVATE -O0)

add_executable(write_manual ${CMAKE_CURRENT_LIST_DIR}/manual/markdown.cpp ${CMAKE_CURRENT_LIST_DIR}/manual/write_manual.cpp)
spillway_target(write_manual UNSANITIZED)
set_target_properties(write_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(write_manual PRIVATE spillway_md4c spillway_fmt)
target_compile_options(write_manual PRIVATE -O0)
if(EMSCRIPTEN)
  # Node.js runs it. As one file, since older releases of Emscripten would fetch() the module from a path.
  target_link_options(write_manual PRIVATE -O0 -sNODERAWFS -sSINGLE_FILE -sEXIT_RUNTIME)
  # They also start it with a flag that newer releases of Node.js refuse.
  list(GET CMAKE_CROSSCOMPILING_EMULATOR 0 node)
  set_target_properties(write_manual PROPERTIES CROSSCOMPILING_EMULATOR ${node})
endif()

# Adds to `target` the definition of web/reference/manual.h.
function(spillway_add_manual target)
  set(pages ${PROJECT_SOURCE_DIR}/docs/reference/language.md ${PROJECT_SOURCE_DIR}/docs/reference/keys.md)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/manual_topics.cpp)
  add_custom_command(OUTPUT ${output} COMMAND write_manual ${output} ${pages} DEPENDS write_manual ${pages})
  target_sources(${target} PRIVATE ${output})
endfunction()
