target_sources(spillway_core PRIVATE
  address_fields.cpp
  decoded.cpp
  fields.cpp
  listing.cpp
  opcode_fields.cpp
  prefix_fields.cpp
)
