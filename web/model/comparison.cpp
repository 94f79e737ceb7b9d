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

/// Sets two sides in rows. Between the cells that are the same, those with one first word go together, as an
/// instruction does with itself on other registers. What is left is paired off in order.
class Aligner {
 public:
  Aligner(Side before, Side after) : before_(std::move(before)), after_(std::move(after)) {}

  std::vector<Row> run() {
    const std::vector<DiffLine> diff =
        diffLines({before_.keys.begin(), before_.keys.end()}, {after_.keys.begin(), after_.keys.end()});
    for (const DiffLine& line : diff) {
      if (line.is == DiffLine::Is::Kept) {
        addChanges();
        addPair(false);
      } else {
        (line.is == DiffLine::Is::Removed ? removed_ : added_).push_back(line.text.substr(0, line.text.find(' ')));
      }
    }
    addChanges();
    return std::move(rows_);
  }

 private:
  void addChanges() {
    for (const DiffLine& line : diffLines(std::exchange(removed_, {}), std::exchange(added_, {}))) {
      if (line.is == DiffLine::Is::Removed) differingRow(nextOldRow_++).before = std::move(before_.cells[oldCell_++]);
      if (line.is == DiffLine::Is::Added) differingRow(nextNewRow_++).after = std::move(after_.cells[newCell_++]);
      if (line.is == DiffLine::Is::Kept) addPair(true);
    }
  }

  void addPair(bool differs) {
    rows_.push_back({std::move(before_.cells[oldCell_++]), std::move(after_.cells[newCell_++]), differs});
    nextOldRow_ = nextNewRow_ = rows_.size();
  }

  Row& differingRow(size_t index) {
    return index < rows_.size() ? rows_[index] : rows_.emplace_back(Row{.differs = true});
  }

  Side before_;
  Side after_;
  std::vector<std::string_view> removed_;  // the first words of those since the last pair that is the same
  std::vector<std::string_view> added_;
  size_t oldCell_ = 0;
  size_t newCell_ = 0;
  size_t nextOldRow_ = 0;
  size_t nextNewRow_ = 0;
  std::vector<Row> rows_;
};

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
          Aligner(codeOf(before), codeOf(after)).run(),
          Aligner(frameOf(before.frame), frameOf(after.frame)).run()};
}

std::string differingOptions(const Options& own, const Options& other) {
  std::vector<std::string> settings;
  for (const source::OptionInfo& option : source::optionTable()) {
    if (option.get(own) != option.get(other)) settings.push_back(fmt::format("{}={}", option.name, option.textIn(own)));
  }
  return fmt::format("{}", fmt::join(settings, " "));
}

}  // namespace spillway::web
