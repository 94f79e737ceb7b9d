#include "core/ssa/trail_writer.h"

#include <algorithm>
#include <vector>

namespace spillway::ssa {
namespace {

// In a strict function, where `and` and `or` may pass over their second.
bool needsAllOperands(const program::Statement& statement) {
  return statement.isInstruction && statement.op != Op::And && statement.op != Op::Or;
}

}  // namespace

void TrailWriter::start(FunctionId id, const IdMap<program::BlockId, std::optional<Stretch>>& region) {
  function_.trails.addFrame(id, {kNo<FrameId>}, source_.variables.size());
  findUnsetVariables();
  std::vector<bool> isCompiled(source_.statements.size());
  for (const std::optional<Stretch>& stretch : region) {
    if (stretch) std::fill_n(isCompiled.begin() + stretch->statements.first, stretch->statements.count, true);
  }
  for (const program::Block& block : source_.flow.blocks) {
    for (uint32_t i = block.statements.first; block.isReachable && i < block.statements.end(); ++i) {
      if (!isCompiled[i]) function_.trails.leftToInterpreter.push_back(i);
    }
  }
}

void TrailWriter::findUnsetVariables() {
  if (!source_.isStrict) return;
  mayBeUnset_.resize(source_.variables.size());
  for (const program::Statement& statement : source_.statements) {
    if (statement.op == Op::LeaveUnset && !statement.isInstruction) mayBeUnset_[statement.result.variable] = true;
  }
}

void TrailWriter::read(VariableId variable, ValueId value) {
  const bool isInDoubt = !mayBeUnset_.empty() && mayBeUnset_[variable];
  if (!isInDoubt || (statement_ != nullptr && needsAllOperands(*statement_))) bind(&Point::reads, variable, value);
}

void TrailWriter::write(VariableId variable, ValueId value) {
  const bool isHelper = source_.isStrict && statement_ != nullptr && !statement_->isInstruction;
  if (!isHelper) return bind(&Point::writes, variable, value);
  if (!source_.leavesUnassigned(*statement_)) bind(&Point::writes, variable, kNo<ValueId>);
}

void TrailWriter::enter() { add(kEntry, Point::Is::Entry, {.position = source_.position}); }

void TrailWriter::passLabel(BlockId block, const program::Label& label) {
  statement_ = nullptr;
  add(block, Point::Is::Label, {.position = label.position});
}

void TrailWriter::run(BlockId block, const program::Statement& statement, const IdMap<VariableId, ValueId>& current) {
  if (!function_.trails.areKept()) return;
  statement_ = &statement;
  const bool hasEffect = statement.op == Op::Print || isCall(statement.op) || isStore(statement.op) ||
                         statement.isVolatile || (usesRawMemory(statement.op) && writesMemory(statement.op));
  const auto number = static_cast<uint32_t>(&statement - source_.statements.data());
  add(block, hasEffect ? Point::Is::Effect : Point::Is::Statement, {kOwnFrame, number, statement.position});
  source_.forEachRead(statement, [&](const program::Operand& each) { read(each.variable, current[each.variable]); });
}

void TrailWriter::add(BlockId block, Point::Is is, Site site) {
  if (function_.trails.areKept())
    point_ = function_.trails.append(function_.blocks[block].trail, {.is = is, .site = site});
}

void TrailWriter::addBinding(Slice Point::*bindings, VariableId variable, ValueId value) {
  if (!source_.variables[variable].isShown()) return;
  const Binding binding = {function_.trails.frames[kOwnFrame].localFor(variable), value};
  function_.trails.extend(function_.trails.points[point_].*bindings, {&binding, 1});
}

}  // namespace spillway::ssa
