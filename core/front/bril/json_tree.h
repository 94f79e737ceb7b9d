#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"

namespace spillway::bril {

/// A value of JSON that knows where it is written, and keeps a number's own digits.
struct JsonValue {
  enum class Is : uint8_t { Null, Truth, Number, String, Array, Object };

  Is is = Is::Null;
  Span span;         // of its last character, or of its opening bracket
  std::string key;   // of an object's member
  std::string text;  // of a truth, a number or a string
  std::vector<JsonValue> parts;

  /// Null if there is none, or if it is `null`.
  const JsonValue* member(std::string_view name) const;
};

std::optional<JsonValue> parseJson(std::string_view text, Diagnostics& diagnostics);

}  // namespace spillway::bril
