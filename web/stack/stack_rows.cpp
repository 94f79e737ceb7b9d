#include "web/stack/stack_rows.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

namespace spillway::web {
namespace {

bool isPadding(const inspect::SlotState& state) { return state.role() == SlotRole::Padding; }

uint32_t rowCountOf(const inspect::SlotState& state) { return isPadding(state) ? 1 : state.cellCount; }

bool startsCall(const inspect::RunState& state, size_t depth) {
  return state.activationOf(depth).frames.first == depth;
}

// No two calls of assembly need have the same rows, so each would have to be read at every step. Of a recursion that
// overflows the stack, those in the middle have just their headings.
bool isAbridged(const inspect::RunState& state, size_t depth) {
  constexpr size_t kWholeAtEachEnd = 1000;
  return state.activationOf(depth).isAssembly && depth >= kWholeAtEachEnd &&
         depth + kWholeAtEachEnd < state.frames().size();
}

/// Sections with the same key have the same rows. Those of an argument depend on how far its callee has got.
using ShapeKey = std::array<uint32_t, 6>;

ShapeKey keyAt(const inspect::Debugger& debugger, size_t depth) {
  const inspect::RunState& state = debugger.state();
  const inspect::Frame& frame = state.frames()[depth];
  if (depth == 0 || frame.call + 1 == state.activations().size()) return {UINT32_MAX, static_cast<uint32_t>(depth)};
  if (isAbridged(state, depth)) return {UINT32_MAX, 0, 0, 1};
  if (state.activationOf(depth).isAssembly)
    return {UINT32_MAX, 0, static_cast<uint32_t>(debugger.entriesOf(frame.call).size())};
  if (frame.isInterpreted()) return {indexOf(frame.function), 1, frame.statement, startsCall(state, depth)};
  const inspect::Activation& callee = state.activations()[frame.call + 1];
  return {indexOf(frame.function),
          0,
          state.activationOf(depth).code.instruction,
          callee.isInterpreted(),
          indexOf(callee.code.function),
          callee.code.instruction};
}

}  // namespace

StackSection::StackSection(const inspect::Debugger& debugger, size_t depth) {
  const inspect::RunState& state = debugger.state();
  if (isAbridged(state, depth)) return;
  if (startsCall(state, depth)) static_cast<StackFrame&>(*this) = debugger.stackFrameOf(state.frames()[depth].call);
  if (state.frames()[depth].isInterpreted()) values = inspect::interpretersValuesIn(state, depth);
  // A call's stack arguments are in its caller's section, except for the outermost call, whose caller is not drawn.
  if (depth > 0) incoming.clear();
}

StackRows::Shape StackRows::shapeAt(size_t depth) const {
  const StackSection section(debugger_, depth);
  Shape shape = {std::vector<uint32_t>(section.slots.size() + section.incoming.size()),
                 static_cast<uint32_t>(section.values.size())};
  for (uint32_t index = 0; index < shape.slots.size(); ++index) shape.slots[index] = rowCountOf(section.slotAt(index));
  return shape;
}

StackRows::StackRows(const inspect::Debugger& debugger) : debugger_(debugger) {
  const inspect::RunState& state = debugger.state();
  std::map<ShapeKey, uint32_t> shapeNumbers;
  sections_.reserve(state.activations().size());
  for (uint32_t depth = 0; depth < state.frames().size(); ++depth) {
    if (state.frames()[depth].is == inspect::Frame::Is::Inlined) continue;
    const auto [known, isNew] = shapeNumbers.try_emplace(keyAt(debugger, depth), shapes_.size());
    if (isNew) shapes_.push_back(shapeAt(depth));
    const Shape& shape = shapes_[known->second];
    sections_.push_back({size_, depth, known->second});
    size_ = std::accumulate(shape.slots.begin(), shape.slots.end(), size_ + 1 + shape.values);
  }
}

StackRows::Row StackRows::operator[](uint64_t row) const {
  const auto startsBefore = [row](const Section& each) { return each.heading <= row; };
  const auto section = static_cast<size_t>(std::partition_point(sections_.begin(), sections_.end(), startsBefore) -
                                           sections_.begin() - 1);
  if (row == headingOf(section)) return {.section = section, .isHeading = true};

  // Slots and cells are numbered from the lowest address, which is the section's last row.
  const Shape& shape = shapes_[sections_[section].shape];
  auto cell = static_cast<uint32_t>(endOf(section) - 1 - row);
  if (cell < shape.values) return {.section = section, .value = shape.values - 1 - cell};
  cell -= shape.values;
  uint32_t slot = 0;
  for (; cell >= shape.slots[slot]; ++slot) cell -= shape.slots[slot];
  return {.section = section, .slot = slot, .cell = cell};
}

std::optional<uint64_t> StackRows::rowHolding(uint64_t address) const {
  const auto reaches = [&](const Section& each) {
    return each.depth == 0 || address < debugger_.state().activationOf(each.depth).returnSlot + sizeof address;
  };
  const auto number =
      static_cast<size_t>(std::partition_point(sections_.begin(), sections_.end(), reaches) - sections_.begin() - 1);
  const StackSection section(debugger_, depthOf(number));
  uint64_t lowestRow = endOf(number) - 1 - section.values.size();
  for (uint32_t index = 0; index < section.slots.size() + section.incoming.size(); ++index) {
    const inspect::SlotState& state = section.slotAt(index);
    const uint64_t cell = (address - state.address) / bytesOf(state, 0).size;
    if (cell < rowCountOf(state)) return lowestRow - cell;
    lowestRow -= rowCountOf(state);
  }
  return std::nullopt;
}

guest::MemoryRange bytesOf(const inspect::SlotState& state, uint32_t cell) {
  if (state.entry) return state.entry->bytes;
  const uint64_t size = isPadding(state) ? state.slot->size : sizeOf(state.cellType);
  return {state.address + cell * size, size};
}

}  // namespace spillway::web
