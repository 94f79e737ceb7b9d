#include "core/emit/frame_layout.h"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "core/amd64/convention.h"
#include "core/base/bits.h"

namespace spillway::emit {
namespace {

using lir::Slot;
using lir::SlotId;

constexpr int32_t kWord = 8;

void addSavedRegisters(lir::Function& function, RegisterSet saved, FrameLayout& layout) {
  const auto slotFor = [&](Reg reg, Kind kind) {
    return function.slots.add({.role = SlotRole::SavedRegister, .kind = kind, .saved = reg});
  };
  if (layout.usesFramePointer) layout.pushed.push_back(slotFor(Reg::Rbp, Kind::Qword));
  for (const Reg reg : saved) {
    if (classOf(reg) == RegisterClass::General) {
      layout.pushed.push_back(slotFor(reg, Kind::Qword));
    } else {
      layout.savedVectors.push_back(slotFor(reg, Kind::V128Qword));
    }
  }
}

/// From the top down: pushes where they land, variables as the source has them, and spills last, since they are used
/// the most and short displacements reach them there. Spills go from large to small, which leaves no gaps.
std::vector<SlotId> placementOrder(const lir::Function& function) {
  const auto rank = [&](SlotId id) {
    const Slot& slot = function.slots[id];
    const bool isSpill = slot.role == SlotRole::Spill;
    return std::tuple(isSpill, isSpill ? -sizeOf(slot.kind) : 0, slot.role);
  };
  std::vector<SlotId> order;
  for (const SlotId id : function.slots.ids()) order.push_back(id);
  std::stable_sort(order.begin(), order.end(), [&](SlotId a, SlotId b) { return rank(a) < rank(b); });
  return order;
}

// Nothing in an empty array can be reached, so any address will do for it.
StackSlot placeArray(const Slot& slot, FrameMap& map) {
  const int64_t words = roundUp<int64_t>(slot.size(), kWord) / kWord;
  const int64_t alignment =
      slot.role == SlotRole::ArrayRecord ? kWord : std::min<int64_t>(slot.alignment, kStackAlignment);
  return map.allocateStackSlots(words, alignment).value_or(StackSlot::outgoing(0));
}

StackSlot place(const Slot& slot, bool isFramePointer, FrameMap& map) {
  switch (slot.role) {
    case SlotRole::Argument:
    case SlotRole::Home:
      return StackSlot::incoming(slot.stackOffset);
    case SlotRole::Outgoing:
      return StackSlot::outgoing(slot.stackOffset);
    case SlotRole::Received:
      return *map.allocateStackSlots(slot.count);
    case SlotRole::StackArray:
    case SlotRole::AlignedArray:
    case SlotRole::ArrayRecord:
      return placeArray(slot, map);
    default:
      return isFramePointer ? map.allocateRbpSlot() : map.allocateSpillSlot(slot.kind);
  }
}

/// Puts what goes by address above the stack arguments, and gives the size of both. They go from small to
/// large, so that a vector of 16 bytes can have the gap that a larger one's alignment would leave.
int64_t placePointedSlots(lir::Function& function) {
  std::vector<Slot*> pointed;
  for (Slot& slot : function.slots) {
    if (slot.isPointedAt()) pointed.push_back(&slot);
  }
  std::stable_sort(pointed.begin(), pointed.end(), [](const Slot* a, const Slot* b) { return a->size() < b->size(); });
  int64_t end = function.outgoingSize;
  for (Slot* slot : pointed) {
    end = roundUp<int64_t>(end, slot->alignment);
    slot->stackOffset = static_cast<uint32_t>(end);
    end += static_cast<int64_t>(slot->size());
  }
  return end;
}

bool replacesArguments(const lir::Function& function, const amd64::Convention& convention) {
  return std::any_of(function.tailCalls.begin(), function.tailCalls.end(),
                     [&](const lir::TailCall& tail) { return tail.layout.argumentsSize > convention.homeSize; });
}

/// The slots of the caller's frame that the function reads or writes.
std::vector<SlotId> usedCallersSlots(const lir::Function& function) {
  std::vector<SlotId> used;
  for (const SlotId id : function.slots.ids()) {
    if (function.slots[id].role == SlotRole::Home || function.slots[id].passed == Passed::Bytes) used.push_back(id);
  }
  for (const lir::Operand& parameter : function.operandsOf(function.entry())) {
    if (parameter.fixed.isSlot()) used.push_back(parameter.fixed.slot());
  }
  return used;
}

}  // namespace

// rbp points at its own saved copy, just below the return address.
amd64::Address FrameLayout::addressOf(int32_t offset) const {
  if (!usesFramePointer || movesWithRsp(offset)) return {.base = Reg::Rsp, .displacement = offset};
  return {.base = Reg::Rbp, .displacement = offset - (static_cast<int32_t>(totalSize) - 2 * kWord)};
}

Result<FrameLayout> layOutFrame(lir::Function& function, RegisterSet written, const Options& options) {
  const amd64::Convention& convention = amd64::conventionOf(options.abi);
  FrameLayout layout = {.map = FrameMap({.minimumOutgoingSize = function.makesCalls ? convention.homeSize : 0,
                                         .maximumFrameSize = options.maxFrame}),
                        .usesFramePointer = options.framePointer || function.movesRsp(),
                        .growsStack = function.growsStack,
                        .stackAlignment = function.stackAlignment};
  FrameMap& map = layout.map;
  addSavedRegisters(function, written & convention.calleeSaved, layout);
  map.reserveOutgoing(placePointedSlots(function));
  IdMap<SlotId, StackSlot> places(function.slots.size());
  for (const SlotId id : placementOrder(function)) {
    places[id] = place(function.slots[id], layout.usesFramePointer && id == layout.pushed.front(), map);
  }

  layout.isAllocated = map.needsAllocating() || function.makesCalls;
  if (const std::optional<Failure> refusal = map.finish()) {
    return layout.isAllocated ? *refusal
                              : Failure{fmt::format("{}, before that is left out for being empty", refusal->message)};
  }
  if (!layout.isAllocated) map.omit();
  layout.frameSize = static_cast<uint32_t>(map.frameSize());
  layout.totalSize = static_cast<uint32_t>(map.totalFrameSize());
  layout.outgoingSize = static_cast<uint32_t>(map.outgoingSize());
  // The map learns that the caller's frame is accessed by being asked for an offset in it, so only used ones go first.
  for (const SlotId id : usedCallersSlots(function)) map.offsetOf(places[id]);
  layout.accessesCallerFrame = map.accessesCallerFrame() || replacesArguments(function, convention);
  for (const StackSlot& slot : places) layout.offsets.add(static_cast<int32_t>(map.offsetOf(slot)));
  return layout;
}

}  // namespace spillway::emit
