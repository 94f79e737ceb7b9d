# Each folder is a layer, and adds its own sources. docs/architecture.md says which may include which.
add_library(spillway_core STATIC)
spillway_target(spillway_core)
target_link_libraries(spillway_core PUBLIC spillway_fmt spillway_zydis PRIVATE spillway_json spillway_zlib)

foreach(layer base meta ir source ssa opt frame amd64 lir lower regalloc emit decode runtime interp vm stepper driver debug course api)
  add_subdirectory(${layer})
endforeach()
