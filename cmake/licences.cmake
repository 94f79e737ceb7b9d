# Gathers the notices of all that is compiled into the page, from the sources and packages that it is built from.

# Appends to `notices` a heading, and those of the files that exist. There must be one.
function(_spillway_add_notice title)
  file(GLOB files ${ARGN})
  if(NOT files)
    message(FATAL_ERROR "The site must carry the licence of ${title}, which is at none of: ${ARGN}\n"
                        "docs/building.md says how to name a font's.")
  endif()
  string(REPEAT "=" 79 rule)
  string(APPEND notices "\n${rule}\n${title}\n${rule}\n")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    string(APPEND notices "\n${text}")
  endforeach()
  set(notices "${notices}" PARENT_SCOPE)
endfunction()

set(SPILLWAY_CODE_FONT_LICENCE /usr/share/doc/fonts-jetbrains-mono/copyright CACHE FILEPATH "The code font's licence")
set(SPILLWAY_TEXT_FONT_LICENCE /usr/share/doc/fonts-inter/copyright CACHE FILEPATH "The text font's licence")

function(spillway_write_licences output)
  set(notices "The Spillway playground contains these works of others.\n")
  _spillway_add_notice("Dear ImGui" ${imgui_SOURCE}/LICENSE.txt)
  _spillway_add_notice("SDL2" ${sdl_SOURCE}/LICENSE.txt ${sdl_SOURCE}/src/video/yuv2rgb/LICENSE)
  _spillway_add_notice("Zydis" ${zydis_SOURCE}/LICENSE)
  _spillway_add_notice("Zycore" ${zycore_SOURCE}/LICENSE)
  _spillway_add_notice("zlib" ${zlib_SOURCE}/LICENSE)
  _spillway_add_notice("fmt" ${fmt_SOURCE}/LICENSE.rst)
  _spillway_add_notice("JSON for Modern C++" ${json_SOURCE}/LICENSE.MIT)
  _spillway_add_notice("The font JetBrains Mono" ${SPILLWAY_CODE_FONT_LICENCE})
  _spillway_add_notice("The font Inter" ${SPILLWAY_TEXT_FONT_LICENCE})

  # Debian takes these files out of Emscripten, and has their texts in one of its own.
  set(libraries ${EMSCRIPTEN_ROOT_PATH}/system/lib)
  set(runtime ${EMSCRIPTEN_ROOT_PATH}/LICENSE ${libraries}/libcxx/LICENSE.TXT)
  if(NOT EXISTS ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
    list(APPEND runtime /usr/share/doc/emscripten/copyright)
  endif()
  _spillway_add_notice("Emscripten's runtime, with libc++ and musl" ${runtime} ${libraries}/libc/musl/COPYRIGHT)
  file(CONFIGURE OUTPUT ${output} CONTENT "@notices@" @ONLY)
endfunction()
