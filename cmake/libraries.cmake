# The third-party libraries of the compiler and the command line. Each is compiled from its sources by the rules here,
# not by its own build system, so that the native and the WebAssembly build get the very same code. Their targets
# have our prefix, since a project that fetches us may have an `fmt` of its own.

include(${CMAKE_CURRENT_LIST_DIR}/fetch.cmake)

# spillway_library(NAME INCLUDE folder... [SOURCES pattern...] [DEFINE macro...])
function(spillway_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "INCLUDE;SOURCES;DEFINE")
  if(arg_SOURCES)
    file(GLOB sources ${arg_SOURCES})
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
    target_compile_options(${name} PRIVATE -w)
    set(scope PUBLIC)
  else()
    add_library(${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(${name} SYSTEM ${scope} ${arg_INCLUDE})
  target_compile_definitions(${name} ${scope} ${arg_DEFINE})
endfunction()

spillway_fetch(zycore VERSION 1.5.2
  DEBIAN zycore-c 828f2e2e502c4a339c53162b865afd13de80fdfa068a9ba18032e743243027ea
  UPSTREAM https://github.com/zyantific/zycore-c/archive/refs/tags/v1.5.2.tar.gz
  FILES include/Zycore/*.h include/Zycore/*/*.h
  DIGEST 18a0c4c44f5ea205a971af756d95ffd4e8474a674f9a26bf81f0933cdb46171f)
spillway_fetch(zydis VERSION 4.1.1
  DEBIAN zydis dcc31180a31e7f568d79d55f8181bd961981559a5666bf6fac43a69ad8b406bf
  UPSTREAM https://github.com/zyantific/zydis/archive/refs/tags/v4.1.1.tar.gz
  FILES include/Zydis/*.h include/Zydis/*/*.h src/*.c src/Generated/*.inc
  DIGEST 1e8a4d90cdbf2864d4fc0108ed044e78d7b110565067ff25594ac3f7edbef559)
spillway_library(spillway_zydis
  INCLUDE ${zydis_SOURCE}/include ${zycore_SOURCE}/include
  SOURCES ${zydis_SOURCE}/src/*.c
  DEFINE ZYDIS_STATIC_BUILD ZYCORE_STATIC_BUILD ZYDIS_DISABLE_KNC)
target_include_directories(spillway_zydis PRIVATE ${zydis_SOURCE}/src)
# The encoder looks up the Xeon Phi's definitions before it passes them over, so that one table must be there.
set_source_files_properties(${zydis_SOURCE}/src/Encoder.c ${zydis_SOURCE}/src/SharedData.c
  PROPERTIES COMPILE_OPTIONS -UZYDIS_DISABLE_KNC)

set(zlib_files adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c)
spillway_fetch(zlib VERSION 1.3.1
  DEBIAN zlib 60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  UPSTREAM https://github.com/madler/zlib/archive/refs/tags/v1.3.1.tar.gz
  FILES ${zlib_files} crc32.h deflate.h gzguts.h inffast.h inffixed.h inflate.h inftrees.h trees.h zconf.h zlib.h zutil.h
  DIGEST 86f4b1a9084a3f5a47737dce5bb624dbba36a5b27c06b3e0c3b65e3470d9f1a7)
list(TRANSFORM zlib_files PREPEND ${zlib_SOURCE}/)
spillway_library(spillway_zlib INCLUDE ${zlib_SOURCE} SOURCES ${zlib_files} DEFINE ZLIB_CONST)

spillway_fetch(fmt VERSION 10.1.1
  DEBIAN fmtlib 7000f214d2628f04174822f8048c573f1608194408d7931121595a03f1c18a17
  UPSTREAM https://github.com/fmtlib/fmt/archive/refs/tags/10.1.1.tar.gz
  FILES include/fmt/*.h src/format.cc
  DIGEST 0d4c2b024cfb4a4b749165ad7dfa84321fce068fb42755c87bef9d6cb239f85d)
# A fixed separator keeps <locale> out of the page.
spillway_library(spillway_fmt
  INCLUDE ${fmt_SOURCE}/include
  SOURCES ${fmt_SOURCE}/src/format.cc
  DEFINE "FMT_STATIC_THOUSANDS_SEPARATOR=','")
# Recent releases of clang reject the way that fmt checks its own format strings. Ours are still checked.
target_compile_definitions(spillway_fmt PRIVATE FMT_CONSTEVAL=)

spillway_fetch(json VERSION 3.11.3
  DEBIAN nlohmann-json3 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406
  UPSTREAM https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
  FILES single_include/nlohmann/*.hpp
  DIGEST 2c3c24a9800bc637d9f1b554aa3f0e703aa6f7169eb43b11a1f48df5e96cf306)
spillway_library(spillway_json INCLUDE ${json_SOURCE}/single_include)

spillway_fetch(utf8proc VERSION 2.9.0
  DEBIAN utf8proc 18c1626e9fc5a2e192311e36b3010bfc698078f692888940f1fa150547abb0c1
  UPSTREAM https://github.com/JuliaStrings/utf8proc/archive/refs/tags/v2.9.0.tar.gz
  FILES utf8proc.c utf8proc.h utf8proc_data.c
  DIGEST 7664ca73318f6d7fd9272b42fd9835ac392858d10e971c49ec890bd5ddf248da)
set(utf8proc_code ${utf8proc_SOURCE}/utf8proc.c)
if(EMSCRIPTEN)
  # It includes the tables that lie beside it, so a copy of it gets the trimmed ones.
  set(utf8proc_code ${PROJECT_BINARY_DIR}/utf8proc/utf8proc.c)
  configure_file(${utf8proc_SOURCE}/utf8proc.c ${utf8proc_code} COPYONLY)
  list(GET CMAKE_CROSSCOMPILING_EMULATOR 0 node)
  set(trimmer ${CMAKE_CURRENT_LIST_DIR}/trim_unicode.mjs)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${trimmer})
  execute_process(COMMAND ${node} ${trimmer} ${utf8proc_SOURCE}/utf8proc_data.c ${utf8proc_code}.tables
                  COMMAND_ERROR_IS_FATAL ANY)
  configure_file(${utf8proc_code}.tables ${PROJECT_BINARY_DIR}/utf8proc/utf8proc_data.c COPYONLY)
endif()
spillway_library(spillway_utf8proc INCLUDE ${utf8proc_SOURCE} SOURCES ${utf8proc_code} DEFINE UTF8PROC_STATIC)

spillway_fetch(utfcpp VERSION 4.0.5
  DEBIAN utfcpp ffc668a310e77607d393f3c18b32715f223da1eac4c4d6e0579a11df8e6b59cf
  UPSTREAM https://github.com/nemtrif/utfcpp/archive/refs/tags/v4.0.5.tar.gz
  FILES source/utf8.h source/utf8/*.h
  DIGEST f7e5a78bcbeb13c1f350d20e5ec09bc0c95c1b3c1790161dfed0431236be8e6f)
spillway_library(spillway_utfcpp INCLUDE ${utfcpp_SOURCE}/source)

spillway_fetch(fast_float VERSION 8.0.0
  DEBIAN fast-float f312f2dc34c61e665f4b132c0307d6f70ad9420185fa831911bc24408acf625d
  UPSTREAM https://github.com/fastfloat/fast_float/archive/refs/tags/v8.0.0.tar.gz
  FILES include/fast_float/*.h
  DIGEST 7e4be701bb7b47caba15ae490df5fc6a99aaad8d1228ad27592a26ecdca102d5)
spillway_library(spillway_fast_float INCLUDE ${fast_float_SOURCE}/include)

spillway_fetch(dtl VERSION 1.21
  DEBIAN dtl 8564a9c803d16638c5307989bb3660d5e03ba563c6dcff0aca6dc4e33032b86f
  UPSTREAM https://github.com/cubicdaiya/dtl/archive/refs/tags/v1.21.tar.gz
  FILES dtl/*.hpp
  DIGEST a835d2e542af470aaed63d53db073a71cbd4927d24603850ad7b3b29b94f08ee)
spillway_library(spillway_dtl INCLUDE ${dtl_SOURCE})

spillway_fetch(sodium VERSION 1.0.18
  DEBIAN libsodium d59323c6b712a1519a5daf710b68f5e7fde57040845ffec53850911f10a5d4f4
  UPSTREAM https://github.com/jedisct1/libsodium/archive/refs/tags/1.0.18.tar.gz
  FILES src/libsodium/sodium/codecs.c src/libsodium/include/sodium/*.h
  DIGEST dad94982993c0564578984527636396ece0b5264649cf1d8afa168312dd7defd)
# Only the codecs, which want nothing from the rest but a way to give up.
spillway_library(spillway_sodium
  INCLUDE ${sodium_SOURCE}/src/libsodium/include
  SOURCES ${sodium_SOURCE}/src/libsodium/sodium/codecs.c
  DEFINE SODIUM_STATIC)
target_include_directories(spillway_sodium PRIVATE ${sodium_SOURCE}/src/libsodium/include/sodium)
target_compile_definitions(spillway_sodium PRIVATE sodium_misuse=abort)

spillway_fetch(uriparser VERSION 0.9.8
  DEBIAN uriparser cccb1fc1184b0f79fe164131dc73634997ecaf225186691bda3af84dee7809be
  UPSTREAM https://github.com/uriparser/uriparser/archive/refs/tags/uriparser-0.9.8.tar.gz
  FILES include/uriparser/*.h src/UriCommon.* src/UriEscape.c
  DIGEST 9c716141536455f016d3016213baf2dc859e73a5e8bdf46b531832e158ec6523)
spillway_library(spillway_uriparser
  INCLUDE ${uriparser_SOURCE}/include
  SOURCES ${uriparser_SOURCE}/src/UriCommon.c ${uriparser_SOURCE}/src/UriEscape.c
  DEFINE URI_STATIC_BUILD URI_NO_UNICODE)

include(${CMAKE_CURRENT_LIST_DIR}/musl.cmake)

set(core_libraries musl zydis zlib fmt json utf8proc utfcpp fast_float dtl sodium uriparser)
list(TRANSFORM core_libraries PREPEND spillway_ OUTPUT_VARIABLE SPILLWAY_CORE_LIBRARIES)

if(EMSCRIPTEN)
  foreach(library spillway_zydis spillway_zlib spillway_fmt spillway_utf8proc spillway_musl)
    target_compile_options(${library} PRIVATE -Oz)
  endforeach()
  # Links are in zlib's format, so gzip's checksum and its tables can go.
  target_compile_definitions(spillway_zlib PRIVATE NO_GZIP)
  return()
endif()

spillway_fetch(pugixml VERSION 1.14
  DEBIAN pugixml 610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e
  UPSTREAM https://github.com/zeux/pugixml/releases/download/v1.14/pugixml-1.14.tar.gz
  FILES src/pugi*
  DIGEST 09aaab642cd4cc9af12cda233368911c976cbe2f3dbfb28de496414fb1348d36)
spillway_library(spillway_pugixml INCLUDE ${pugixml_SOURCE}/src SOURCES ${pugixml_SOURCE}/src/pugixml.cpp
                 DEFINE PUGIXML_NO_XPATH)

spillway_fetch(cli11 VERSION 2.4.1
  DEBIAN cli11 0b8fbf2398875f15f30a675c7f412123a2aaa38df2863e991de72004fd5f1292
  UPSTREAM https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.1.tar.gz
  FILES include/CLI/*.hpp include/CLI/impl/*.hpp src/Precompile.cpp
  DIGEST 28a31f1e686cb08f6cd1a62b222a24f6d65926a02cffe3da1005118675c9db03)
spillway_library(spillway_cli11 INCLUDE ${cli11_SOURCE}/include SOURCES ${cli11_SOURCE}/src/Precompile.cpp DEFINE CLI11_COMPILE)

spillway_fetch(httplib VERSION 0.18.7
  DEBIAN cpp-httplib c88f6495da71e778c82c22995b547a92ceb41cc4016f9028df67106a24b9210d
  UPSTREAM https://github.com/yhirose/cpp-httplib/archive/refs/tags/v0.18.7.tar.gz
  FILES httplib.h
  DIGEST 3b5d091f2ec9435f6ecefc2829f3adec37cb8cb24f3bbe2ebbfa5c991dbb8299)

# httplib.h brackets its implementation with two rules of dashes, so that it can be cut out and compiled once.
function(_spillway_split_httplib directory)
  file(READ ${httplib_SOURCE}/httplib.h whole)
  string(REPEAT "-" 76 dashes)
  string(FIND "${whole}" "// ${dashes}\n" begin)
  string(FIND "${whole}" "// ${dashes}\n" end REVERSE)
  math(EXPR length "${end} - ${begin}")
  string(SUBSTRING "${whole}" 0 ${begin} head)
  string(SUBSTRING "${whole}" ${begin} ${length} body)
  string(SUBSTRING "${whole}" ${end} -1 tail)
  string(REPLACE "inline " "" body "${body}")
  file(CONFIGURE OUTPUT ${directory}/httplib.h CONTENT "@head@@tail@" @ONLY)
  file(CONFIGURE OUTPUT ${directory}/httplib.cpp CONTENT "#include \"httplib.h\"\nnamespace httplib {\n@body@}\n" @ONLY)
endfunction()
_spillway_split_httplib(${PROJECT_BINARY_DIR}/httplib)
spillway_library(spillway_httplib INCLUDE ${PROJECT_BINARY_DIR}/httplib SOURCES ${PROJECT_BINARY_DIR}/httplib/httplib.cpp)
find_package(Threads REQUIRED)
target_link_libraries(spillway_httplib PUBLIC Threads::Threads)

# None is ever hot, and optimising them would double their share of a first build.
foreach(library spillway_cli11 spillway_httplib spillway_pugixml)
  target_compile_options(${library} PRIVATE -O0)
endforeach()
