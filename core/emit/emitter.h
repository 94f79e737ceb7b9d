#pragma once

#include <functional>
#include <initializer_list>

#include "core/amd64/convention.h"
#include "core/emit/emit.h"

namespace spillway::emit {

using amd64::Condition;
using amd64::Label;
using amd64::Mnemonic;
using amd64::Operand;

/// What the parts of code emission share: the assembler, the meaning of operands, and the record of what came from
/// where.
class Emitter {
 public:
  Emitter(const lir::Function& source, const regalloc::Allocation& places, const FrameLayout& layout,
          const Options& options, bool recordsProvenance);

  const lir::Function& function;
  const regalloc::Allocation& allocation;
  const FrameLayout& frame;
  const amd64::Convention& convention;

  /// As the instructions so far have left the frame, and as a whole prologue does.
  object::Unwinding unwinding;
  object::Unwinding framedUnwinding;

  /// What follows belongs to this block, and to this LIR instruction.
  void enter(lir::BlockId block) { block_ = block; }
  void begin(uint32_t index, Purpose purpose = Purpose::Plain);
  Provenance& provenance() { return provenance_; }
  void setOrigin(Origin origin);
  const lir::Instruction& instruction() const { return function.instructions[provenance_.instruction]; }

  void emit(Mnemonic mnemonic, std::initializer_list<Operand> operands = {});
  void emit(const amd64::Instruction& machine);

  /// An SSE instruction, or its AVX twin. `arithmetic` also reads its destination, which AVX then has to be given
  /// twice.
  void emitVector(Mnemonic sse, const Operand& to, const Operand& from);
  void emitVectorArithmetic(Mnemonic sse, const Operand& to, const Operand& from);

  /// A move into or out of a vector or a mask register. The operand that is not one says how many bytes move.
  void emitTransfer(const Operand& to, const Operand& from);

  /// Before a call or a return: SSE code is slow while the upper parts of the registers are in use. They stay as they
  /// are if the present instruction passes a vector in one.
  void clearUpperHalves();

  Label newLabel() { return assembler_.newLabel(); }
  void bind(Label label);
  void align(uint32_t bytes);
  void jump(Label target);
  void jump(Symbol target);
  void jumpIf(Condition condition, Label target);
  void jumpIf(lir::FlagTest test, Label target);
  /// These three are the present instruction's safepoint, if it has one.
  void call(Symbol callee);
  void call(const Operand& address);
  void callRuntime(RuntimeEntry entry);

  /// The label of code that is put after the function's last block, to keep it out of the usual path.
  Label outOfLine(Purpose purpose, std::function<void()> emitBody);
  void emitOutOfLineCode();

  /// One of the present instruction's arguments.
  Operand argument(size_t index);
  Reg maskOperand() const {
    return instruction().mask == lir::Memory::kNoOperand ? Reg::None : locationOf(instruction().mask).reg();
  }
  Operand operandFor(lir::Location location, uint8_t size);
  Operand dataOperand(const lir::Data& data, uint8_t size);
  amd64::Address addressOf(Symbol symbol, int32_t addend) { return assembler_.addressOf(symbol, addend); }
  amd64::Address jumpTable(std::vector<Label> targets) { return assembler_.jumpTable(std::move(targets)); }
  void noteJumpTable(JumpTableSite site) { code_.jumpTables.push_back(std::move(site)); }

  /// Whether the zero flag already says if this register is zero, the last instruction having computed it.
  bool zeroFlagDescribes(const Operand& operand) const {
    return flagged_.isRegister(operand.reg) && flagged_.size == operand.size;
  }

  uint32_t instructionCount() const { return assembler_.instructionCount(); }
  Code finish();

 private:
  struct OutOfLine {
    Label label;
    lir::BlockId block;
    uint32_t instruction;
    Purpose purpose;
    object::Unwinding unwinding;
    std::function<void()> emitBody;
  };

  Operand memoryArgument(uint8_t size);
  lir::Location locationOf(uint8_t operand) const {
    return allocation.operands[instruction().operands.first + operand];
  }
  void record(const amd64::Instruction* machine = nullptr);
  void noteSafepoint();

  bool hasAvx_;
  bool usesThread_;
  bool recordsProvenance_;
  amd64::Assembler assembler_;
  lir::BlockId block_{};
  Provenance provenance_;
  Line line_;
  Operand flagged_;
  std::vector<OutOfLine> outOfLine_;
  Code code_;
};

/// A word of the thread's page.
template <class Part>
Operand inThread(Part part) {
  return amd64::mem({.base = kThreadRegister, .displacement = threadOffsetOf(part)}, 8);
}

void emitPrologue(Emitter& emitter);
void emitEpilogue(Emitter& emitter);

void emitArgumentSaves(Emitter& emitter);
void emitTailCall(Emitter& emitter, bool isFramed);
void emitMoves(Emitter& emitter, uint32_t instruction, Part part);

/// Emits the present instruction, which neither starts nor ends a block.
void emitOperation(Emitter& emitter);

void emitGrowStack(Emitter& emitter);
void emitShrinkStack(Emitter& emitter);

void emitAllocate(Emitter& emitter);
void emitAllocateArray(Emitter& emitter);

/// `cmp`, or the shorter `test` where that says the same.
void emitCompare(Emitter& emitter, const Operand& a, const Operand& b);

}  // namespace spillway::emit
