#include "core/inspect/run/owners.h"

#include <algorithm>

#include "core/amd64/convention.h"
#include "core/convention/checker.h"

namespace spillway::inspect {
namespace {

Holding holdingFrom(const std::optional<object::Contents>& contents, const RunState& state, size_t call) {
  if (!contents) return {};
  Holding holding = {contents->isReference ? Type::Object : numericTypeOf(contents->kind)};
  for (const LocalId local : contents->locals) {
    if (const std::optional<Owner> owner = ownerOf(state, call, local)) holding.owners.push_back(*owner);
  }
  if (!holding.owners.empty()) holding.type = holding.owners.front().declared->type;
  if (contents->addressOf == kNo<LocalId>) return holding;
  if (std::optional<Owner> pointee = ownerOf(state, call, contents->addressOf)) {
    pointee->isAddress = true;
    holding.owners.push_back(*pointee);
  }
  return holding;
}

bool isLeftByCall(const convention::Leftover& leftover) {
  return leftover.bits[0] == ~uint64_t{0} && leftover.origin.rule == Rule::CallerSaved;
}

}  // namespace

Owner ownerAt(const RunState& state, size_t depth, VariableId variable) {
  return {state.frames()[depth].function, variable, &state.functionOf(depth).variables[variable], depth};
}

std::optional<Owner> ownerOf(const RunState& state, size_t call, LocalId local) {
  const Activation& activation = state.activations()[call];
  const uint32_t number = indexOf(activation.table->frameOf(local));
  for (size_t depth = activation.frames.first; depth < activation.frames.end(); ++depth) {
    if (state.frames()[depth].number != number) continue;
    const Owner owner = ownerAt(state, depth, activation.table->variableOf(local));
    return owner.declared->isShown() ? std::optional(owner) : std::nullopt;
  }
  return std::nullopt;
}

Holding holdingOf(const RunState& state, size_t call, Reg reg) {
  const Activation& activation = state.activations()[call];
  return holdingFrom(activation.table->contentsOf(reg, activation.moment), state, call);
}

Holding holdingOf(const RunState& state, size_t call, object::SlotId slot) {
  const Activation& activation = state.activations()[call];
  return holdingFrom(activation.table->contentsOf(slot, activation.moment), state, call);
}

// To use such a register, a function has to save it. The interpreter leaves registers alone.
std::optional<size_t> callerThatUses(const RunState& state, Reg reg, size_t call) {
  while (call-- > 0) {
    if (state.activations()[call].saved.contains(reg)) return call;
    if (state.hasDisplaced(reg, call)) break;
  }
  return std::nullopt;
}

std::vector<Reg> registersReadAt(const RunState& state) {
  const stepper::Code& code = state.machine().memory().code();
  const uint64_t rip = state.machine().registers().rip;
  if (state.activations().empty() || !state.activations().back().isAssembly) return {};
  const auto decoded = decode::decodeFirst(code.bytes().subspan(static_cast<size_t>(rip - code.range().address)));
  if (!decoded) return {};
  const convention::Effects effects = convention::effectsOf(*decoded, rip);
  RegisterSet read = effects.mentioned - effects.written;
  for (const convention::Part input : effects.inputs) read.add(input.reg);
  for (const convention::MemoryOperand& operand : effects.memory)
    read = read | (RegisterSet{operand.base.reg, operand.index.reg} & effects.mentioned);
  std::vector<Reg> registers;
  for (const Reg reg : read) registers.push_back(reg);
  return registers;
}

std::vector<RegisterState> registersIn(const RunState& state) {
  const Options& options = state.compilation().options();
  const RegisterSet calleeSaved = amd64::conventionOf(options.abi).calleeSaved;
  const convention::Checker* checker = convention::checkerOf(state.machine());
  std::vector<RegisterState> registers;
  for (const Reg reg : registersAt(state.compilation().image()->cpu)) {
    RegisterState& each = registers.emplace_back(RegisterState{{}, reg, state.machine().registers().whole(reg)});
    if (checker != nullptr) each.isLeftover = isLeftByCall(checker->leftovers().in({reg, sizeof(uint64_t)}));
    if (state.activations().empty()) continue;
    const size_t innermost = state.activations().size() - 1;
    const Activation& present = state.activations()[innermost];
    each.isCallers = calleeSaved.contains(reg) && !present.saved.contains(reg) && !state.hasDisplaced(reg, innermost);
    const std::optional<size_t> user = each.isCallers ? callerThatUses(state, reg, innermost) : innermost;
    if (user && !state.activations()[*user].isInterpreted()) static_cast<Holding&>(each) = holdingOf(state, *user, reg);
  }
  return registers;
}

}  // namespace spillway::inspect
