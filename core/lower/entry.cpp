// The callee's end of a call: its entry and its returns.

#include <algorithm>
#include <utility>
#include <vector>

#include "core/amd64/argument_list.h"
#include "core/amd64/convention.h"
#include "core/base/bits.h"
#include "core/lower/passing.h"

namespace spillway::lower {
namespace {

using namespace lir;

Location arrivalOf(Selector& s, ValueId parameter, const ValuePlace& place) {
  if (!place.onStack()) return place.reg;
  Slot slot = {
      .role = SlotRole::Argument, .stackOffset = place.stackOffset, .variable = s.ssa.origins[parameter].variable};
  if (place.isByAddress) {
    slot.passed = Passed::Address;
  } else if (place.isAggregate) {
    slot.passed = Passed::Bytes;
    slot.count = roundUp(place.size, 8U) / 8;
  } else {
    slot.kind = kindOf(place.type);
  }
  return s.lir.slots.add(slot);
}

/// Whether it may be the interpreter that returns from the function.
bool mayResumeInInterpreter(const Function& function) {
  const auto resumes = [](const lir::Safepoint& each) {
    return each.kind == SafepointKind::Guard || each.kind == SafepointKind::Deopt;
  };
  const auto catches = [](const FrameRecord& frame) { return frame.catches != Type::None; };
  return std::any_of(function.safepoints.begin(), function.safepoints.end(), resumes) ||
         std::any_of(function.stateFrames.begin(), function.stateFrames.end(), catches);
}

bool hasHome(const Selector& s) { return amd64::conventionOf(s.options.abi).homeSize > 0; }

void keepResultAddress(Selector& s) {
  s.lir.keptResultAddress =
      s.lir.slots.add({.role = hasHome(s) ? SlotRole::Home : SlotRole::Received, .passed = Passed::Address});
  s.add(Mnemonic::Mov, {inSlot(s.lir.keptResultAddress, 8), use(s.resultAddress(), 8)});
}

// Even a `va_start` that only the interpreter runs needs the registers as they arrived.
void addSaveArea(Selector& s, const program::Function& source) {
  const auto startsList = [](const program::Statement& statement) { return statement.op == Op::VaStart; };
  if (!source.isVariadic || std::none_of(source.statements.begin(), source.statements.end(), startsList)) return;
  const uint32_t bytes = hasHome(s) ? amd64::conventionOf(s.options.abi).homeSize : amd64::argument_list::kEndOfVectors;
  s.lir.saveArea = s.lir.slots.add({.role = hasHome(s) ? SlotRole::Home : SlotRole::Received, .count = bytes / 8});
}

/// The registers in which an aggregate arrives, or its address, are those that its own Parameter has asked for.
void defineAggregate(Selector& s, size_t index, std::vector<Spec>& definitions) {
  const ValuePlace& place = s.lir.call.arguments[index];
  const std::vector<VReg>& arrivals = s.arrivals[s.ssa.parameters[index]];
  for (size_t i = 0; i < arrivals.size(); ++i)
    definitions.push_back(defFixed(arrivals[i], place.isByAddress ? s.lir.parameters[index] : place.pieces()[i].reg));
}

}  // namespace

void layOutOwnCall(Selector& s) {
  const program::Function& source = s.program.functions[s.ssa.id];
  s.lir.call = layOutCall(s, source.prototype());
  for (size_t i = 0; i < s.ssa.parameters.size(); ++i)
    s.lir.parameters.push_back(arrivalOf(s, s.ssa.parameters[i], s.lir.call.arguments[i]));
  addSaveArea(s, source);
}

void lowerEntry(Selector& s) {
  const CallLayout& layout = s.lir.call;
  std::vector<Spec> definitions;
  std::vector<std::pair<ValueId, VReg>> addresses;
  if (layout.result.isByAddress) definitions.push_back(defFixed(s.resultAddress(), layout.resultAddress));
  for (size_t i = 0; i < layout.arguments.size(); ++i) {
    const ValueId parameter = s.ssa.parameters[i];
    const ValuePlace& place = layout.arguments[i];
    if (place.isAggregate) defineAggregate(s, i, definitions);
    if (place.isAggregate || !s.isWanted(parameter)) continue;
    const VReg arriving = place.isByAddress ? temporaryForAddressOf(s, parameter) : Selector::resultOf(parameter);
    definitions.push_back(defFixed(arriving, s.lir.parameters[i]));
    if (place.isByAddress) addresses.emplace_back(parameter, arriving);
  }
  s.setOrigin({s.ssa.line});
  s.add(Opcode::Entry, definitions).memory.slot = s.lir.saveArea;

  if (layout.result.isByAddress && mayResumeInInterpreter(s.lir)) keepResultAddress(s);
  for (const auto& [parameter, address] : addresses)
    loadVector(s, parameter, inObject(address, sizeOf(s.ssa.typeOf(parameter)), 0));
}

void lowerParameter(Selector& s, ValueId value) {
  const uint32_t index = s.ssa.values[value].detail;
  const ValuePlace& place = s.lir.call.arguments[index];
  if (!place.isAggregate || place.size == 0) return;
  const Spec own = s.pointedAtBy(s.ssa.operand(value, 0), 8);
  std::vector<VReg>& arrivals = s.arrivals[value];
  if (place.isByAddress)
    return copyMemory(s, own, inObject(arrivals.emplace_back(s.temporary(Kind::Qword)), 8, 0), place.size);
  if (place.onStack()) return copyMemory(s, own, inSlot(s.lir.parameters[index].slot(), 8), place.size);
  for (const AggregatePiece& piece : place.pieces())
    storePiece(s, own, piece, arrivals.emplace_back(temporaryFor(s, piece)));
}

void lowerReturn(Selector& s, ValueId value) {
  const ValuePlace& place = s.lir.call.result;
  std::vector<Spec> results;
  if (place.isAggregate) {
    const Spec bytes = s.pointedAtBy(s.ssa.operand(value, 0), 8);
    if (place.isByAddress) copyMemory(s, inObject(s.resultAddress(), 8, 0), bytes, place.size);
    for (const AggregatePiece& piece : place.pieces())
      results.push_back(useFixed(loadPiece(s, bytes, piece), piece.reg));
  } else if (place.isByAddress) {
    s.store(inObject(s.resultAddress(), sizeOf(place.type), 0), s.ssa.operand(value, 0));
  } else if (place.type != Type::None) {
    results.push_back(useFixed(s.movable(s.ssa.operand(value, 0)), place.reg));
  }
  if (place.isByAddress) results.push_back(useFixed(s.resultAddress(), place.reg));
  s.add(Opcode::Return, results);
}

}  // namespace spillway::lower
