#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/inspect/code/report.h"

namespace spillway::render {

/// "spill acc", "save rbx", or nothing.
std::string textOf(const inspect::Note& note);

/// "2.5", "[0x1, 0x2]", or a text in quotes.
std::string textOf(const inspect::ConstantReport& constant, const inspect::FunctionReport& function);

/// "2 → b", or "2 → 0x2a" where it leads to no label.
std::string textOfEntry(const object::JumpTable& table, uint32_t entry, const inspect::FunctionReport& function);

/// A line of the listing for some of the data behind the code.
struct DataRow {
  Slice bytes;
  std::optional<uint32_t> table;  // the jump table that they are an entry of
  uint32_t entry = 0;
};

/// They tile the data. Each entry of a jump table has its own.
std::vector<DataRow> dataRowsOf(const inspect::FunctionReport& function, uint32_t mostBytes);

}  // namespace spillway::render
