#include "web/model/comparison.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/line_diff.h"
#include "web/model/readings.h"

namespace spillway::web {
namespace {

using Cell = Comparison::Cell;
using Row = Comparison::Row;

/// The cells of one side, each with what it must share with one of the other to be the same.
struct Side {
  std::vector<Cell> cells;
  std::vector<std::string> keys;
};

// A jump is the same jump, and a constant the same constant, when the code between them has grown.
std::string keyOf(const InstructionReport& instruction, const FunctionReport& function) {
  std::string text = instruction.text;
  if (instruction.target) return text.substr(0, text.find(' ') + 1) + function.instructions[*instruction.target].label;
  const size_t base = text.find("rip");
  const size_t distance = text.find("(%rip") == std::string::npos ? text.find("0x", base) : text.rfind("0x", base);
  if (base != std::string::npos && distance != std::string::npos)
    text.erase(distance, text.find_first_of("](", distance) - distance);
  return text;
}

Side codeOf(const FunctionReport& function) {
  Side side;
  for (uint32_t index = 0; index < function.instructions.size(); ++index) {
    const InstructionReport& instruction = function.instructions[index];
    side.cells.push_back(
        {instruction.text, fmt::format("{:02x}", fmt::join(function.bytesOf(instruction), " ")), index});
    side.keys.push_back(keyOf(instruction, function));
  }
  return side;
}

Side frameOf(const FrameReport& frame) {
  Side side;
  for (const std::vector<SlotReport>* slots : {&frame.incoming, &frame.slots}) {
    for (auto slot = slots->rbegin(); slot != slots->rend(); ++slot) {
      const std::string what = fmt::format("{} {}", roleOf(*slot), fmt::join(slot->values, ", "));
      side.cells.push_back({fmt::format("{:<7} {}", slot->address, what), fmt::format("{} B", slot->size)});
      side.keys.push_back(what + side.cells.back().detail);
    }
  }
  return side;
}

// What is added goes beside what has just been removed, since it is likely to be its new form.
std::vector<Row> sideBySide(Side before, Side after) {
  std::vector<Row> rows;
  auto oldCell = before.cells.begin();
  auto newCell = after.cells.begin();
  size_t nextOld = 0;
  size_t nextNew = 0;
  const auto differing = [&](size_t index) -> Row& {
    if (index == rows.size()) rows.push_back({.differs = true});
    return rows[index];
  };
  for (const DiffLine& line :
       diffLines({before.keys.begin(), before.keys.end()}, {after.keys.begin(), after.keys.end()})) {
    if (line.is == DiffLine::Is::Removed) differing(nextOld++).before = std::move(*oldCell++);
    if (line.is == DiffLine::Is::Added) differing(nextNew++).after = std::move(*newCell++);
    if (line.is != DiffLine::Is::Kept) continue;
    rows.push_back({std::move(*oldCell++), std::move(*newCell++)});
    nextOld = nextNew = rows.size();
  }
  return rows;
}

template <class Items, class Predicate>
uint32_t countOf(const Items& items, Predicate holds) {
  return static_cast<uint32_t>(std::count_if(items.begin(), items.end(), holds));
}

uint32_t countSpillSlots(const FunctionReport& function) {
  return countOf(function.frame.slots, [](const SlotReport& slot) { return slot.role == SlotRole::Spill; });
}

uint32_t countSpillAccesses(const FunctionReport& function) {
  return countOf(function.instructions, [&](const InstructionReport& instruction) {
    return instruction.slot && function.frame.slots[*instruction.slot].role == SlotRole::Spill;
  });
}

}  // namespace

Comparison Comparison::of(const FunctionReport& before, const FunctionReport& after) {
  const auto measure = [&](std::string_view name, auto take) {
    return Measure{name, static_cast<uint32_t>(take(before)), static_cast<uint32_t>(take(after))};
  };
  return {{measure("instructions", [](const FunctionReport& function) { return function.instructions.size(); }),
           measure("bytes", [](const FunctionReport& function) { return function.code.size(); }),
           measure("spill slots", countSpillSlots), measure("spill accesses", countSpillAccesses),
           measure("frame bytes", [](const FunctionReport& function) { return function.frame.totalFrameSize; })},
          sideBySide(codeOf(before), codeOf(after)),
          sideBySide(frameOf(before.frame), frameOf(after.frame))};
}

std::string differingOptions(const Options& own, const Options& other) {
  std::vector<std::string> settings;
  for (const source::OptionInfo& option : source::optionTable()) {
    if (option.get(own) != option.get(other)) settings.push_back(fmt::format("{}={}", option.name, option.textIn(own)));
  }
  return fmt::format("{}", fmt::join(settings, " "));
}

}  // namespace spillway::web
