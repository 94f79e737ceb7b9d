
#include "core/base/bits.h"
#include "core/base/check.h"
#include "core/lower/selector.h"

namespace spillway::lower {
namespace {

using namespace lir;

/// A test of the flags, which may stand for its own opposite: floats are equal when they are not "unequal or
/// unordered".
struct Flags {
  FlagTest test;
  bool isInverted = false;
};

Condition conditionOf(Op comparison) {
  // clang-format off
  switch (comparison) {
    case Op::Eq: return Condition::E;
    case Op::Ne: return Condition::Ne;
    case Op::Lt: return Condition::L;
    case Op::Le: return Condition::Le;
    case Op::Gt: return Condition::G;
    case Op::Ge: return Condition::Ge;
    case Op::Ult: return Condition::B;
    case Op::Ule: return Condition::Be;
    case Op::Ugt: return Condition::A;
    case Op::Uge: return Condition::Ae;
    default: internalFault("not a comparison");
  }
  // clang-format on
}

void compareWithZero(Selector& s, ValueId value) {
  const uint8_t size = sizeOf(s.ssa.typeOf(value));
  if (!s.canAbsorb(value, Op::And)) {
    s.add(Mnemonic::Cmp, {s.registerOrMemory(value, size), immediate(0)});
    return;
  }
  const ValueId mask = s.ssa.operand(value, 1);
  const std::optional<int32_t> number = s.immediateOf(mask);
  // A mask below 128 sets the same flags on the lowest byte alone, with three bytes less of immediate.
  const uint8_t testedSize = number && *number >= 0 && *number <= INT8_MAX ? 1 : size;
  s.add(Mnemonic::Test, {s.registerOrMemory(s.ssa.operand(value, 0), testedSize),
                         number ? immediate(*number) : use(s.inRegister(mask), size)});
}

Flags compareIntegers(Selector& s, Op op, ValueId a, ValueId b) {
  const uint8_t size = sizeOf(s.ssa.typeOf(a));
  if (s.ssa.isConstant(a)) {
    std::swap(a, b);
    op = mirrored(op);
  }
  if (s.ssa.isConstant(b, 0)) {
    compareWithZero(s, a);
  } else if (const std::optional<int32_t> number = s.immediateOf(b)) {
    s.add(Mnemonic::Cmp, {s.registerOrMemory(a, size), immediate(*number)});
  } else {
    s.add(Mnemonic::Cmp, {use(s.inRegister(a), size), s.registerOrMemory(b, size)});
  }
  return {{conditionOf(op)}};
}

// A NaN sets the zero, parity and carry flags. "Above" is false then, so `a < b` is asked as `b > a`.
Flags compareFloats(Selector& s, Op op, ValueId a, ValueId b) {
  const Type type = s.ssa.typeOf(a);
  if (op == Op::Lt || op == Op::Le) {
    std::swap(a, b);
    op = mirrored(op);
  }
  s.add(s.floatMnemonic(Mnemonic::Ucomiss, Mnemonic::Ucomisd, type),
        {use(s.inRegister(a), sizeOf(type)), s.registerOrMemory(b, sizeOf(type))});
  if (op == Op::Gt || op == Op::Ge) return {{op == Op::Gt ? Condition::A : Condition::Ae}};
  return {{Condition::Ne, true}, op == Op::Eq};
}

Flags compare(Selector& s, ValueId comparison) {
  if (asksOverflow(s.ssa.opOf(comparison))) return {{testOverflow(s, comparison)}};
  const ValueId a = s.ssa.operand(comparison, 0);
  const ValueId b = s.ssa.operand(comparison, 1);
  const Op op = s.ssa.opOf(comparison);
  return isFloat(s.ssa.typeOf(a)) ? compareFloats(s, op, a, b) : compareIntegers(s, op, a, b);
}

// Each user of a comparison compares again, since that costs no more than testing a kept result would.
Flags testNotZero(Selector& s, ValueId condition) {
  if (!givesTruth(s.ssa.opOf(condition))) {
    compareWithZero(s, condition);
    return {{Condition::Ne}};
  }
  const Origin user = s.origin();
  if (s.canAbsorb(condition, s.ssa.opOf(condition))) s.setOrigin(s.ssa.origins[condition]);
  const Flags flags = compare(s, condition);
  s.setOrigin(user);
  return flags;
}

void addTest(Selector& s, Opcode opcode, ValueId condition) {
  const Flags flags = testNotZero(s, condition);
  Instruction& instruction = s.add(opcode);
  instruction.test = flags.test;
  instruction.isInverted = flags.isInverted;
}

VReg setIf(Selector& s, Condition condition) {
  const VReg out = s.temporary(Kind::Byte);
  s.add(Mnemonic::Setcc, {def(out, 1)}).test = {condition};
  return out;
}

VReg flagsToByte(Selector& s, Flags flags) {
  if (!flags.test.orUnordered) return setIf(s, flags.test.condition);
  const VReg zero = setIf(s, flags.isInverted ? Condition::E : Condition::Ne);
  const VReg parity = setIf(s, flags.isInverted ? Condition::Np : Condition::P);
  const VReg both = s.temporary(Kind::Byte);
  s.add(flags.isInverted ? Mnemonic::And : Mnemonic::Or, {defReusing(both, zero, 1), useAny(parity, 1)});
  return both;
}

void selectInteger(Selector& s, VReg out, FlagTest test, ValueId ifSo, ValueId ifNot) {
  const Type type = s.ssa.typeOf(ifSo);
  const uint8_t size = workingSize(type);
  // The one that is not moved conditionally can be a constant for free.
  if (!test.orUnordered && s.ssa.isConstant(ifSo) && !s.ssa.isConstant(ifNot)) {
    std::swap(ifSo, ifNot);
    test.condition = amd64::negated(test.condition);
  }
  const VReg chosen = s.inRegister(ifSo);
  const Spec source = size > sizeOf(type) ? use(chosen, size) : useAny(chosen, size);
  const VReg ordered = test.orUnordered ? s.temporary(kindOf(type)) : out;
  s.add(Mnemonic::Cmovcc, {defReusing(ordered, s.movable(ifNot), size), source}).test = {test.condition};
  if (test.orUnordered) s.add(Mnemonic::Cmovcc, {defReusing(out, ordered, size), source}).test = {Condition::P};
}

}  // namespace

void lowerComparison(Selector& s, ValueId value) {
  const VReg byte = flagsToByte(s, compare(s, value));
  s.add(Mnemonic::Movzx, {def(Selector::resultOf(value), 4), useAny(byte, 1)});
}

void lowerSelect(Selector& s, ValueId value) {
  const Flags flags = testNotZero(s, s.ssa.operand(value, 0));
  const ValueId ifSo = s.ssa.operand(value, flags.isInverted ? 2 : 1);
  const ValueId ifNot = s.ssa.operand(value, flags.isInverted ? 1 : 2);
  const Type type = s.ssa.typeOf(value);
  const VReg out = Selector::resultOf(value);
  if (classOf(kindOf(type)) == RegisterClass::General) return selectInteger(s, out, flags.test, ifSo, ifNot);
  const Spec other =
      s.ssa.isConstant(ifNot) ? s.registerOrMemory(ifNot, sizeOf(type)) : useAny(s.movable(ifNot), sizeOf(type));
  s.add(Opcode::FloatSelect, {defReusing(out, s.movable(ifSo), sizeOf(type)), other}).test = flags.test;
}

void lowerBranch(Selector& s, ValueId value) { addTest(s, Opcode::Branch, s.ssa.operand(value, 0)); }

void lowerGuard(Selector& s, ValueId value) {
  addTest(s, Opcode::Guard, s.ssa.operand(value, 0));
  attachState(s, value);
}

}  // namespace spillway::lower
