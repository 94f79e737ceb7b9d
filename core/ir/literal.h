#pragma once

#include <cstdint>
#include <optional>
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

/// One byte of a string or a character literal, and how much of the text it takes.
struct WrittenByte {
  char value = 0;
  uint32_t length = 1;
};

/// The one that a text starts with. There is none if it is empty, or starts with an unknown escape.
std::optional<WrittenByte> firstWrittenByte(std::string_view text);
constexpr std::string_view kKnownEscapes = R"(expected \n, \t, \r, \0, \x7f, \", \' or \\)";

/// A string literal, with its quotes, for this text.
std::string stringLiteral(std::string_view text);

}  // namespace spillway
