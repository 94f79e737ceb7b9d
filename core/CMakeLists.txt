# Each folder is a layer. docs/architecture.md says which may include which.
add_library(spillway_core STATIC)
spillway_target(spillway_core PRECOMPILE core/lir/lir.h core/program/program.h core/ssa/function.h core/vm/image.h)
if(EMSCRIPTEN)
  # The page is downloaded, so only what runs the user's program is built for speed.
  target_compile_options(spillway_core PRIVATE -Oz)
  set(special_layers interp interp/judge runtime stepper)
  set(special_level -O3)
else()
  # These mostly write reports.
  set(special_layers analysis claims course decode frame inspect/code inspect/run render share)
  set(special_level -O1)
endif()
spillway_subfolders(other_layers api ${special_layers})
spillway_folders(spillway_core ${other_layers})
spillway_folders(spillway_core ${special_layers} OPTIMISE ${special_level})
target_link_libraries(spillway_core PUBLIC ${SPILLWAY_CORE_LIBRARIES})
