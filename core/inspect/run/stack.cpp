#include "core/inspect/run/stack.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/convention/checker.h"
#include "core/inspect/run/roots.h"

namespace spillway::inspect {
namespace {

/// Padding may have any size, and is shown in the largest cells that tile it.
Type cellTypeOf(const SlotReport& slot) {
  if (slot.kind) return laneTypeOf(numericTypeOf(*slot.kind));
  return integerOfSize(std::min(1U << std::countr_zero(slot.size), 8U));
}

SlotState emptyStateOf(const SlotReport& slot, const RunState& state, size_t call) {
  SlotState each = {.slot = &slot, .address = state.addressOf(slot.offset, call), .cellType = cellTypeOf(slot)};
  each.isAllocated = each.address >= state.machine().registers()[Reg::Rsp];
  // An argument may not fill its word.
  const uint32_t used =
      slot.role == SlotRole::Argument && slot.passed != Passed::Bytes ? sizeOf(*slot.kind) : slot.size;
  each.cellCount = used / sizeOf(each.cellType);
  return each;
}

/// Finds what is in the slots of one compiled call.
class StackFrameReader {
 public:
  StackFrameReader(const RunState& state, size_t call, const FrameReport& layout)
      : state_(state),
        call_(call),
        activation_(state.activations()[call]),
        table_(*activation_.table),
        layout_(layout) {}

  StackFrame read() {
    for (const SlotReport& slot : layout_.slots) frame_.slots.push_back(emptyStateOf(slot, state_, call_));
    for (const SlotReport& slot : layout_.incoming) frame_.incoming.push_back(emptyStateOf(slot, state_, call_));
    for (const object::SlotId slot : table_.slots.ids()) fill(slot);
    for (const object::OutgoingArgument& argument : table_.arguments) {
      const uint32_t instruction = activation_.code.instruction;
      if (argument.store < instruction && instruction <= argument.call) fill(argument);
    }
    markRootsOf(call_);
    if (isWaiting()) markRootsOf(call_ + 1);
    return std::move(frame_);
  }

 private:
  bool isWaiting() const { return call_ + 1 < state_.activations().size(); }

  SlotState* stateAt(int64_t offset) {
    if (const std::optional<uint32_t> index = findSlot(layout_.slots, offset)) return &frame_.slots[*index];
    const std::optional<uint32_t> index = findSlot(layout_.incoming, offset);
    return index ? &frame_.incoming[*index] : nullptr;
  }

  void fill(object::SlotId id) {
    const object::Slot& slot = table_.slots[id];
    SlotState* each = stateAt(slot.offset);
    if (each == nullptr || slot.role == SlotRole::Outgoing || slot.passed == Passed::Bytes) return;
    if (slot.role == SlotRole::SavedRegister) return fillSaved(*each, slot.saved);
    Holding& holding = *each;
    holding = holdingOf(state_, call_, id);
    const bool isVariables = slot.role == SlotRole::Local || slot.role == SlotRole::StackArray;
    if (isVariables && holding.owners.empty()) nameAfter(slot, holding);
  }

  void nameAfter(const object::Slot& slot, Holding& holding) const {
    std::optional<Owner> owner = ownerOf(state_, call_, slot.local);
    if (!owner) return;
    owner->presence = table_.whereIs(slot.local, activation_.moment).presence;
    // Its value is elsewhere, on its way here.
    if (owner->isHeld() && slot.role == SlotRole::Local) return;
    holding = {owner->isHeld() ? owner->declared->type : Type::None, {*owner}};
  }

  void fillSaved(SlotState& each, Reg reg) {
    const std::optional<size_t> caller = callerThatUses(state_, reg, call_);
    if (!activation_.saved.contains(reg) || !caller) return;
    static_cast<Holding&>(each) = holdingOf(state_, *caller, reg);
    if (isReference(each.type)) markRootsOf(*caller);
  }

  void fill(const object::OutgoingArgument& argument) {
    SlotState* each = stateAt(table_.slots[argument.slot].offset);
    if (each == nullptr || argument.passed == Passed::Result || argument.callee == kNo<FunctionId>) return;
    const program::Function& callee = state_.program().functions[argument.callee];
    if (callee.isUntyped()) return;
    const VariableId parameter = callee.ownParameters()[argument.parameter].variable;
    Owner owner = {argument.callee, parameter, &callee.variables[parameter], activation_.frames.end() - 1U};
    owner.isAddress = argument.passed == Passed::Address;
    owner.isArgument = true;
    if (isWaiting() && argument.passed == Passed::Value && !calleeHasAt(each->address, argument.callee, parameter))
      owner.presence = Presence::Gone;
    each->owners = {owner};
    if (!owner.isHeld()) return;
    each->type = owner.isAddress ? Type::I64 : owner.declared->type;
    each->cellType = isReference(each->type) ? Type::I64 : laneTypeOf(each->type);
    each->cellCount = std::min<uint32_t>(laneCountOf(each->type), each->slot->size / sizeOf(each->cellType));
  }

  /// Once it runs, the slot is the callee's to change, and to keep up to date.
  bool calleeHasAt(uint64_t address, FunctionId callee, VariableId parameter) const {
    const uint32_t depth = state_.activations()[call_ + 1].frames.first;
    // After a tail call, another function stands in its place.
    if (state_.frames()[depth].function != callee) return false;
    if (state_.compilation().isAssembly(callee)) return !isLastWrittenByAssembly(address);
    for (const VariableState& variable : variablesIn(state_, depth)) {
      for (const Storage& location : variable.locations) {
        if (variable.variable == parameter && location.address == address) return true;
      }
    }
    return false;
  }

  bool isLastWrittenByAssembly(uint64_t address) const {
    const guest::Image& image = *state_.compilation().image();
    const convention::Mark mark = convention::checkerOf(state_.machine())->stack().at(address);
    const CodeRecord* writer = image.recordAt(convention::addressOf(mark.writer, image.layout));
    return writer != nullptr && writer->isAssembly;
  }

  void markRootsOf(size_t call) {
    for (const Root& root : rootsOf(state_, call)) {
      for (std::vector<SlotState>* part : {&frame_.slots, &frame_.incoming}) {
        const auto found = std::partition_point(
            part->begin(), part->end(), [&](const SlotState& each) { return each.address < root.place.address; });
        if (found != part->end() && found->address == root.place.address) found->isRoot = true;
      }
    }
  }

  const RunState& state_;
  size_t call_;
  const Activation& activation_;
  const object::Locations& table_;
  const FrameReport& layout_;
  StackFrame frame_;
};

}  // namespace

StackFrame stackFrameOf(const RunState& state, size_t call, const FrameReport& layout) {
  if (state.activations()[call].isInterpreted()) return {{emptyStateOf(layout.slots.back(), state, call)}};
  return StackFrameReader(state, call, layout).read();
}

StackFrame stackFrameOf(const RunState& state, std::span<const StackEntry> entries) {
  StackFrame frame;
  for (const StackEntry& entry : entries) {
    const bool isAllocated = entry.bytes.address >= state.machine().registers()[Reg::Rsp];
    frame.slots.push_back({.entry = entry,
                           .address = entry.bytes.address,
                           .isAllocated = isAllocated || entry.zone == StackEntry::Zone::Red});
  }
  return frame;
}

SlotRole SlotState::role() const {
  using enum StackEntry::Is;
  if (!entry) return slot->role;
  if (entry->zone == StackEntry::Zone::Shadow) return SlotRole::Home;
  if (entry->is == ReturnAddress) return SlotRole::ReturnAddress;
  if (entry->is == SavedRegister) return SlotRole::SavedRegister;
  if (entry->is == Canary) return SlotRole::Lock;
  if (entry->is == Value || entry->is == EntryValue) return SlotRole::Local;
  return entry->hasValue() ? SlotRole::Argument : SlotRole::Padding;
}

Cell cellOf(const RunState& state, const SlotState& slot, uint32_t index) {
  const stepper::Memory& memory = state.machine().memory();
  Cell cell = {.size = sizeOf(slot.cellType)};
  const uint64_t address = slot.address + uint64_t{index} * cell.size;
  std::array<uint8_t, sizeof cell.bits> bytes{};
  // A frame that has overflowed the stack lies partly outside memory.
  if (!memory.read(address, std::span(bytes).first(cell.size))) return cell;
  cell.bits = bitCast<uint64_t>(bytes);
  for (unsigned i = 0; i < cell.size; ++i) cell.written |= memory.wasWritten(address + i) ? 1U << i : 0;
  return cell;
}

WideBits bitsOf(const RunState& state, const SlotState& slot) {
  const size_t count = std::min<size_t>(slot.cellCount, sizeof(WideBits) / sizeOf(slot.cellType));
  return fromLanes(slot.cellType, count, [&](size_t i) { return cellOf(state, slot, static_cast<uint32_t>(i)).bits; });
}

}  // namespace spillway::inspect
