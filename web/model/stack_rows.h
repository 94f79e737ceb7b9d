#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/inspect/run/debugger.h"

namespace spillway::web {

/// The live stack as one run of rows, highest address first: for each active call a heading, and then a row for each
/// cell of each slot, or one for padding, and then for each value of an interpreted frame. There may be millions, so
/// only where each frame starts is kept.
class StackRows {
 public:
  struct Row {
    size_t depth = 0;
    bool isHeading = false;
    uint32_t slot = 0;  // in slotAt's order
    uint32_t cell = 0;
    std::optional<uint32_t> value;  // in place of a slot, one of the interpreter's
  };

  StackRows() = default;
  explicit StackRows(const inspect::Debugger& debugger);

  uint64_t size() const { return size_; }
  Row operator[](uint64_t row) const;
  uint64_t headingOf(size_t depth) const { return frames_[depth].heading; }
  /// The row of an address, if it is in the innermost call's own slots.
  std::optional<uint64_t> rowHolding(uint64_t address, const inspect::FrameState& innermost) const;

 private:
  struct Shape {
    std::vector<uint32_t> slots;  // the rows of each that is shown, in slotAt's order
    uint32_t values = 0;
  };

  static Shape shapeAt(const inspect::Debugger& debugger, size_t depth);

  struct Frame {
    uint64_t heading;
    uint32_t shape;
  };

  std::vector<Shape> shapes_;
  std::vector<Frame> frames_;
  uint64_t size_ = 0;
};

const inspect::SlotState& slotAt(const inspect::FrameState& frame, uint32_t index);

/// The bytes that one of a slot's rows stands for.
stepper::MemoryRange bytesOf(const inspect::SlotState& state, uint32_t cell);

}  // namespace spillway::web
