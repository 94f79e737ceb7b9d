target_sources(spillway_core PRIVATE module.cpp)

# What other projects link. It shows them this folder's header, and none of the rest.
add_library(spillway_api INTERFACE)
add_library(spillway::core ALIAS spillway_api)
target_include_directories(spillway_api INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_compile_features(spillway_api INTERFACE cxx_std_20)
target_link_libraries(spillway_api INTERFACE $<LINK_ONLY:spillway_core>)
