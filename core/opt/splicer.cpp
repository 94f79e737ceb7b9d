#include "core/opt/splicer.h"

#include <algorithm>

namespace spillway::opt {

using ssa::BlockId;
using ssa::ValueId;

Splicer::Splicer(ssa::Function& function, FunctionId id, bool sharesVariables)
    : function_(function), sharesVariables_(sharesVariables) {
  firstVariables_.emplace(id, 0);
}

BlockId Splicer::splice(ssa::Editor& editor, BlockId block, ValueId call, FunctionId id, const ssa::Function& callee) {
  callee_ = &callee;
  adoptVariables(id);
  trails_.emplace(function_, block, call, callee);
  callersStates_.clear();
  locksOutside_ = 0;
  isUnderCatch_ = false;
  for (ValueId state = function_.stateOf(call); state != kNo<ValueId>; state = function_.viewOf(state).caller) {
    callersStates_.push_back(state);
    locksOutside_ += function_.viewOf(state).frame.lockCount;
    isUnderCatch_ = isUnderCatch_ || function_.viewOf(state).frame.catches != Type::None;
  }

  values_ = IdMap<ValueId, ValueId>(callee.values.size(), kNo<ValueId>);
  for (size_t i = 0; i < callee.parameters.size(); ++i) values_[callee.parameters[i]] = function_.operand(call, i);
  blocks_ = {};
  BlockId last = block;
  for (uint32_t i = 0; i < callee.blocks.size(); ++i) last = blocks_[blocks_.add(editor.addBlockAfter(last))];
  const BlockId rest = editor.addBlockAfter(last);
  editor.jump(block, blocks_[ssa::kEntry]);
  for (const BlockId original : callee.blocks.ids()) copyBlock(original);
  trails_->adoptValues(values_);
  function_.blocks[rest].trail = trails_->rest();

  std::vector<ValueId> results;
  for (const BlockId original : callee.blocks.ids()) {
    const ssa::Block& source = callee.blocks[original];
    for (const ValueId phi : source.phis) {
      for (size_t i = 0; i < source.predecessors.size(); ++i)
        function_.appendOperand(values_[phi], valueFor(callee.operand(phi, i)));
    }
    if (callee.opOf(source.terminator()) != Op::Ret) continue;
    for (const ValueId result : callee.operandsOf(source.terminator())) results.push_back(valueFor(result));
    editor.reopen(blocks_[original]);
    editor.jump(blocks_[original], rest);
  }
  if (callee.resultType != Type::None) {
    function_.rewrite(call, Op::Phi, results);
    function_.blocks[rest].phis.push_back(call);
  }
  return rest;
}

void Splicer::adoptVariables(FunctionId id) {
  const auto [known, isNew] = firstVariables_.try_emplace(id, function_.variables.size());
  firstVariable_ = sharesVariables_ ? known->second : function_.variables.size();
  if (sharesVariables_ && !isNew) return;
  for (const ssa::Variable& variable : callee_->variables) function_.variables.add(variable);
}

// A value comes before its uses in the order of the blocks, but for a phi's operands, which are added last.
void Splicer::copyBlock(BlockId original) {
  const ssa::Block& source = callee_->blocks[original];
  ssa::Block& copy = function_.blocks[blocks_[original]];
  copy.trail = trails_->copyOf(source.trail);
  for (const BlockId from : source.predecessors) copy.predecessors.push_back(blocks_[from]);
  for (const BlockId to : source.successors) copy.successors.push_back(blocks_[to]);
  for (const ValueId phi : source.phis) copy.phis.push_back(copyInstruction(phi, copy.phis));
  for (const ValueId value : source.code) {
    if (callee_->opOf(value) != Op::Parameter) copy.code.push_back(copyInstruction(value, copy.code));
  }
}

ValueId Splicer::copyInstruction(ValueId original, ssa::ValueList& code) {
  const ssa::Instruction& instruction = callee_->values[original];
  std::vector<ValueId> operands;
  for (size_t i = 0; instruction.op != Op::Phi && i < instruction.operands.count; ++i)
    operands.push_back(valueFor(callee_->operand(original, i)));
  Origin origin = callee_->origins[original];
  origin.variable = variableFor(origin.variable);
  origin.cue.point = trails_->copyOf(origin.cue.point);
  const ValueId copy = function_.add(instruction.op, instruction.type, operands, origin, detailFor(instruction));
  function_.values[copy].checksNull = instruction.checksNull;
  function_.values[copy].checksBounds = instruction.checksBounds;
  if (isSafepoint(instruction.op)) extendState(copy, code);
  values_[original] = copy;
  return copy;
}

uint32_t Splicer::detailFor(const ssa::Instruction& original) {
  const auto adopt = [&](auto& table, const auto& calleesTable) {
    table.push_back(calleesTable[original.detail]);
    return static_cast<uint32_t>(table.size() - 1);
  };
  switch (original.op) {
    case Op::Print:
      return adopt(function_.prints, callee_->prints);
    case Op::Switch:
      return adopt(function_.switches, callee_->switches);
    case Op::State: {
      const uint32_t index = adopt(function_.states, callee_->states);
      for (Slice* variables : {&function_.states[index].locals, &function_.states[index].inFrame}) {
        const size_t first = function_.stateVariables.size();
        for (const VariableId variable : variables->of(callee_->stateVariables))
          function_.stateVariables.push_back(variableFor(variable));
        *variables = Slice::since(first, function_.stateVariables);
      }
      return index;
    }
    case Op::LoadLocal:
    case Op::StoreLocal:
      return indexOf(variableFor(original.frameVariable()));
    case Op::Lock:
    case Op::Unlock:
      return original.detail + locksOutside_;
    default:
      return original.detail;
  }
}

// Each safepoint gets a chain of its own, just before it. So no pass has to merge states, or keep one that a block
// shares with others. The callers' locals are left out where nothing could come to read them.
void Splicer::extendState(ValueId safepoint, ssa::ValueList& code) {
  const ValueId state = function_.stateOf(safepoint);
  const ssa::FrameState own = function_.viewOf(state).frame;
  const bool keepsLocals = own.hasLocals || isUnderCatch_ || !sharesVariables_;
  code.erase(std::find(code.rbegin(), code.rend(), state).base() - 1);
  function_.appendOperand(state, copyCallersState(keepsLocals, code));
  function_.states[function_.values[state].detail].hasCaller = true;
  code.push_back(state);
}

ValueId Splicer::copyCallersState(bool keepsLocals, ssa::ValueList& code) {
  ValueId outer = kNo<ValueId>;
  for (auto original = callersStates_.rbegin(); original != callersStates_.rend(); ++original) {
    const ssa::StateView view = function_.viewOf(*original);
    ssa::FrameState frame = view.frame;
    std::vector<ValueId> operands(view.locals.begin(), keepsLocals ? view.locals.end() : view.locals.begin());
    operands.insert(operands.end(), view.locks.begin(), view.locks.end());
    if (frame.hasCaller) operands.push_back(outer);
    if (!keepsLocals)
      frame = {
          .function = frame.function, .bci = frame.bci, .hasCaller = frame.hasCaller, .lockCount = frame.lockCount};
    function_.states.push_back(frame);
    outer = function_.add(Op::State, Type::None, operands, function_.origins[*original],
                          static_cast<uint32_t>(function_.states.size() - 1));
    code.push_back(outer);
  }
  return outer;
}

ValueId Splicer::valueFor(ValueId original) {
  return callee_->isConstant(original) ? function_.constant(callee_->typeOf(original), callee_->bitsOf(original))
                                       : values_[original];
}

VariableId Splicer::variableFor(VariableId original) const {
  return original == kNo<VariableId> ? original : VariableId{firstVariable_ + indexOf(original)};
}

}  // namespace spillway::opt
