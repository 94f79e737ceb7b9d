#include "web/model/stack_rows.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace spillway::web {
namespace {

bool isPadding(const inspect::SlotState& state) { return state.slot->role == SlotRole::Padding; }

uint32_t rowCountOf(const inspect::SlotState& state) { return isPadding(state) ? 1 : state.cellCount; }

/// Frames with the same key have the same rows.
using ShapeKey = std::tuple<FunctionId, std::optional<uint32_t>, bool>;

// Which values an interpreted frame has depends on its statement, and it has no slot if it was inlined.
ShapeKey keyAt(const inspect::Debugger& debugger, size_t depth) {
  const inspect::Place place = debugger.placeOf(depth);
  if (depth == 0 || depth + 1 == debugger.frameCount()) return {kNo<FunctionId>, std::nullopt, depth == 0};
  if (!place.isInterpreted) return {place.function, std::nullopt, false};
  return {place.function, place.index, debugger.returnSlotOf(depth) == debugger.returnSlotOf(depth - 1)};
}

}  // namespace

// A call's stack arguments are in its caller's frame, except for the outermost call, whose caller is not drawn.
StackRows::Shape StackRows::shapeAt(const inspect::Debugger& debugger, size_t depth) {
  const inspect::FrameState frame = debugger.frameAt(depth);
  Shape shape = {std::vector<uint32_t>(frame.slots.size() + (depth == 0 ? frame.incoming.size() : 0)),
                 static_cast<uint32_t>(frame.values.size())};
  for (uint32_t index = 0; index < shape.slots.size(); ++index) shape.slots[index] = rowCountOf(slotAt(frame, index));
  return shape;
}

StackRows::StackRows(const inspect::Debugger& debugger) {
  const size_t count = debugger.frameCount();
  std::map<ShapeKey, uint32_t> shapeNumbers;
  frames_.reserve(count);
  for (size_t depth = 0; depth < count; ++depth) {
    const auto [known, isNew] = shapeNumbers.try_emplace(keyAt(debugger, depth), shapes_.size());
    if (isNew) shapes_.push_back(shapeAt(debugger, depth));
    const Shape& shape = shapes_[known->second];
    frames_.push_back({size_, known->second});
    size_ = std::accumulate(shape.slots.begin(), shape.slots.end(), size_ + 1 + shape.values);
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
  if (cell < shape.values) return {.depth = depth, .value = shape.values - 1 - cell};
  cell -= shape.values;
  uint32_t slot = 0;
  for (; cell >= shape.slots[slot]; ++slot) cell -= shape.slots[slot];
  return {.depth = depth, .slot = slot, .cell = cell};
}

std::optional<uint64_t> StackRows::rowHolding(uint64_t address, const inspect::FrameState& innermost) const {
  uint64_t lowestRow = size_ - 1 - innermost.values.size();
  for (const inspect::SlotState& state : innermost.slots) {
    const uint64_t cell = (address - state.address) / bytesOf(state, 0).size;
    if (cell < rowCountOf(state)) return lowestRow - cell;
    lowestRow -= rowCountOf(state);
  }
  return std::nullopt;
}

const inspect::SlotState& slotAt(const inspect::FrameState& frame, uint32_t index) {
  return index < frame.slots.size() ? frame.slots[index] : frame.incoming[index - frame.slots.size()];
}

stepper::MemoryRange bytesOf(const inspect::SlotState& state, uint32_t cell) {
  const uint64_t size = isPadding(state) ? state.slot->size : sizeOf(state.type);
  return {state.address + cell * size, size};
}

}  // namespace spillway::web
