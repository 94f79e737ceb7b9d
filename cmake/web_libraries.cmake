# What only the playground needs: SDL2, Dear ImGui and two fonts.

# SDL's own CMake takes minutes to configure under Emscripten, and its headers know that platform without it.
set(sdl_folders . atomic audio audio/disk audio/dummy audio/emscripten cpuinfo events file haptic haptic/dummy hidapi
    joystick joystick/emscripten loadso/dlopen render render/opengles2 render/software sensor sensor/dummy stdlib
    thread thread/generic timer timer/unix video video/dummy video/emscripten video/yuv2rgb)
list(TRANSFORM sdl_folders REPLACE "(.+)" "src/\\1/*.c" OUTPUT_VARIABLE sdl_files)
list(TRANSFORM sdl_folders REPLACE "(.+)" "src/\\1/*.h" OUTPUT_VARIABLE sdl_headers)
spillway_fetch(sdl VERSION 2.32.4
  DEBIAN libsdl2 d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277
  UPSTREAM https://github.com/libsdl-org/SDL/releases/download/release-2.32.4/SDL2-2.32.4.tar.gz
  FILES include/*.h ${sdl_files} ${sdl_headers}
  DIGEST b6c824d26faf14b940e33ac97730ec2017385c1980fbf2931fd76207f4cd5219)
list(TRANSFORM sdl_files PREPEND ${sdl_SOURCE}/)
spillway_library(sdl INCLUDE ${sdl_SOURCE}/include SOURCES ${sdl_files})
target_compile_options(sdl PRIVATE -Oz)
# All drawing is WebGL's and the page makes no sound, so these parts would only add to the download.
target_compile_definitions(sdl PRIVATE SDL_LEAN_AND_MEAN SDL_RENDER_DISABLED SDL_AUDIO_DISABLED SDL_SENSOR_DISABLED)

# Starting emcc costs more than compiling most of these files, so each folder is compiled as one, less the few
# files whose private names clash.
set_target_properties(sdl PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder IN LISTS sdl_folders)
  file(GLOB group ${sdl_SOURCE}/src/${folder}/*.c)
  list(FILTER group EXCLUDE REGEX "(SDL_blit_slow|SDL_steam_virtual_gamepad|SDL_gamecontroller|yuv_rgb_[a-z]+)\\.c")
  string(MAKE_C_IDENTIFIER ${folder} group_name)
  set_source_files_properties(${group} PROPERTIES UNITY_GROUP ${group_name})
endforeach()
if(EMSCRIPTEN_VERSION VERSION_LESS 3.1.23)
  target_compile_options(sdl PRIVATE "-DEM_JS_DEPS(tag,dependencies)=")
endif()

set(imgui_files imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp
    backends/imgui_impl_sdl2.cpp backends/imgui_impl_opengl3.cpp)
spillway_fetch(imgui VERSION 1.90.1
  DEBIAN imgui ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c
  UPSTREAM https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz
  FILES ${imgui_files} im*.h backends/imgui_impl_sdl2.h backends/imgui_impl_opengl3.h
  DIGEST 50dfb37a6ade5fdc5495d24b5ee1f296354427984ecd94c40349bdf495bb8d96)
list(TRANSFORM imgui_files PREPEND ${imgui_SOURCE}/)
# We always have fonts of our own. Only this call keeps ImGui's in the download, and this release has no setting for it.
file(READ ${imgui_SOURCE}/imgui_draw.cpp drawing)
string(REPLACE "  AddFontDefault();" "  IM_ASSERT(false);" drawing "${drawing}")
file(CONFIGURE OUTPUT imgui_draw.cpp CONTENT "@drawing@" @ONLY)
list(TRANSFORM imgui_files REPLACE ".*/(imgui_draw.cpp)" "${CMAKE_CURRENT_BINARY_DIR}/\\1")
spillway_library(imgui
  INCLUDE ${imgui_SOURCE} ${imgui_SOURCE}/backends
  SOURCES ${imgui_files}
  DEFINE IMGUI_DEFINE_MATH_OPERATORS IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_FILE_FUNCTIONS
         IMGUI_DISABLE_OBSOLETE_FUNCTIONS IMGUI_IMPL_OPENGL_ES3 IMGUI_USE_WCHAR32 ImDrawIdx=unsigned)
target_compile_options(imgui PRIVATE -Oz)
set_target_properties(imgui PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(imgui PUBLIC sdl)

# Sets the cache variable `result` to the installed font file called `name`.
function(spillway_find_font result name package)
  if(EXISTS "${${result}}")
    return()
  endif()
  set(patterns /usr/share/fonts /usr/local/share/fonts $ENV{HOME}/.local/share/fonts /Library/Fonts
               $ENV{HOME}/Library/Fonts)
  list(TRANSFORM patterns APPEND "/${name}.[ot]tf")
  file(GLOB_RECURSE found ${patterns})
  if(NOT found)
    message(FATAL_ERROR "The font ${name} is missing. Install it (on Debian: ${package}), or set ${result}.")
  endif()
  list(GET found 0 font)
  set(${result} ${font} CACHE FILEPATH "The font ${name}" FORCE)
endfunction()
spillway_find_font(SPILLWAY_CODE_FONT JetBrainsMono-Regular fonts-jetbrains-mono)
spillway_find_font(SPILLWAY_TEXT_FONT Inter-Medium fonts-inter)

# Sets `result` to a copy of a font with only Latin, Greek, Cyrillic and some signs, and with none of the tables that
# ImGui ignores. That is a fifth of its size. The page has the browser draw any other character.
function(spillway_trim_font result font)
  find_program(SPILLWAY_HB_SUBSET hb-subset REQUIRED)
  cmake_path(GET font FILENAME name)
  set(${result} ${CMAKE_CURRENT_BINARY_DIR}/${name} PARENT_SCOPE)
  execute_process(
    COMMAND ${SPILLWAY_HB_SUBSET} --unicodes=20-17f,370-3ff,400-45f,2010-2027,2190-2195,2212,222a,fffd --no-hinting
            --layout-features= --output-file=${CMAKE_CURRENT_BINARY_DIR}/trimmed.font ${font}
    COMMAND_ERROR_IS_FATAL ANY)
  # This leaves an unchanged font's time alone, or every build would configure again.
  configure_file(${CMAKE_CURRENT_BINARY_DIR}/trimmed.font ${CMAKE_CURRENT_BINARY_DIR}/${name} COPYONLY)
endfunction()
