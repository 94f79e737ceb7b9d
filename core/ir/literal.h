#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/meta/lanes.h"

namespace spillway {

// A scalar is held as its bits, zero-extended to 64. The one literal of a reference or a ptr is `null`, which is 0.

constexpr std::string_view kNull = "null";

/// Whether the text has a point, an exponent or one of the names `inf` and `nan`.
bool isWrittenAsFloat(std::string_view literal);

Result<uint64_t> parseLiteral(std::string_view literal, Type type);

/// A literal that reads back as these bits, except that every NaN is `nan`. It is also how `print` shows them.
std::string literalText(uint64_t bits, Type type);

/// The bits of the literal `nan`: positive, quiet, and with no payload.
constexpr uint64_t canonicalNan(Type type) { return type == Type::F32 ? 0x7fc0'0000 : 0x7ff8'0000'0000'0000; }

bool isNan(uint64_t bits, Type type);

/// The characters that a string literal writes with a backslash, and what follows the backslash for each.
constexpr std::string_view kEscapedCharacters = "\n\t\"\\";
constexpr std::string_view kEscapeLetters = "nt\"\\";

/// A string literal, with its quotes, for this text.
std::string stringLiteral(std::string_view text);

}  // namespace spillway
