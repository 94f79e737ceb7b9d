#pragma once

#include <cstdint>

namespace spillway {

enum class FileId : uint32_t {};

/// An index into a program's table of positions.
enum class PositionId : uint32_t {};

}  // namespace spillway

namespace spillway::program {

/// A place in a source file. Lines and columns count from 1, and columns count characters.
struct Position {
  FileId file{};
  uint32_t line = 0;
  uint32_t column = 0;

  bool operator==(const Position&) const = default;
};

}  // namespace spillway::program
