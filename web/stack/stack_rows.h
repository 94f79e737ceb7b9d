#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/inspect/run/debugger.h"
#include "core/inspect/run/interpreted_frame.h"

namespace spillway::web {

/// What stands under one heading of the stack: a compiled call, with all that is inlined into it, or one of the
/// interpreter's frames. Of slots, that has at most the return address that its compiled call has left.
struct StackSection : inspect::StackFrame {
  StackSection(const inspect::Debugger& debugger, size_t depth);

  /// The section's own slots and then the caller's are numbered as one list.
  const inspect::SlotState& slotAt(uint32_t index) const {
    return index < slots.size() ? slots[index] : incoming[index - slots.size()];
  }

  std::vector<inspect::InterpretedValue> values;
};

/// The live stack as one run of rows, highest address first: for each section a heading, and then a row for each cell
/// of each slot, or one for padding, and then for each of the interpreter's values. There may be millions, so only
/// where each section starts is kept.
class StackRows {
 public:
  struct Row {
    size_t section = 0;
    bool isHeading = false;
    uint32_t slot = 0;  // in slotAt's order
    uint32_t cell = 0;
    std::optional<uint32_t> value;  // in place of a slot, one of the interpreter's
  };

  explicit StackRows(const inspect::Debugger& debugger);

  uint64_t size() const { return size_; }
  Row operator[](uint64_t row) const;
  size_t sectionCount() const { return sections_.size(); }
  uint64_t headingOf(size_t section) const { return sections_[section].heading; }
  /// That of its outermost frame.
  size_t depthOf(size_t section) const { return sections_[section].depth; }
  /// The row that shows an address, if any does.
  std::optional<uint64_t> rowHolding(uint64_t address) const;

 private:
  struct Shape {
    std::vector<uint32_t> slots;  // the rows of each that is shown, in slotAt's order
    uint32_t values = 0;
  };

  struct Section {
    uint64_t heading;
    uint32_t depth;
    uint32_t shape;
  };

  Shape shapeAt(size_t depth) const;
  uint64_t endOf(size_t section) const { return section + 1 == sectionCount() ? size_ : headingOf(section + 1); }

  const inspect::Debugger& debugger_;
  std::vector<Shape> shapes_;
  std::vector<Section> sections_;
  uint64_t size_ = 0;
};

/// The bytes that one of a slot's rows stands for.
guest::MemoryRange bytesOf(const inspect::SlotState& state, uint32_t cell);

}  // namespace spillway::web
