#pragma once

#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/meta/lanes.h"

namespace spillway {

// What literal.h does for scalars, for a value of any type.

constexpr bool isVectorLiteral(std::string_view literal) { return literal.starts_with('['); }

Result<WideBits> parseValue(std::string_view literal, Type type);

/// A vector is `[1, -2, 3, 4]`, and a mask an unsigned number.
std::string valueText(const WideBits& bits, Type type);

/// Whether a test that expects one accepts the other: lane by lane the same bits, or both a NaN.
bool isSameValue(const WideBits& a, const WideBits& b, Type type);

/// Why a literal with this many lanes is not one of that type.
std::string describeLaneCount(size_t count, Type type);

}  // namespace spillway
