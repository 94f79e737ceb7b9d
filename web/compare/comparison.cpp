#include "web/compare/comparison.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/base/line_diff.h"
#include "core/base/utf8.h"
#include "core/decode/decoded.h"
#include "core/program/options.h"
#include "core/render/listing.h"
#include "core/render/places.h"
#include "core/render/slots.h"
#include "web/document/words.h"

namespace spillway::web {
namespace {

using Cell = Comparison::Cell;
using Row = Comparison::Row;

/// What a cell must share with one of the other side to be set beside it as the same.
struct Likeness {
  std::string key;
  std::string sort;                // of the cells that are not the same, those of one sort go together
  std::optional<uint32_t> target;  // the cell that it jumps to
  std::string place;               // a slot that has only moved stays beside itself, but differs
};

struct Side {
  void add(Cell cell, Likeness likeness) {
    cells.push_back(std::move(cell));
    likenesses.push_back(std::move(likeness));
  }

  std::vector<std::string_view> keys() const {
    std::vector<std::string_view> all;
    for (const Likeness& likeness : likenesses) all.emplace_back(likeness.key);
    return all;
  }

  std::vector<Cell> cells;
  std::vector<Likeness> likenesses;
};

// The distance to a constant or a table changes whenever the code between them grows.
std::string bytesWithoutDistance(std::span<const uint8_t> instruction) {
  const auto distance = decode::decodeFirst(instruction)->info.raw.disp;
  std::vector<uint8_t> bytes(instruction.begin(), instruction.end());
  std::fill_n(bytes.begin() + distance.offset, distance.size / 8, 0);
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

void addJumpTable(Side& side, const object::JumpTable& table, const inspect::FunctionReport& function) {
  side.likenesses[table.lookUp].key = bytesWithoutDistance(function.bytesOf(function.instructions[table.lookUp]));
  for (size_t index = 0; index < table.entries.size(); ++index) {
    const auto& [target, label] = table.entries[index];
    const int64_t key = table.firstKey + static_cast<int64_t>(index);
    side.add({fmt::format("case {} → {:#x}", key, function.instructions[target].offset), label},
             {fmt::format("case {}", key), "case", target});
  }
}

Side codeOf(const inspect::FunctionReport& function) {
  Side side;
  for (uint32_t index = 0; index < function.instructions.size(); ++index) {
    const inspect::InstructionReport& instruction = function.instructions[index];
    const std::string mnemonic(function.mnemonicOf(instruction));
    side.add({instruction.text, hexOf(function.bytesOf(instruction)), index},
             {instruction.target ? mnemonic : instruction.text, mnemonic, instruction.target});
  }
  for (const inspect::ConstantReport& constant : function.contents.constants) {
    side.cells[constant.instruction].text += " ; " + render::textOf(constant, function);
    side.likenesses[constant.instruction].key =
        fmt::format("{} {:02x}", bytesWithoutDistance(function.bytesOf(function.instructions[constant.instruction])),
                    fmt::join(constant.bytes.of(function.data), ""));
  }
  for (const object::JumpTable& table : function.contents.jumpTables) addJumpTable(side, table, function);
  return side;
}

Side frameOf(const inspect::FrameReport& frame) {
  Side side;
  for (const std::vector<inspect::SlotReport>* slots : {&frame.incoming, &frame.slots}) {
    for (auto slot = slots->rbegin(); slot != slots->rend(); ++slot) {
      const std::string what = fmt::format("{} {}", render::roleOf(*slot), render::ownersOf(*slot));
      const std::string size = fmt::format("{} B", slot->size);
      const std::string address = render::textOf(slot->address);
      // The return address is where the caller put it, however far rsp goes from it.
      const std::string place = slot->role == SlotRole::ReturnAddress ? "" : address;
      side.add({fmt::format("{:<7} {}", address, what), size},
               {what + size, render::roleOf(*slot), std::nullopt, place});
    }
  }
  return side;
}

/// Sets two sides in rows. Between the cells that are the same, those of one sort go together, as an
/// instruction does with itself on other registers. What is left is paired off in order.
class Aligner {
 public:
  Aligner(Side before, Side after) : before_(std::move(before)), after_(std::move(after)) {}

  std::vector<Row> run() {
    for (const DiffLine& line : diffLines(before_.keys(), after_.keys())) {
      if (line.is == DiffLine::Is::Kept) {
        addChanges();
        addPair(false);
      } else if (line.is == DiffLine::Is::Removed) {
        removed_.push_back(before_.likenesses[oldCell_ + removed_.size()].sort);
      } else {
        added_.push_back(after_.likenesses[newCell_ + added_.size()].sort);
      }
    }
    addChanges();
    for (const AlikePair& pair : alike_)
      rows_[pair.row].differs |= !agree(before_.likenesses[pair.before], after_.likenesses[pair.after]);
    return std::move(rows_);
  }

 private:
  struct AlikePair {
    size_t row;
    size_t before;
    size_t after;
  };

  // Two jumps are the same if the code that both sides share goes on alike from their targets, whatever those are
  // called.
  bool agree(const Likeness& before, const Likeness& after) const {
    const auto nextAlike = [&](size_t AlikePair::*side, size_t cell) {
      return std::partition_point(alike_.begin(), alike_.end(),
                                  [&](const AlikePair& pair) { return pair.*side < cell; });
    };
    if (!before.target || !after.target) return before.place == after.place;
    return nextAlike(&AlikePair::before, *before.target) == nextAlike(&AlikePair::after, *after.target);
  }

  void addChanges() {
    for (const DiffLine& line : diffLines(std::exchange(removed_, {}), std::exchange(added_, {}))) {
      if (line.is == DiffLine::Is::Removed) differingRow(nextOldRow_++).before = std::move(before_.cells[oldCell_++]);
      if (line.is == DiffLine::Is::Added) differingRow(nextNewRow_++).after = std::move(after_.cells[newCell_++]);
      if (line.is == DiffLine::Is::Kept) addPair(true);
    }
  }

  void addPair(bool differs) {
    alike_.push_back({rows_.size(), oldCell_, newCell_});
    rows_.push_back({std::move(before_.cells[oldCell_++]), std::move(after_.cells[newCell_++]), differs});
    nextOldRow_ = nextNewRow_ = rows_.size();
  }

  Row& differingRow(size_t index) {
    return index < rows_.size() ? rows_[index] : rows_.emplace_back(Row{.differs = true});
  }

  Side before_;
  Side after_;
  std::vector<std::string_view> removed_;  // the sorts of those since the last pair that is the same
  std::vector<std::string_view> added_;
  size_t oldCell_ = 0;
  size_t newCell_ = 0;
  size_t nextOldRow_ = 0;
  size_t nextNewRow_ = 0;
  std::vector<AlikePair> alike_;
  std::vector<Row> rows_;
};

std::vector<Row> inOneColumn(std::vector<Row> rows) {
  std::vector<Row> column;
  std::vector<Row> added;
  const auto endChange = [&] {
    std::move(added.begin(), added.end(), std::back_inserter(column));
    added.clear();
  };
  for (Row& row : rows) {
    if (row.differs && row.before) column.push_back({std::move(row.before), std::nullopt, true});
    if (row.after) added.push_back({std::nullopt, std::move(row.after), row.differs});
    if (!row.differs) endChange();
  }
  endChange();
  return column;
}

template <class Items, class Predicate>
uint32_t countOf(const Items& items, Predicate holds) {
  return static_cast<uint32_t>(std::count_if(items.begin(), items.end(), holds));
}

uint32_t countSpillSlots(const inspect::FunctionReport& function) {
  return countOf(function.frame.slots, [](const inspect::SlotReport& slot) { return slot.role == SlotRole::Spill; });
}

uint32_t countSpillAccesses(const inspect::FunctionReport& function) {
  return countOf(function.instructions, [&](const inspect::InstructionReport& instruction) {
    return instruction.slot && function.frame.slots[*instruction.slot].role == SlotRole::Spill;
  });
}

}  // namespace

std::string Comparison::Measure::change() const {
  if (before == after) return std::to_string(after);
  return fmt::format("{} → {} ({:+})", before, after, int64_t{after} - before);
}

size_t Comparison::Row::startToHide(size_t cells) const {
  if (!differs || !before || !after) return 0;
  const std::string_view old = before->text;
  const std::string_view now = after->text;
  const size_t common = std::mismatch(old.begin(), old.end(), now.begin(), now.end()).first - old.begin();
  const std::string_view longer = old.size() > now.size() ? old : now;
  size_t hidden = 0;
  while (cellsOf(withoutStart(longer, hidden)) > cells && longer.find(' ', hidden) < common)
    hidden = longer.find(' ', hidden) + 1;
  return hidden;
}

Comparison Comparison::of(const inspect::FunctionReport& before, const inspect::FunctionReport& after) {
  const auto measure = [&](std::string_view name, auto take) {
    return Measure{name, static_cast<uint32_t>(take(before)), static_cast<uint32_t>(take(after))};
  };
  const auto countInstructions = [](const inspect::FunctionReport& function) {
    return countOf(function.instructions, [](const inspect::InstructionReport& each) { return !each.isData; });
  };
  Comparison comparison = {
      {measure("instructions", countInstructions),
       measure("bytes", [](const inspect::FunctionReport& function) { return function.code.size(); })},
      Aligner(codeOf(before), codeOf(after)).run()};
  // Of assembly's frame nothing is known.
  if (before.isAssembly || after.isAssembly) return comparison;
  comparison.measures.insert(
      comparison.measures.end(),
      {measure("spill slots", countSpillSlots), measure("spill accesses", countSpillAccesses),
       measure("frame bytes", [](const inspect::FunctionReport& function) { return function.frame.totalFrameSize; })});
  comparison.frame = Aligner(frameOf(before.frame), frameOf(after.frame)).run();
  return comparison;
}

void Comparison::foldIntoOneColumn() {
  code = inOneColumn(std::move(code));
  frame = inOneColumn(std::move(frame));
}

std::string withoutStart(std::string_view text, size_t hidden) {
  return fmt::format("{}{}", hidden > 0 ? "… " : "", text.substr(hidden));
}

std::string differingOptions(const Options& own, const Options& other) {
  std::vector<std::string> settings;
  for (const program::OptionInfo& option : program::optionTable()) {
    if (option.get(own) != option.get(other)) settings.push_back(fmt::format("{}={}", option.name, option.textIn(own)));
  }
  return fmt::format("{}", fmt::join(settings, " "));
}

}  // namespace spillway::web
