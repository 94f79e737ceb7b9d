target_sources(spillway_core PRIVATE
  builder.cpp
)
