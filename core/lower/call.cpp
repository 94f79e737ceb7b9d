// Calls, and the callee's end of them: its entry and its returns.

#include <algorithm>
#include <array>
#include <vector>

#include "core/lower/selector.h"

namespace spillway::lower {
namespace {

using namespace lir;

CallLayout layOut(const Selector& s, std::span<const ValueId> arguments, Type result) {
  std::vector<Type> types;
  for (const ValueId value : arguments) types.push_back(s.ssa.typeOf(value));
  return amd64::layOutCall(amd64::conventionOf(s.options.abi), types, result);
}

void loadVector(Selector& s, ValueId value, const Spec& memory) {
  s.add(*s.vectorOrMaskMove(s.ssa.typeOf(value)), {def(Selector::resultOf(value), memory.size), memory});
}

VReg temporaryForAddressOf(Selector& s, ValueId value) {
  return s.lir.vregs.add({.pointee = s.ssa.origins[value].variable});
}

Location arrivalOf(Selector& s, ValueId parameter, const ValuePlace& place) {
  if (!place.onStack()) return place.reg;
  return s.lir.slots.add({.role = SlotRole::Argument,
                          .kind = place.isByAddress ? Kind::Qword : kindOf(place.type),
                          .stackOffset = place.stackOffset,
                          .variable = s.ssa.origins[parameter].variable,
                          .passed = place.isByAddress ? Passed::Address : Passed::Value});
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

/// Adds the instructions for one call, with those that make its arguments ready and fetch its result.
class CallRule {
 public:
  CallRule(Selector& selector, ValueId call)
      : s_(selector), call_(call), layout_(layOut(s_, s_.ssa.inputsOf(call), s_.ssa.typeOf(call))) {}

  void lower() {
    const ValuePlace& result = layout_.result;
    const bool isWanted = s_.isWanted(call_);
    if (isWanted && !result.isByAddress) specs_.push_back(defFixed(Selector::resultOf(call_), result.reg));
    for (size_t i = 0; i < layout_.arguments.size(); ++i) pass(static_cast<uint32_t>(i));
    if (result.isByAddress) passAddressOf(resultSlot(), s_.temporary(Kind::Qword), {.reg = layout_.resultAddress});
    addCall();
    if (isWanted && result.isByAddress) loadVector(s_, call_, inSlot(resultSlot(), sizeOf(result.type)));
  }

 private:
  SlotId resultSlot() { return s_.pointedSlot(Passed::Result, kindOf(layout_.result.type), 0); }

  void pass(uint32_t parameter) {
    const ValueId argument = s_.ssa.operand(call_, parameter);
    const ValuePlace& place = layout_.arguments[parameter];
    const uint8_t size = sizeOf(place.type);
    if (place.isByAddress) {
      // The callee is free to change what it is pointed at, so that cannot be the value's own spill slot.
      const Kind kind = kindOf(place.type);
      const SlotId copy = s_.pointedSlot(Passed::Copy, kind, copyCounts_[static_cast<size_t>(kind)]++);
      s_.store(inSlot(copy, size), argument);
      s_.lir.instructions.back().target = parameter;
      passAddressOf(copy, temporaryForAddressOf(s_, argument), place);
    } else if (place.onStack()) {
      s_.store(inSlot(s_.outgoingSlot(place.stackOffset, size), size), argument);
    } else {
      specs_.push_back(useFixed(s_.movable(argument), place.reg));
    }
    if (place.onStack()) s_.lir.instructions.back().target = parameter;
  }

  void passAddressOf(SlotId slot, VReg address, const ValuePlace& place) {
    s_.add(Mnemonic::Lea, {def(address, 8), inSlot(slot, 8)});
    if (place.onStack()) {
      s_.add(Mnemonic::Mov, {inSlot(s_.outgoingSlot(place.stackOffset, 8), 8), use(address, 8)});
    } else {
      specs_.push_back(useFixed(address, place.reg));
    }
  }

  void addCall() {
    Instruction& call = s_.add(Opcode::Call, specs_);
    call.target = indexOf(s_.ssa.values[call_].callee());
    call.clobbers = amd64::conventionOf(s_.options.abi).callerSaved(s_.options.cpu, s_.lir.usesUpperHalves());
    attachState(s_, call_);
    s_.lir.makesCalls = true;
    s_.lir.outgoingSize = std::max(s_.lir.outgoingSize, layout_.stackSize);
    s_.lir.stackAlignment = std::max(s_.lir.stackAlignment, layout_.alignment);
  }

  Selector& s_;
  ValueId call_;
  CallLayout layout_;
  std::vector<Spec> specs_;
  std::array<uint8_t, kKindCount> copyCounts_{};
};

}  // namespace

void layOutOwnCall(Selector& s) { s.lir.call = layOut(s, s.ssa.parameters, s.ssa.resultType); }

void lowerEntry(Selector& s) {
  const CallLayout& layout = s.lir.call;
  std::vector<Spec> definitions;
  std::vector<std::pair<ValueId, VReg>> addresses;
  if (layout.result.isByAddress) definitions.push_back(defFixed(s.resultAddress(), layout.resultAddress));
  for (size_t i = 0; i < layout.arguments.size(); ++i) {
    const ValueId parameter = s.ssa.parameters[i];
    const ValuePlace& place = layout.arguments[i];
    s.lir.parameters.push_back(arrivalOf(s, parameter, place));
    if (!s.isWanted(parameter)) continue;
    const VReg arriving = place.isByAddress ? temporaryForAddressOf(s, parameter) : Selector::resultOf(parameter);
    definitions.push_back(defFixed(arriving, s.lir.parameters.back()));
    if (place.isByAddress) addresses.emplace_back(parameter, arriving);
  }
  s.setOrigin({s.ssa.line});
  s.add(Opcode::Entry, definitions);

  if (layout.result.isByAddress && mayResumeInInterpreter(s.lir)) {
    const SlotId home = s.lir.slots.add({SlotRole::Home});
    s.add(Mnemonic::Mov, {inSlot(home, 8), use(s.resultAddress(), 8)});
  }
  for (const auto& [parameter, address] : addresses)
    loadVector(s, parameter, inObject(address, sizeOf(s.ssa.typeOf(parameter)), 0));
}

void lowerCall(Selector& s, ValueId value) { CallRule(s, value).lower(); }

void lowerReturn(Selector& s, ValueId value) {
  const ValuePlace& place = s.lir.call.result;
  if (place.type == Type::None) {
    s.add(Opcode::Return);
  } else if (place.isByAddress) {
    s.store(inObject(s.resultAddress(), sizeOf(place.type), 0), s.ssa.operand(value, 0));
    s.add(Opcode::Return, {useFixed(s.resultAddress(), place.reg)});
  } else {
    s.add(Opcode::Return, {useFixed(s.movable(s.ssa.operand(value, 0)), place.reg)});
  }
}

}  // namespace spillway::lower
