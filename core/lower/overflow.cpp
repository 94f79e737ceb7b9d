// Integers that may not fit: asking the flags whether they do, and stopping at the limit if not.

#include <utility>

#include "core/base/bits.h"
#include "core/lower/selector.h"

namespace spillway::lower {
namespace {

using namespace lir;

/// Only the second can be an immediate.
std::pair<ValueId, ValueId> withConstantSecond(const Selector& s, ValueId value) {
  const ValueId a = s.ssa.operand(value, 0);
  const ValueId b = s.ssa.operand(value, 1);
  return isCommutative(s.ssa.opOf(value)) && s.ssa.isConstant(a) ? std::pair(b, a) : std::pair(a, b);
}

/// At the type's own size, so that the flags are those of that type.
VReg computeExactly(Selector& s, Mnemonic mnemonic, ValueId a, ValueId b) {
  const Type type = s.ssa.typeOf(a);
  const VReg out = s.temporary(kindOf(type));
  s.add(mnemonic, {defReusing(out, s.movable(a), sizeOf(type)), s.registerMemoryOrImmediate(b, sizeOf(type))});
  return out;
}

// 32 bits hold the whole product, which fits if extending its low part gives it again.
Condition testNarrowProduct(Selector& s, ValueId a, ValueId b, Extension extension) {
  const VReg first = s.extended(a, 4, extension);
  const VReg second = s.extended(b, 4, extension);
  const VReg product = s.temporary(Kind::Dword);
  const VReg again = s.temporary(Kind::Dword);
  s.add(Mnemonic::Imul, {defReusing(product, first, 4), useAny(second, 4)});
  s.add(extension == Extension::Sign ? Mnemonic::Movsx : Mnemonic::Movzx,
        {def(again, 4), useAny(product, sizeOf(s.ssa.typeOf(a)))});
  s.add(Mnemonic::Cmp, {use(again, 4), useAny(product, 4)});
  return Condition::Ne;
}

Condition testProduct(Selector& s, ValueId a, ValueId b, Extension extension) {
  const Type type = s.ssa.typeOf(a);
  const uint8_t size = sizeOf(type);
  if (size < 4) return testNarrowProduct(s, a, b, extension);
  const VReg product = s.temporary(kindOf(type));
  if (extension == Extension::Zero) {
    s.add(Mnemonic::Mul, {useFixed(s.movable(b), Reg::Rax), useAny(s.inRegister(a), size)}).clobbers = {Reg::Rax,
                                                                                                        Reg::Rdx};
  } else if (const std::optional<int32_t> number = s.immediateOf(b)) {
    s.add(Mnemonic::Imul, {def(product, size), s.registerOrMemory(a, size), immediate(*number)});
  } else {
    s.add(Mnemonic::Imul, {defReusing(product, s.movable(a), size), s.registerOrMemory(b, size)});
  }
  return Condition::O;
}

/// A signed sum or difference can overflow only on the side that its first operand is on.
VReg limitOnSideOf(Selector& s, ValueId value) {
  const Type type = s.ssa.typeOf(value);
  const VReg greatest = s.constantInRegister(kindOf(type), lowMask(widthOf(type) - 1));
  const VReg sign = s.temporary(kindOf(type));
  const VReg limit = s.temporary(kindOf(type));
  s.add(Mnemonic::Sar, {defReusing(sign, s.movable(value), sizeOf(type)), immediate(widthOf(type) - 1)});
  s.add(Mnemonic::Xor, {defReusing(limit, sign, workingSize(type)), use(greatest, workingSize(type))});
  return limit;
}

}  // namespace

Condition testOverflow(Selector& s, ValueId question) {
  const Op op = s.ssa.opOf(question);
  const auto [a, b] = withConstantSecond(s, question);
  if (op == Op::MulOverflows) return testProduct(s, a, b, Extension::Sign);
  if (op == Op::UmulOverflows) return testProduct(s, a, b, Extension::Zero);
  if (op == Op::AddOverflows || op == Op::UaddOverflows) {
    computeExactly(s, Mnemonic::Add, a, b);
  } else {
    const uint8_t size = sizeOf(s.ssa.typeOf(a));
    s.add(Mnemonic::Cmp, {use(s.inRegister(a), size), s.registerMemoryOrImmediate(b, size)});
  }
  return isUnsigned(op) ? Condition::B : Condition::O;
}

void lowerSaturatingSum(Selector& s, ValueId value) {
  const Op op = s.ssa.opOf(value);
  const Type type = s.ssa.typeOf(value);
  const bool adds = op == Op::AddSat || op == Op::UaddSat;
  const auto [a, b] = withConstantSecond(s, value);
  const VReg limit =
      isUnsigned(op) ? s.constantInRegister(kindOf(type), adds ? lowMask(widthOf(type)) : 0) : limitOnSideOf(s, a);
  const VReg wrapped = computeExactly(s, adds ? Mnemonic::Add : Mnemonic::Sub, a, b);
  const uint8_t size = workingSize(type);
  s.add(Mnemonic::Cmovcc, {defReusing(Selector::resultOf(value), wrapped, size), use(limit, size)}).test = {
      isUnsigned(op) ? Condition::B : Condition::O};
}

void lowerSaturatingNarrow(Selector& s, ValueId value) {
  const Type from = s.ssa.typeOf(s.ssa.operand(value, 0));
  const unsigned width = widthOf(s.ssa.typeOf(value));
  const VReg wide = s.inRegister(s.ssa.operand(value, 0));
  const auto stopAt = [&](uint64_t bits, Condition isBeyond, VReg in, VReg out) {
    const VReg limit = s.constantInRegister(kindOf(from), zeroExtend(bits, widthOf(from)));
    s.add(Mnemonic::Cmp, {use(wide, sizeOf(from)), use(limit, sizeOf(from))});
    s.add(Mnemonic::Cmovcc, {defReusing(out, in, 4), use(limit, 4)}).test = {isBeyond};
  };
  const bool isSigned = s.ssa.opOf(value) == Op::NarrowSat;
  const VReg notTooGreat = s.temporary(kindOf(s.ssa.typeOf(value)));
  stopAt(lowMask(isSigned ? width - 1 : width), Condition::G, wide, notTooGreat);
  stopAt(isSigned ? ~lowMask(width - 1) : 0, Condition::L, notTooGreat, Selector::resultOf(value));
}

}  // namespace spillway::lower
