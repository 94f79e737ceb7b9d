target_sources(spillway_core PRIVATE
  assembler.cpp
  convention.cpp
  encoder.cpp
  encoding_table.cpp
  form.cpp
  instruction.cpp
  vector_table.cpp
)
