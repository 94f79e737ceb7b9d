#pragma once

#include <initializer_list>
#include <span>

#include "core/lir/lir.h"

namespace spillway::lir {

/// One operand, as lowering writes it: `add(Mnemonic::Shl, {defReusing(out, in, 4), useFixed(count, Reg::Rcx, 1)})`.
/// A size is that at which the instruction reads or writes it, in bytes.
struct Spec {
  enum class Is : uint8_t { Operand, Implicit, Mask, FirstAgain, Immediate, Memory };

  Is is;
  uint8_t size = 0;
  Operand operand;
  VReg tied = kNo<VReg>;
  int64_t immediate = 0;
  Memory memory;
  VReg base = kNo<VReg>;
  VReg index = kNo<VReg>;
};

inline Spec use(VReg vreg, uint8_t size) { return {Spec::Is::Operand, size, {vreg}}; }
inline Spec useAny(VReg vreg, uint8_t size) { return {Spec::Is::Operand, size, {vreg, Access::Use, Constraint::Any}}; }
inline Spec def(VReg vreg, uint8_t size) { return {Spec::Is::Operand, size, {vreg, Access::Def}}; }
inline Spec earlyDef(VReg vreg, uint8_t size) { return {Spec::Is::Operand, size, {vreg, Access::EarlyDef}}; }

/// The first operand of a two-address instruction: it starts as a copy of `in`, and ends as `out`.
inline Spec defReusing(VReg out, VReg in, uint8_t size) {
  return {Spec::Is::Operand, size, {out, Access::EarlyDef}, in};
}

/// Without a size, a fixed operand is implicit: the assembler does not see it.
inline Spec useFixed(VReg vreg, Location where, uint8_t size = 0) {
  return {size == 0 ? Spec::Is::Implicit : Spec::Is::Operand, size, {vreg, Access::Use, Constraint::Fixed, where}};
}
inline Spec defFixed(VReg vreg, Location where) {
  return {Spec::Is::Implicit, 0, {vreg, Access::Def, Constraint::Fixed, where}};
}

inline Spec maskedBy(VReg mask) { return {Spec::Is::Mask, 0, {mask}}; }
inline Spec firstAgain(uint8_t size) { return {Spec::Is::FirstAgain, size}; }
inline Spec immediate(int64_t value) { return {.is = Spec::Is::Immediate, .immediate = value}; }

inline Spec inData(DataId data, uint8_t size) {
  return {.is = Spec::Is::Memory, .size = size, .memory = {.data = data}};
}

/// With an index, `size` is also the scale.
inline Spec inSlot(SlotId slot, uint8_t size, int32_t displacement = 0, VReg index = kNo<VReg>) {
  const uint8_t scale = index == kNo<VReg> ? 1 : size;
  return {.is = Spec::Is::Memory,
          .size = size,
          .memory = {.slot = slot, .displacement = displacement, .scale = scale},
          .index = index};
}

/// Within an object. With an index, `size` is also the scale.
inline Spec inObject(VReg object, uint8_t size, int32_t offset, VReg index = kNo<VReg>) {
  const uint8_t scale = index == kNo<VReg> ? 1 : size;
  return {.is = Spec::Is::Memory,
          .size = size,
          .memory = {.displacement = offset, .scale = scale},
          .base = object,
          .index = index};
}

/// The same address, for an access of several elements.
inline Spec resized(Spec memory, uint8_t size) {
  memory.size = size;
  return memory;
}

/// `size` bytes of what an address reaches, from `offset` on.
inline Spec advanced(Spec memory, uint32_t offset, uint8_t size) {
  memory.memory.displacement += static_cast<int32_t>(offset);
  return resized(memory, size);
}

inline Spec sumOf(VReg base, VReg index, uint8_t scale, int32_t displacement) {
  return {.is = Spec::Is::Memory,
          .size = 8,
          .memory = {.displacement = displacement, .scale = scale},
          .base = base,
          .index = index};
}

/// Appends instructions to a function.
class Builder {
 public:
  explicit Builder(Function& function) : function_(function) {}

  // The result is for setting the instruction's other members, and is good until the next is added.
  Instruction& add(Opcode opcode, std::span<const Spec> specs);
  Instruction& add(Opcode opcode, std::initializer_list<Spec> specs = {}) {
    return add(opcode, std::span(specs.begin(), specs.size()));
  }
  Instruction& add(Opcode opcode, amd64::Mnemonic mnemonic, std::initializer_list<Spec> specs);
  Instruction& add(amd64::Mnemonic mnemonic, std::initializer_list<Spec> specs) {
    return add(Opcode::Machine, mnemonic, specs);
  }

  void copy(VReg to, VReg from) { add(Opcode::Copy, {defReusing(to, from, 0)}); }

  VReg temporary(Kind kind) { return function_.vregs.add({kind}); }
  VReg constant(Kind kind, uint64_t bits) {
    return function_.vregs.add({.kind = kind, .isConstant = true, .bits = bits});
  }

  Spec dataConstant(uint64_t bits, uint8_t size);
  Spec atSymbol(Symbol symbol, uint8_t size, int32_t displacement = 0);

  /// Of the instructions that are added from here on.
  Origin origin() const { return origin_; }
  void setOrigin(Origin origin) { origin_ = origin; }

  /// Reverses the order of the instructions from `first` on.
  void reverseFrom(size_t first);

 private:
  Argument place(const Spec& spec, Instruction& instruction);
  uint8_t addOperand(const Operand& operand, Instruction& instruction);

  Function& function_;
  Origin origin_;
};

/// Works out Instruction::flagsAreLive. Flags never live from one block into the next.
void markLiveFlags(Function& function);

}  // namespace spillway::lir
