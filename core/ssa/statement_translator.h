#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "core/program/program.h"
#include "core/ssa/builder.h"
#include "core/ssa/function.h"
#include "core/ssa/trail_writer.h"

namespace spillway::ssa {

/// Turns the statements within a block into instructions, and knows the value that each variable has there.
class StatementTranslator {
 public:
  StatementTranslator(const program::Program& program, const Options& options, FunctionId id,
                      const InlinedCallees& inlined, Function& function);

  // What follows goes to the end of a block, and comes from this part of the source.
  void beginFunction();
  void beginLabel(BlockId block, const program::Label& label);
  void beginStatement(const program::Statement& statement);

  /// For any statement but one that jumps or returns.
  void translate(const program::Statement& statement);

  ValueId append(Op op, Type type, std::span<const ValueId> operands, VariableId variable = kNo<VariableId>,
                 uint32_t detail = 0);
  ValueId read(const program::Operand& operand);
  /// Good until the next call.
  std::span<const ValueId> readAll(std::span<const program::Operand> operands);
  void write(VariableId variable, ValueId value);

  /// Appends the Op::Slot of a variable. That of a raw slot gives its address. Only one of run-time length has
  /// `length`.
  ValueId makeSlot(VariableId variable, std::span<const program::Operand> length = {});

  /// A value is made for no variable if that is a front end's temporary.
  Origin originFor(VariableId variable) const {
    const bool isNamed = variable != kNo<VariableId> && !source_.variables[variable].name.empty();
    return {line_, isNamed ? variable : kNo<VariableId>, {trail.point()}};
  }
  bool isInFrame(VariableId variable) const { return ssa::isInFrame(source_.variables[variable], options_); }

  IdMap<VariableId, ValueId> current;
  std::vector<ValueId> locks;  // their owners, the innermost last
  TrailWriter trail;

 private:
  using Operands = std::span<const program::Operand>;

  /// One statement makes a slot, and every path to its uses passes that.
  struct RawSlot {
    ValueId address = kNo<ValueId>;
    ValueId count = kNo<ValueId>;  // an i64, if the length is known only at run time
  };

  void findRecordedVariables(const InlinedCallees& inlined);
  ValueId compute(const program::Statement& statement, Op op, std::span<const ValueId> operands, uint32_t detail = 0);
  void copy(VariableId variable, ValueId value);
  bool asksForRegister(VariableId variable) const;
  void translateVector(const program::Statement& statement, Operands operands);
  void translatePrint(Operands items);
  void translateArrayAccess(const program::Statement& statement, Operands operands);
  void translateRaw(const program::Statement& statement, Operands operands);
  void translateAddress(const program::Statement& statement, const program::Operand& target);
  void accessRawSlot(const program::Statement& statement, Operands operands);
  void checkIndex(VariableId slot, ValueId index);
  ValueId lengthOfSlot(VariableId variable);
  /// These two give an i64.
  ValueId widened(ValueId integer, Op extension);
  ValueId scaled(ValueId count, uint32_t size);
  void translateFieldAccess(const program::Statement& statement, Operands operands);
  void translateNew(const program::Statement& statement, Operands operands);
  void translateLocking(const program::Statement& statement, Operands operands);
  void translateGuard(const program::Statement& statement, Operands operands);
  ValueId addSafepoint(const program::Statement& statement, Op op, Operands inputs, uint32_t detail = 0);
  ValueId addState(const program::Statement& statement, std::span<const ValueId> stack);
  Slice addStateVariables(std::span<const VariableId> live, bool inFrame);

  const program::Program& program_;
  const Options& options_;
  FunctionId id_;
  const program::Function& source_;
  Function& function_;
  std::unordered_map<VariableId, RawSlot> rawSlots_;
  std::unordered_map<uint32_t, std::vector<VariableId>> recorded_;  // by bci
  BlockId block_ = kEntry;
  Line line_;
  std::vector<ValueId> operands_;
};

}  // namespace spillway::ssa
