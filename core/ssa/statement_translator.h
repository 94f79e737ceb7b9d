#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "core/base/check.h"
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
  ValueId makeSlot(VariableId) { internalFault("no slot has an address yet"); }
  ValueId read(const program::Operand& operand);
  /// Good until the next call.
  std::span<const ValueId> readAll(std::span<const program::Operand> operands);
  void write(VariableId variable, ValueId value);

  Origin originFor(VariableId variable) const { return {line_, variable, {trail.point()}}; }
  bool keepsLocalsInFrame() const { return keepsLocalsInFrame_; }

  IdMap<VariableId, ValueId> current;
  std::vector<ValueId> locks;  // their owners, the innermost last
  TrailWriter trail;

 private:
  using Operands = std::span<const program::Operand>;

  void findRecordedVariables(const InlinedCallees& inlined);
  ValueId compute(const program::Statement& statement, Op op, std::span<const ValueId> operands, uint32_t detail = 0);
  void copy(VariableId variable, ValueId value);
  bool asksForRegister(VariableId variable) const;
  void translateVector(const program::Statement& statement, Operands operands);
  void translatePrint(Operands items);
  void translateArrayAccess(const program::Statement& statement, Operands operands);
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
  const bool keepsLocalsInFrame_;
  std::unordered_map<uint32_t, std::vector<VariableId>> recorded_;  // by bci
  BlockId block_ = kEntry;
  uint32_t line_ = 0;
  std::vector<ValueId> operands_;
};

}  // namespace spillway::ssa
