#pragma once

#include <cstdint>

#include "core/base/diagnostic.h"

namespace spillway::front {

/// What a token is for, as far as its own line tells.
enum class Role : uint8_t {
  Keyword,
  Operation,
  Type,
  Variable,
  Label,
  Function,
  Number,
  String,
  Symbol,
  Comment,
  Invalid
};

struct ColouredToken {
  Role role;
  Span span;
};

}  // namespace spillway::front
