#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace spillway::libc {

/// A float as printf spells it, without sign or "0x", and in small letters.
struct FloatDigits {
  std::string digits;
  uint64_t zeros = 0;  // that follow them, for a precision beyond what any double has
  std::string exponent;
};

/// `magnitude` is finite, and `letter` one of a, e, f and g.
FloatDigits digitsOfFloat(double magnitude, char letter, std::optional<uint64_t> precision, bool isAlternative);

}  // namespace spillway::libc
