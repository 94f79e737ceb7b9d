#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/decode/fields.h"

namespace spillway::web {

/// "ModRM".
std::string_view titleOf(decode::FieldKind kind);

/// The groups of bits in each of a field's bytes. One with no inner structure has a nameless group for each.
std::vector<std::vector<decode::BitGroup>> groupsByByte(const decode::Field& field,
                                                        std::span<const uint8_t> instruction);

}  // namespace spillway::web
