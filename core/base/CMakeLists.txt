target_sources(spillway_core PRIVATE
  check.cpp
  diagnostic.cpp
  json_writer.cpp
  line_diff.cpp
  utf8.cpp
  words.cpp
)
