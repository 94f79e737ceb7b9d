# Gathers the notices of all that is compiled into the page or the program, from the sources and packages that it is built from.

# Appends to `notices` a heading, and the files that match the patterns.
function(_spillway_add_files title)
  string(REPEAT "=" 79 rule)
  string(APPEND notices "\n${rule}\n${title}\n${rule}\n")
  file(GLOB files ${ARGN})
  foreach(file IN LISTS files)
    file(READ ${file} text)
    string(APPEND notices "\n${text}")
  endforeach()
  set(notices "${notices}" PARENT_SCOPE)
endfunction()

# The same, and there must be such a file.
function(_spillway_add_notice title)
  file(GLOB files ${ARGN})
  if(NOT files)
    message(FATAL_ERROR "What is built must carry the licence of ${title}, which is at none of: ${ARGN}")
  endif()
  _spillway_add_files("${title}" ${files})
  set(notices "${notices}" PARENT_SCOPE)
endfunction()

macro(_spillway_add_notices_of_core)
  _spillway_add_notice("Zydis" ${zydis_SOURCE}/LICENSE)
  _spillway_add_notice("Zycore" ${zycore_SOURCE}/LICENSE)
  _spillway_add_notice("zlib" ${zlib_SOURCE}/LICENSE)
  _spillway_add_notice("fmt" ${fmt_SOURCE}/LICENSE.rst)
  _spillway_add_notice("JSON for Modern C++" ${json_SOURCE}/LICENSE.MIT)
  _spillway_add_notice("utf8proc" ${utf8proc_SOURCE}/LICENSE.md)
  _spillway_add_notice("UTF8-CPP" ${utfcpp_SOURCE}/LICENSE)
  _spillway_add_notice("fast_float" ${fast_float_SOURCE}/LICENSE-MIT)
  _spillway_add_notice("dtl" ${dtl_SOURCE}/COPYING)
  _spillway_add_notice("libsodium" ${sodium_SOURCE}/LICENSE)
  _spillway_add_notice("uriparser" ${uriparser_SOURCE}/COPYING)
  _spillway_add_notice("musl's libm" ${musl_SOURCE}/COPYRIGHT)
endmacro()

function(spillway_write_program_licences output)
  set(notices "The program spillway and its library contain these works of others.\n")
  _spillway_add_notices_of_core()
  _spillway_add_notice("CLI11" ${cli11_SOURCE}/LICENSE)
  _spillway_add_notice("cpp-httplib" ${httplib_SOURCE}/LICENSE)
  _spillway_add_notice("pugixml" ${pugixml_SOURCE}/LICENSE.md)
  file(CONFIGURE OUTPUT ${output} CONTENT "@notices@" @ONLY)
endfunction()

# Debian has one notice for all of Emscripten, most of it about tests and tools. This writes the runtime's paragraphs.
function(_spillway_extract_runtime_notice output)
  file(READ /usr/share/doc/emscripten/copyright whole)
  set(kept "")
  foreach(start "Files:\n \\*" "Files:\n system/lib/libcxx/\\*" "Files:\n system/lib/libcxxabi/\\*"
                "Files:\n system/lib/compiler-rt/\\*" "License: Expat" "License: NCSA~Mozilla" "License: Apache-2.0")
    string(REGEX MATCH "\n\n${start}\n([^\n]+\n)+" paragraph "${whole}")
    if(NOT paragraph)
      set(kept "${whole}")
      break()
    endif()
    string(APPEND kept "${paragraph}")
  endforeach()
  file(WRITE ${output} "${kept}")
endfunction()

set(SPILLWAY_CODE_FONT_LICENCE /usr/share/doc/fonts-jetbrains-mono/copyright CACHE FILEPATH "The code font's licence")
set(SPILLWAY_TEXT_FONT_LICENCE /usr/share/doc/fonts-inter/copyright CACHE FILEPATH "The text font's licence")

# A font is often installed with no file of its licence. One that is bundled in a program may go with its copyright
# and the licence's address, which is what these fonts say of themselves.
macro(_spillway_add_font_notice name licence_file)
  _spillway_add_files("The font ${name}
Copyright 2020 The ${name} Project Authors
Under the SIL Open Font License, Version 1.1: https://openfontlicense.org" "${licence_file}")
endmacro()

function(spillway_write_page_licences output)
  set(notices "The Spillway playground contains these works of others.\n")
  _spillway_add_notice("Dear ImGui" ${imgui_SOURCE}/LICENSE.txt)
  _spillway_add_notice("SDL2" ${sdl_SOURCE}/LICENSE.txt ${sdl_SOURCE}/src/video/yuv2rgb/LICENSE)
  _spillway_add_notices_of_core()
  _spillway_add_font_notice("JetBrains Mono" "${SPILLWAY_CODE_FONT_LICENCE}")
  _spillway_add_font_notice("Inter" "${SPILLWAY_TEXT_FONT_LICENCE}")

  set(libraries ${EMSCRIPTEN_ROOT_PATH}/system/lib)
  set(runtime ${EMSCRIPTEN_ROOT_PATH}/LICENSE ${libraries}/libcxx/LICENSE.TXT)
  if(NOT EXISTS ${EMSCRIPTEN_ROOT_PATH}/LICENSE AND EXISTS /usr/share/doc/emscripten/copyright)
    set(runtime ${CMAKE_CURRENT_BINARY_DIR}/runtime_notice.txt)
    _spillway_extract_runtime_notice(${runtime})
  endif()
  _spillway_add_notice("Emscripten's runtime, with libc++ and musl" ${runtime} ${libraries}/libc/musl/COPYRIGHT)
  file(CONFIGURE OUTPUT ${output} CONTENT "@notices@" @ONLY)
endfunction()
