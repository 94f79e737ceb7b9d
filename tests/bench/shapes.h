#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace spillway::bench {

/// A program whose first function is `work(a: i64, b: i64) -> i64`. Its operations are its instructions, without
/// `jump`, `br` and `ret`.
struct Sample {
  std::string text;
  uint32_t operations = 0;
};

/// One of the ways in which a program can grow, and so find what is worse than linear in a compiler.
struct Shape {
  std::string_view name;
  Sample (*write)(uint32_t operations);
};

extern const std::array<Shape, 5> kShapes;

}  // namespace spillway::bench
