target_sources(spillway_core PRIVATE
  key.cpp
  lesson.cpp
  lines.cpp
)
