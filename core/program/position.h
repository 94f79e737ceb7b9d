#pragma once

#include <cstdint>

#include "core/meta/ids.h"

namespace spillway::program {

/// A place in a source file. Lines and columns count from 1, and columns count bytes, as DWARF's do.
struct Position {
  FileId file{};
  uint32_t line = 0;
  uint32_t column = 0;

  bool operator==(const Position&) const = default;
};

}  // namespace spillway::program
