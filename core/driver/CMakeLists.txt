target_sources(spillway_core PRIVATE
  compilation.cpp
  frame_report.cpp
  json.cpp
  link.cpp
  linker.cpp
  listing.cpp
  optimise.cpp
  pass_report.cpp
  pipeline.cpp
  report.cpp
  run.cpp
  safepoint_report.cpp
  verdict.cpp
  views.cpp
)
