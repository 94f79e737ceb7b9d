#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/base/mistake.h"
#include "core/meta/lanes.h"

namespace spillway {

/// A literal in some text, which has no value until something gives it a type.
struct WrittenLiteral {
  std::string_view text;
  Span span;
  std::span<const Span> lanes;  // of a vector

  /// Gives the bits, or else points at what is wrong: in a vector, at the lane.
  std::optional<Mistake> read(Type type, WideBits& bits) const;
};

}  // namespace spillway
