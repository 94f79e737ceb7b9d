target_sources(spillway_core PRIVATE
  compilation.cpp
  frame_report.cpp
  json.cpp
  link.cpp
  listing.cpp
  pipeline.cpp
  report.cpp
  run.cpp
  verdict.cpp
  views.cpp
)
