#include "web/model/stack_rows.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace spillway::web {
namespace {

bool isPadding(const debug::SlotState& state) { return state.slot->role == SlotRole::Padding; }

uint32_t rowCountOf(const debug::SlotState& state) { return isPadding(state) ? 1 : state.cellCount; }

// A call's stack arguments are in its caller's frame, except for the outermost call, whose caller is not drawn.
std::vector<uint32_t> rowCountsAt(const debug::Debugger& debugger, size_t depth) {
  const debug::FrameState frame = debugger.frameAt(depth);
  std::vector<uint32_t> counts(frame.slots.size() + (depth == 0 ? frame.incoming.size() : 0));
  for (uint32_t index = 0; index < counts.size(); ++index) counts[index] = rowCountOf(slotAt(frame, index));
  return counts;
}

}  // namespace

StackRows::StackRows(const debug::Debugger& debugger) {
  const stepper::CallStack& calls = debugger.timeline().now().calls();
  const size_t count = debugger.frameCount();
  std::map<uint64_t, uint32_t> shapeOfCallee;
  frames_.reserve(count);
  for (size_t depth = 0; depth < count; ++depth) {
    const auto [known, isNew] = shapeOfCallee.try_emplace(depth == 0 ? 0 : calls[depth].callee, shapes_.size());
    if (isNew) shapes_.push_back(rowCountsAt(debugger, depth));
    const Shape& shape = shapes_[known->second];
    frames_.push_back({size_, known->second});
    size_ = std::accumulate(shape.begin(), shape.end(), size_ + 1);
  }
}

StackRows::Row StackRows::operator[](uint64_t row) const {
  const auto next =
      std::partition_point(frames_.begin(), frames_.end(), [row](const Frame& frame) { return frame.heading <= row; });
  const auto depth = static_cast<size_t>(next - frames_.begin() - 1);
  if (row == frames_[depth].heading) return {.depth = depth, .isHeading = true};

  // Slots and cells are numbered from the lowest address, which is the frame's last row.
  const Shape& shape = shapes_[frames_[depth].shape];
  auto cell = static_cast<uint32_t>((next == frames_.end() ? size_ : next->heading) - 1 - row);
  uint32_t slot = 0;
  for (; cell >= shape[slot]; ++slot) cell -= shape[slot];
  return {.depth = depth, .slot = slot, .cell = cell};
}

std::optional<uint64_t> StackRows::rowHolding(uint64_t address, const debug::FrameState& innermost) const {
  uint64_t lowestRow = size_ - 1;
  for (const debug::SlotState& state : innermost.slots) {
    const uint64_t cell = (address - state.address) / bytesOf(state, 0).size;
    if (cell < rowCountOf(state)) return lowestRow - cell;
    lowestRow -= rowCountOf(state);
  }
  return std::nullopt;
}

const debug::SlotState& slotAt(const debug::FrameState& frame, uint32_t index) {
  return index < frame.slots.size() ? frame.slots[index] : frame.incoming[index - frame.slots.size()];
}

stepper::MemoryRange bytesOf(const debug::SlotState& state, uint32_t cell) {
  const uint64_t size = isPadding(state) ? state.slot->size : sizeOf(state.type);
  return {state.address + cell * size, size};
}

}  // namespace spillway::web
