#include "core/inspect/run/roots.h"

#include <algorithm>
#include <map>

#include "core/program/live_variables.h"

namespace spillway::inspect {
namespace {

constexpr uint32_t kReferenceSize = sizeOf(Type::Object);

const Safepoint* safepointAt(const Compilation& compilation, CodePlace place) {
  const object::Function& code = compilation.function(place.function);
  const std::vector<Safepoint>& safepoints = compilation.recordOf(place.function).table.safepoints;
  const uint32_t offset = code.instructionOffsets[place.instruction];
  const auto next = std::partition_point(safepoints.begin(), safepoints.end(),
                                         [offset](const Safepoint& each) { return each.returnOffset <= offset; });
  if (next == safepoints.end() || code.instructionAt(next->returnOffset - 1) != place.instruction) return nullptr;
  return &*next;
}

class CompiledRoots {
 public:
  CompiledRoots(const RunState& state, size_t call)
      : state_(state), call_(call), activation_(state.activations()[call]), table_(*activation_.table) {}

  std::vector<Root> namedBy(const Safepoint& safepoint) {
    for (const Reg reg : safepoint.references.registers) add(reg);
    std::map<int64_t, object::SlotId> slotsByOffset;
    for (const object::SlotId slot : table_.slots.ids()) slotsByOffset[table_.slots[slot].offset] = slot;
    const SafepointTable& safepoints = state_.compilation().recordOf(activation_.code.function).table;
    for (const uint32_t offset : safepoints.referenceSlotsOf(safepoint)) add(slotsByOffset.at(offset));
    return std::move(roots_);
  }

  std::vector<Root> ofLiveVariables() {
    for (const Reg reg : RegisterSet::range(Reg::Rax, Reg::R15)) {
      if (isReference(holdingOf(state_, call_, reg).type)) add(reg);
    }
    for (const object::SlotId slot : table_.slots.ids()) {
      if (isReference(holdingOf(state_, call_, slot).type)) add(slot);
    }
    std::vector<std::vector<VariableId>> live;
    for (size_t depth = activation_.frames.first; depth < activation_.frames.end(); ++depth)
      live.push_back(program::liveBefore(state_.functionOf(depth), state_.frames()[depth].statement));
    const auto isLive = [&](const Owner& owner) {
      const std::vector<VariableId>& own = live[owner.depth - activation_.frames.first];
      return std::binary_search(own.begin(), own.end(), owner.variable);
    };
    std::erase_if(roots_,
                  [&](const Root& root) { return std::none_of(root.owners.begin(), root.owners.end(), isLive); });
    return std::move(roots_);
  }

 private:
  void add(Reg reg) {
    if (const auto place = state_.storageOf(reg, kReferenceSize, call_)) add(*place, holdingOf(state_, call_, reg));
  }

  void add(object::SlotId slot) {
    const uint64_t address = state_.addressOf(table_.slots[slot].offset, call_);
    add({.is = Storage::Is::Stack, .address = address, .size = kReferenceSize}, holdingOf(state_, call_, slot));
  }

  void add(const Storage& place, Holding holding) {
    const uint64_t target = state_.read(place, Type::Object).value_or(WideBits{})[0];
    if (target != 0) roots_.push_back({place, std::move(holding.owners), activation_.frames.first, target});
  }

  const RunState& state_;
  size_t call_;
  const Activation& activation_;
  const object::Locations& table_;
  std::vector<Root> roots_;
};

std::vector<Root> interpretersRoots(const RunState& state, Slice frames) {
  std::vector<Root> roots;
  for (size_t depth = frames.end(); depth-- > frames.first;) {
    for (const InterpretedValue& held : interpretersValuesIn(state, depth)) {
      if (!isReference(held.value.type) || held.value.bits[0] == 0) continue;
      Root& root = roots.emplace_back(Root{{Storage::Is::Interpreter}, {}, depth, held.value.bits[0], held.part});
      if (held.variable != kNo<VariableId>) root.owners = {ownerAt(state, depth, held.variable)};
    }
  }
  return roots;
}

}  // namespace

std::vector<Root> rootsOf(const RunState& state, size_t call) {
  const Activation& activation = state.activations()[call];
  if (activation.isInterpreted()) return interpretersRoots(state, activation.frames);
  if (activation.isAssembly) return {};
  const Safepoint* safepoint = safepointAt(state.compilation(), activation.code);
  if (safepoint != nullptr) return CompiledRoots(state, call).namedBy(*safepoint);
  return CompiledRoots(state, call).ofLiveVariables();
}

}  // namespace spillway::inspect
