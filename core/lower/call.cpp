// The caller's end of a call.

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/amd64/convention.h"
#include "core/base/bits.h"
#include "core/lower/passing.h"

namespace spillway::lower {
namespace {

using namespace lir;

/// Adds the instructions for one call, with those that make its arguments ready and fetch its result.
class CallRule {
 public:
  CallRule(Selector& selector, ValueId call)
      : s_(selector), call_(call), op_(s_.ssa.opOf(call)), layout_(layOutCall(s_, prototype())) {}

  void lowerCall() {
    const ValuePlace& result = layout_.result;
    const bool isWanted = s_.isWanted(call_);
    if (isWanted && !result.isByAddress) specs_.push_back(defFixed(Selector::resultOf(call_), result.reg));
    for (const AggregatePiece& piece : result.pieces()) specs_.push_back(defFixed(temporaryFor(s_, piece), piece.reg));
    passArguments();
    if (result.isByAddress) passAddressOf(roomForResult(), s_.temporary(Kind::Qword), {.reg = layout_.resultAddress});

    const std::optional<Symbol> callee = passCallee();
    Instruction& call = s_.add(op_ == Op::Call ? Opcode::Call : Opcode::CallAt, specs_);
    call.target = op_ == Op::Call ? callee->index() : callee.value_or(Symbol()).bits();
    call.clobbers = clobbers();
    attachState(s_, call_);
    reserve(layout_.stackSize, layout_.alignment);

    if (result.isAggregate) return fetchAggregate();
    if (isWanted && result.isByAddress) loadVector(s_, call_, roomForResult());
  }

  void lowerTail() {
    passArguments();
    if (layout_.result.isByAddress) specs_.push_back(useFixed(s_.resultAddress(), layout_.resultAddress));
    const bool mayLackRoom = layout_.argumentsSize > s_.lir.call.stackSize || layout_.alignment > kStackAlignment;
    const std::optional<Symbol> callee = passCallee();
    s_.add(Opcode::TailCall, specs_).target = static_cast<uint32_t>(s_.lir.tailCalls.size());
    s_.lir.tailCalls.push_back({callee.value_or(Symbol()), layout_, mayLackRoom});
    if (mayLackRoom) return prepareForOrdinaryCall();
    if (layout_.argumentsSize > convention().homeSize) reserve(layout_.argumentsSize, layout_.alignment);
  }

 private:
  const amd64::Convention& convention() const { return amd64::conventionOf(s_.options.abi); }
  RegisterSet clobbers() const { return convention().callerSaved(s_.options.cpu, s_.lir.usesUpperHalves()); }

  Prototype prototype() const {
    const ssa::Instruction& call = s_.ssa.values[call_];
    return op_ == Op::Call ? s_.program.functions[call.callee()].prototype() : s_.program.prototypes[call.prototype()];
  }

  /// A symbol is named by the instruction. Any other address goes in a register that no argument has.
  std::optional<Symbol> passCallee() {
    if (op_ == Op::Call) return s_.ssa.values[call_].callee();
    const ValueId address = s_.ssa.operand(call_, 0);
    if (s_.ssa.opOf(address) == Op::Addr) return Symbol::fromBits(s_.ssa.values[address].detail);
    specs_.push_back(useFixed(s_.movable(address), layout_.tellsVectorCount ? Reg::R11 : Reg::Rax, 8));
    return std::nullopt;
  }

  void passArguments() {
    for (uint32_t parameter = 0; parameter < layout_.arguments.size(); ++parameter) {
      const size_t first = s_.lir.instructions.size();
      pass(s_.ssa.operand(call_, op_ == Op::Call ? parameter : parameter + 1), layout_.arguments[parameter]);
      for (Instruction& each : std::span(s_.lir.instructions).subspan(first)) {
        if (each.writesMemory()) each.target = parameter;
      }
    }
    if (layout_.tellsVectorCount) specs_.push_back(useFixed(s_.constant(Kind::Dword, layout_.vectorCount), Reg::Rax));
  }

  void pass(ValueId argument, const ValuePlace& place) {
    if (place.isByAddress) {
      // The callee is free to change what it is pointed at, so that cannot be the value's own memory.
      const Spec copy = roomForCopy(place);
      put(copy, argument, place);
      passAddressOf(copy, place.isAggregate ? s_.temporary(Kind::Qword) : temporaryForAddressOf(s_, argument), place);
    } else if (place.onStack()) {
      if (place.size > 0) put(outgoing(place.stackOffset, place), argument, place);
    } else if (place.isAggregate) {
      const Spec bytes = s_.pointedAtBy(argument, 8);
      for (const AggregatePiece& piece : place.pieces())
        specs_.push_back(useFixed(loadPiece(s_, bytes, piece), piece.reg));
    } else {
      specs_.push_back(useFixed(s_.movable(argument), place.reg));
      if (place.twin != Reg::None) specs_.push_back(useFixed(s_.movable(argument), place.twin));
    }
  }

  void put(const Spec& memory, ValueId argument, const ValuePlace& place) {
    if (!place.isAggregate) return s_.store(memory, argument);
    copyMemory(s_, memory, s_.pointedAtBy(argument, 8), place.size);
  }

  void passAddressOf(const Spec& memory, VReg address, const ValuePlace& place) {
    s_.add(Mnemonic::Lea, {def(address, 8), resized(memory, 8)});
    if (place.onStack()) {
      s_.add(Mnemonic::Mov, {inSlot(s_.outgoingSlot(place.stackOffset, 8), 8), use(address, 8)});
    } else {
      specs_.push_back(useFixed(address, place.reg));
    }
  }

  Spec outgoing(uint32_t offset, const ValuePlace& place) {
    return inSlot(s_.outgoingSlot(offset, std::max(place.size, 1U)), sizeOf(place.type));
  }

  // A tail call's copies have to move with its other arguments.
  Spec roomForCopy(const ValuePlace& place) {
    if (op_ == Op::Tail) return outgoing(place.copyOffset, place);
    return pointedAt(Passed::Copy, place, copyCounts_[{place.type, wordsFor(place)}]++);
  }

  // A callee may build its result in place while it still reads the destination, so it is given that only if it is new.
  Spec roomForResult() {
    return hasNewDestination() ? s_.pointedAtBy(destination(), 8) : pointedAt(Passed::Result, layout_.result, 0);
  }

  ValueId destination() const { return s_.ssa.inputsOf(call_).back(); }

  bool hasNewDestination() const {
    if (!layout_.result.isAggregate || s_.ssa.opOf(destination()) != Op::Slot) return false;
    const ssa::Variable& slot = s_.ssa.variables[s_.ssa.values[destination()].frameVariable()];
    return slot.slot.startsUnset && slot.slot.alignment >= layout_.result.alignment && s_.isLatestWrite(destination());
  }

  static uint32_t wordsFor(const ValuePlace& place) { return roundUp(std::max(place.size, 1U), 8U) / 8; }

  Spec pointedAt(Passed passed, const ValuePlace& place, uint32_t rank) {
    Slot slot = {.role = SlotRole::Outgoing, .kind = kindOf(place.type), .passed = passed};
    if (place.isAggregate) slot.count = wordsFor(place);
    slot.alignment = static_cast<uint16_t>(std::max(place.alignment, kStackAlignment));
    return inSlot(s_.pointedSlot(slot, rank), sizeOf(place.type));
  }

  void fetchAggregate() {
    const ValuePlace& result = layout_.result;
    if (result.isByAddress && hasNewDestination()) return;
    const Spec bytes = s_.pointedAtBy(destination(), 8);
    if (result.isByAddress) return copyMemory(s_, bytes, roomForResult(), result.size);
    for (size_t i = 0; i < result.pieceCount; ++i) storePiece(s_, bytes, result.pieces()[i], specs_[i].operand.vreg);
  }

  void reserve(uint32_t outgoingSize, uint32_t alignment) {
    s_.lir.makesCalls = true;
    s_.lir.outgoingSize = std::max(s_.lir.outgoingSize, outgoingSize);
    s_.lir.stackAlignment = std::max(s_.lir.stackAlignment, alignment);
  }

  /// See emit/tail_call.cpp. Nothing of this function is live during that call, so its safepoint has no frame.
  void prepareForOrdinaryCall() {
    s_.lir.instructions.back().clobbers = clobbers();
    s_.lir.instructions.back().safepoint = s_.lir.safepoints.add({});
    for (const PrototypeId each : s_.program.tailPrototypes) {
      const CallLayout other = layOutCall(s_, s_.program.prototypes[each]);
      const uint32_t home = convention().homeSize;
      if (other.argumentsSize > home) s_.outgoingSlot(home, other.argumentsSize - home);
      reserve(other.argumentsSize, other.alignment);
    }
  }

  Selector& s_;
  ValueId call_;
  Op op_;
  CallLayout layout_;
  std::vector<Spec> specs_;
  std::map<std::pair<Type, uint32_t>, uint32_t> copyCounts_;  // by type and words
};

}  // namespace

void lowerCall(Selector& s, ValueId value) { CallRule(s, value).lowerCall(); }

void lowerTail(Selector& s, ValueId value) { CallRule(s, value).lowerTail(); }

}  // namespace spillway::lower
