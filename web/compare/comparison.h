#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/inspect/code/report.h"

namespace spillway::web {

/// One function as it was pinned, and as it is now.
struct Comparison {
  struct Measure {
    std::string_view name;
    uint32_t before;
    uint32_t after;

    /// "12 → 9 (-3)", or just the number.
    std::string change() const;
  };

  struct Cell {
    std::string text;
    std::string detail;  // an instruction's bytes, or a slot's size
    std::optional<uint32_t> instruction;
  };

  /// A cell on one side only has been removed, or added.
  struct Row {
    std::optional<Cell> before;
    std::optional<Cell> after;
    bool differs = false;

    /// How many bytes at the start of both texts give way, where so many cells would end before their difference does.
    size_t startToHide(size_t cells) const;
  };

  static Comparison of(const inspect::FunctionReport& before, const inspect::FunctionReport& after);

  /// Leaves each row one cell: what was removed goes above what took its place.
  void foldIntoOneColumn();

  std::vector<Measure> measures;
  std::vector<Row> code;   // the instructions, and then the entries of their jump tables
  std::vector<Row> frame;  // highest address first
};

/// With an ellipsis in the place of those bytes, if there are any.
std::string withoutStart(std::string_view text, size_t hidden);

/// The options in which the first differ from the second: "opt=0 regs=4".
std::string differingOptions(const Options& own, const Options& other);

}  // namespace spillway::web
