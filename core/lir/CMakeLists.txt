target_sources(spillway_core PRIVATE
  builder.cpp
  printer.cpp
)
