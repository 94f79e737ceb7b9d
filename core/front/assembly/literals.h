#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/front/assembly/dialect.h"

namespace spillway::assembly {

/// The lowest byte first.
using WideNumber = std::array<uint8_t, 16>;

Result<WideNumber> wideIntegerIn(std::string_view token, Syntax syntax);
Result<int64_t> integerIn(std::string_view token, Syntax syntax);

/// Whether a token that starts with a digit has a point or an exponent.
bool isFloatToken(std::string_view token);

/// The nearest float of 4, 8 or 10 bytes. The text may have a sign, and may be `inf` or `nan`.
Result<WideNumber> floatIn(std::string_view text, unsigned bytes);

/// What a string or a character stands for. The token has its quotes.
std::string bytesIn(std::string_view token, Syntax syntax);

}  // namespace spillway::assembly
