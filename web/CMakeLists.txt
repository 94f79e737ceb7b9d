# The playground: a WebAssembly module, and the static site around it.

set(SPILLWAY_SITE ${PROJECT_BINARY_DIR}/site CACHE PATH "Where the static site goes")

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/licences.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/manual.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/web_libraries.cmake)

spillway_trim_font(code_font ${SPILLWAY_CODE_FONT})
spillway_trim_font(text_font ${SPILLWAY_TEXT_FONT})
spillway_embed(${CMAKE_CURRENT_BINARY_DIR}/font_files.cpp HEADER web/workspace/embedded.h FUNCTION fontFiles
               FILES ${code_font} ${text_font})

add_executable(spillway_web ${CMAKE_CURRENT_BINARY_DIR}/font_files.cpp)
spillway_embed_page_texts(spillway_web)
spillway_target(spillway_web PRECOMPILE core/claims/verdict.h core/inspect/code/report.h core/inspect/run/debugger.h)
spillway_subfolders(folders)
spillway_folders(spillway_web ${folders})
spillway_add_manual(spillway_web)
set_target_properties(spillway_web PROPERTIES OUTPUT_NAME spillway RUNTIME_OUTPUT_DIRECTORY ${SPILLWAY_SITE})
target_link_libraries(spillway_web PRIVATE spillway_core imgui)
target_precompile_headers(spillway_web PRIVATE <chrono> <set> <imgui_internal.h>)
# Drawing is not where the time goes, so the page's own code is built for size.
target_compile_options(spillway_web PRIVATE -Oz)
target_link_options(spillway_web PRIVATE
  -Oz --bind --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sUSE_SDL=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH
  # The default fell from 5 MB to 64 KB. This is the one spelling that old and new releases both know.
  -sTOTAL_STACK=4194304)
# These are for the compressed size. Binaryen keeps like functions together only while it has their names, which asking
# for a map of them ensures. And a large function compresses worse once it is inlined into its only caller.
target_link_options(spillway_web PRIVATE
  "$<$<CONFIG:Release>:--emit-symbol-map;-sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=60>")

file(MAKE_DIRECTORY ${SPILLWAY_SITE})
set(copied fallback.js icon.svg)
foreach(file IN LISTS copied)
  configure_file(site/${file} ${SPILLWAY_SITE} COPYONLY)
endforeach()
list(TRANSFORM copied PREPEND ${SPILLWAY_SITE}/)

# One script without its comments is two fifths of the download, and one request in place of twenty.
find_program(SPILLWAY_ESBUILD esbuild REQUIRED)
file(GLOB scripts_and_styles CONFIGURE_DEPENDS site/*.js site/*.css)
set(minified --minify --format=esm --target=es2022 --charset=utf8 --log-level=error)
set(entries main.js plain.css sheet.css style.css)
list(TRANSFORM entries PREPEND ${SPILLWAY_SITE}/ OUTPUT_VARIABLE bundles)
add_custom_command(OUTPUT ${bundles}
  COMMAND ${SPILLWAY_ESBUILD} ${entries} ${minified} --bundle --external:./spillway.js --outdir=${SPILLWAY_SITE}
  DEPENDS ${scripts_and_styles}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/site)
# Emscripten leaves the names in its own script as they are.
add_custom_command(TARGET spillway_web POST_BUILD
  COMMAND ${SPILLWAY_ESBUILD} spillway.js ${minified} --outfile=spillway.js --allow-overwrite
  COMMAND ${CMAKE_COMMAND} -E rm -f spillway.js.symbols
  WORKING_DIRECTORY ${SPILLWAY_SITE})

# The address that shared links start with. Empty means the page's own.
set(SPILLWAY_BASE "$ENV{SPILLWAY_BASE}")
configure_file(site/index.html ${SPILLWAY_SITE}/index.html @ONLY)
spillway_write_page_licences(${SPILLWAY_SITE}/licences.txt)

# Emscripten needs Node.js too, and names the one that it uses.
list(GET CMAKE_CROSSCOMPILING_EMULATOR 0 node)
set(packer ${PROJECT_SOURCE_DIR}/cmake/pack_offline.mjs)
add_custom_command(OUTPUT ${SPILLWAY_SITE}/offline.html
  COMMAND ${node} ${packer} ${SPILLWAY_SITE}
  DEPENDS spillway_web ${packer} ${bundles} ${copied} ${SPILLWAY_SITE}/index.html ${SPILLWAY_SITE}/licences.txt)
add_custom_target(offline ALL DEPENDS ${SPILLWAY_SITE}/offline.html)
