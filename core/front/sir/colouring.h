#pragma once

#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"

namespace spillway::sir {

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

/// The tokens of one line, which may hold any bytes. No word is reserved, so `len = len a` is told apart by position.
std::vector<ColouredToken> colourLine(std::string_view line);

}  // namespace spillway::sir
