#pragma once

#include <cstdint>
#include <string_view>

#include "core/front/sir/syntax.h"

namespace spillway::sir {

enum class Items : uint8_t {
  All,
  Code,    // lines of `options`, `test` and `expect` are passed over, whatever is wrong with them
  Claims,  // it is what another language has in comments, where `func` and `struct` are for its own front end
};

/// Reads a text. After an error it goes on at the next line, so the tree holds all that could be read.
/// But where the errors have one cause, such as pasted line numbers, that takes their place and the tree is empty.
Tree parse(std::string_view text, Diagnostics& diagnostics, Items items = Items::All);

}  // namespace spillway::sir
