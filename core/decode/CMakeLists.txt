target_sources(spillway_core PRIVATE
  address_fields.cpp
  decoded.cpp
  fields.cpp
  hex_text.cpp
  listing.cpp
  opcode_fields.cpp
  prefix_fields.cpp
  refusal.cpp
)
