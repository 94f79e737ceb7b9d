#include "core/base/check.h"
#include "core/emit/emitter.h"
#include "core/meta/runtime_entry.h"

namespace spillway::emit {
namespace {

using amd64::imm;
using amd64::mem;
using amd64::reg;
using lir::Opcode;

Mnemonic bySize(uint8_t size, Mnemonic single, Mnemonic twice) { return size == 4 ? single : twice; }

/// Whether a comparison with zero would tell the instruction after it nothing new, as after `sub ecx, 1`.
bool isNeedlessComparison(Emitter& e) {
  const Operand right = e.argument(1);
  const lir::Instruction& reader = e.function.instructions[e.provenance().instruction + 1];
  const bool asksIfZero = reader.test.condition == Condition::E || reader.test.condition == Condition::Ne;
  return asksIfZero && right.is == Operand::Is::Immediate && right.value == 0 && e.zeroFlagDescribes(e.argument(0));
}

void emitMachine(Emitter& e) {
  const lir::Instruction& instruction = e.instruction();
  if (instruction.mnemonic == Mnemonic::Cmp && isNeedlessComparison(e)) return;
  if (instruction.mnemonic == Mnemonic::Cmp) return emitCompare(e, e.argument(0), e.argument(1));
  e.emit({instruction.mnemonic,
          {e.argument(0), e.argument(1), e.argument(2), e.argument(3)},
          instruction.test.condition,
          e.maskOperand(),
          instruction.zeroes});
}

void addTo(Emitter& e, const Operand& sum, const Operand& addend) {
  // The two are the same length but at -128, and `sub 1` is what people expect to read.
  const bool subtracts =
      addend.is == Operand::Is::Immediate && addend.value < 0 && addend.value != INT8_MIN && addend.value != INT32_MIN;
  e.emit(subtracts ? Mnemonic::Sub : Mnemonic::Add, {sum, subtracts ? imm(-addend.value) : addend});
}

amd64::Address addressOfSum(const Operand& a, const Operand& b) {
  if (!b.isRegister()) return {.base = a.reg, .displacement = static_cast<int32_t>(b.value)};
  // As a base, rbp and r13 would cost a byte of displacement.
  return numberOf(a.reg) % 8 == numberOf(Reg::Rbp) ? amd64::Address{b.reg, a.reg} : amd64::Address{a.reg, b.reg};
}

void emitAdd(Emitter& e) {
  const Operand out = e.argument(0);
  size_t first = 1;
  size_t second = 2;
  if (e.argument(second).isRegister(out.reg)) std::swap(first, second);
  const Operand a = e.argument(first);
  if (a.isRegister() && a.reg != out.reg && !e.argument(second).isMemory()) {
    return e.emit(Mnemonic::Lea, {out, mem(addressOfSum(a, e.argument(second)), 8)});
  }
  if (!a.isRegister(out.reg)) e.emit(Mnemonic::Mov, {out, e.argument(first)});
  addTo(e, out, e.argument(second));
}

void emitDivide(Emitter& e) {
  const Operand divisor = e.argument(0);
  if (e.instruction().mnemonic == Mnemonic::Div) {
    e.emit(Mnemonic::Xor, {reg(Reg::Rdx, 4), reg(Reg::Rdx, 4)});
  } else {
    e.emit(divisor.size == 8 ? Mnemonic::Cqo : Mnemonic::Cdq);
  }
  e.emit(e.instruction().mnemonic, {divisor});
}

// `idiv` faults on MIN / -1. Dividing by -1 is negating, which wraps as the language wants, and leaves no remainder.
void emitGuardedDivide(Emitter& e) {
  const Operand divisor = e.argument(0);
  const bool wantsQuotient = e.function.operandsOf(e.instruction())[0].fixed == lir::Location(Reg::Rax);
  const Label done = e.newLabel();
  e.emit(Mnemonic::Cmp, {divisor, imm(-1)});
  e.jumpIf(Condition::E, e.outOfLine(Purpose::DivideByMinusOne, [&e, wantsQuotient, divisor, done] {
    if (wantsQuotient) {
      e.emit(Mnemonic::Neg, {reg(Reg::Rax, divisor.size)});
    } else {
      e.emit(Mnemonic::Xor, {reg(Reg::Rdx, 4), reg(Reg::Rdx, 4)});
    }
    e.jump(done);
  }));
  emitDivide(e);
  e.bind(done);
}

// `minsd` gives its second operand for a NaN and for two zeros. Both set the zero flag in a comparison, and there
// adding spreads the NaN, while `or` and `and` pick the right sign for the zero.
void emitFloatMinMax(Emitter& e) {
  const Operand out = e.argument(0);
  const Operand other = e.argument(1);
  const Mnemonic usual = e.instruction().mnemonic;
  const Label done = e.newLabel();
  e.emitVector(bySize(out.size, Mnemonic::Ucomiss, Mnemonic::Ucomisd), out, other);
  e.jumpIf(Condition::E, e.outOfLine(Purpose::CompareEqualOrNan, [&e, out, other, usual, done] {
    const Label isNan = e.newLabel();
    e.jumpIf(Condition::P, isNan);
    e.emitVectorArithmetic(usual == Mnemonic::Minss || usual == Mnemonic::Minsd ? Mnemonic::Orps : Mnemonic::Andps, out,
                           other);
    e.jump(done);
    e.bind(isNan);
    e.emitVectorArithmetic(bySize(out.size, Mnemonic::Addss, Mnemonic::Addsd), out, other);
    e.jump(done);
  }));
  e.emitVectorArithmetic(usual, out, other);
  e.bind(done);
}

void emitFloatSelect(Emitter& e) {
  const Operand other = e.argument(1);
  const Label done = e.newLabel();
  e.jumpIf(e.instruction().test, done);
  e.emitTransfer(e.argument(0), other);
  e.bind(done);
}

// The machine gives MIN for whatever does not fit, and MIN is the one number from which subtracting 1 overflows.
void emitTruncateFloat(Emitter& e) {
  const Operand out = e.argument(0);
  const Operand in = e.argument(1);
  const Label done = e.newLabel();
  e.emitVector(bySize(in.size, Mnemonic::Cvttss2si, Mnemonic::Cvttsd2si), out, in);
  e.emit(Mnemonic::Cmp, {out, imm(1)});
  e.jumpIf(Condition::O, e.outOfLine(Purpose::SaturateConversion, [&e, out, in, done] {
    const Label isNan = e.newLabel();
    e.emitVector(bySize(in.size, Mnemonic::Ucomiss, Mnemonic::Ucomisd), in,
                 e.dataOperand(lir::Data::ofBits(0, in.size), in.size));
    e.jumpIf(Condition::P, isNan);
    e.jumpIf(Condition::B, done);
    e.emit(Mnemonic::Not, {out});
    e.jump(done);
    e.bind(isNan);
    e.emit(Mnemonic::Xor, {reg(out.reg, 4), reg(out.reg, 4)});
    e.jump(done);
  }));
  e.bind(done);
}

// From 2^63 up, half the number is converted and then doubled. The bit that halving drops is kept in the lowest place,
// where it still breaks a tie: without it the number would be rounded twice.
void emitUnsignedToFloat(Emitter& e) {
  const Operand out = e.argument(0);
  const Operand in = e.argument(1);
  const Operand half = e.argument(2);
  const Mnemonic convert = bySize(out.size, Mnemonic::Cvtsi2ss, Mnemonic::Cvtsi2sd);
  const Label done = e.newLabel();
  e.emit(Mnemonic::Test, {in, in});
  e.jumpIf(Condition::S, e.outOfLine(Purpose::ConvertLargeUnsigned, [&e, out, in, half, convert, done] {
    const Label wasEven = e.newLabel();
    e.emit(Mnemonic::Mov, {half, in});
    e.emit(Mnemonic::Shr, {half, imm(1)});
    e.jumpIf(Condition::Ae, wasEven);
    e.emit(Mnemonic::Or, {half, imm(1)});
    e.bind(wasEven);
    e.emitVectorArithmetic(convert, out, half);
    e.emitVectorArithmetic(bySize(out.size, Mnemonic::Addss, Mnemonic::Addsd), out, out);
    e.jump(done);
  }));
  e.emitVectorArithmetic(convert, out, in);
  e.bind(done);
}

void emitRuntimeCall(Emitter& e) { e.callRuntime(e.instruction().runtimeEntry()); }

void emitGuard(Emitter& e) {
  const lir::FlagTest test = e.instruction().test;
  const Label failed = e.outOfLine(Purpose::Deoptimise, [&e] { e.callRuntime(RuntimeEntry::Deoptimise); });
  if (e.instruction().isInverted) return e.jumpIf(test, failed);
  if (!test.orUnordered) return e.jumpIf(amd64::negated(test.condition), failed);
  const Label holds = e.newLabel();
  e.jumpIf(Condition::P, holds);
  e.jumpIf(amd64::negated(test.condition), failed);
  e.bind(holds);
}

}  // namespace

void emitCompare(Emitter& emitter, const Operand& a, const Operand& b) {
  if (a.isRegister() && b.is == Operand::Is::Immediate && b.value == 0) return emitter.emit(Mnemonic::Test, {a, a});
  emitter.emit(Mnemonic::Cmp, {a, b});
}

void emitOperation(Emitter& emitter) {
  const lir::Instruction& instruction = emitter.instruction();
  switch (instruction.opcode) {
    case Opcode::Machine:
      return emitMachine(emitter);
    case Opcode::Copy:
    case Opcode::Unset:
      return;
    case Opcode::GrowStack:
      return emitGrowStack(emitter);
    case Opcode::ShrinkStack:
      return emitShrinkStack(emitter);
    case Opcode::Add:
      return emitAdd(emitter);
    case Opcode::Divide:
      return emitDivide(emitter);
    case Opcode::GuardedDivide:
      return emitGuardedDivide(emitter);
    case Opcode::FloatMinMax:
      return emitFloatMinMax(emitter);
    case Opcode::FloatSelect:
      return emitFloatSelect(emitter);
    case Opcode::TruncateFloat:
      return emitTruncateFloat(emitter);
    case Opcode::UnsignedToFloat:
      return emitUnsignedToFloat(emitter);
    case Opcode::Allocate:
      return emitAllocate(emitter);
    case Opcode::AllocateArray:
      return emitAllocateArray(emitter);
    case Opcode::Guard:
      return emitGuard(emitter);
    case Opcode::Call:
      emitter.clearUpperHalves();
      return emitter.call(FunctionId{instruction.target});
    case Opcode::CallAt:
      emitter.clearUpperHalves();
      if (emitter.argument(0).isRegister()) return emitter.call(emitter.argument(0));
      return emitter.call(Symbol::fromBits(instruction.target));
    case Opcode::CallRuntime:
      return emitRuntimeCall(emitter);
    // Each check has a stub of its own, so that the stub's return address says which has failed.
    case Opcode::TrapIf:
      return emitter.jumpIf(instruction.test,
                            emitter.outOfLine(Purpose::Trap, [&emitter] { emitRuntimeCall(emitter); }));
    default:
      internalFault("not an operation");
  }
}

}  // namespace spillway::emit
