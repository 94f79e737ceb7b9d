target_sources(spillway_core PRIVATE
  check.cpp
  diagnostic.cpp
  json_writer.cpp
  utf8.cpp
  words.cpp
)
