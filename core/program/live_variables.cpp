#include "core/program/live_variables.h"

#include <algorithm>

#include "core/program/flow.h"

namespace spillway::program {

bool hasStateToShow(const Function& function) {
  const auto holdsReference = [](const Variable& variable) { return isReference(variable.type); };
  return std::any_of(function.variables.begin(), function.variables.end(), holdsReference) ||
         std::any_of(function.statements.begin(), function.statements.end(), mayResumeAt);
}

bool recordsAllVariables(const Function& function, const Program& program, const Options& options) {
  // With locals=stack, only a state tells the collector which slots hold references.
  const bool isOptional = options.locals != Locals::Stack;
  if (isOptional && (options.opt >= 2 || !program.affordsWholeFrames)) return false;
  return hasStateToShow(function);
}

void LiveVariables::moveTo(uint32_t statement) {
  if (statement < ahead_.first || statement >= ahead_.end()) startAtEndOfBlockWith(statement);
  for (;; --ahead_.count) {
    const Statement& last = function_.statements[ahead_.end() - 1];
    if (last.result.exists()) remove(last.result.variable);
    if (ahead_.end() - 1 == statement) break;
    function_.forEachRead(last, [&](const Operand& operand) { add(operand.variable); });
  }
  // Such a statement is the first of its block, so this cannot spoil the rest of the sweep.
  const Statement& found = function_.statements[statement];
  if (found.hasSideExit()) addLiveInto(function_.sideExitOf(found).block);
}

std::vector<VariableId> LiveVariables::all() const {
  std::vector<VariableId> sorted = live_;
  std::sort(sorted.begin(), sorted.end());
  return sorted;
}

void LiveVariables::startAtEndOfBlockWith(uint32_t statement) {
  const BlockId block = blockOf(statement, function_);
  while (!live_.empty()) remove(live_.back());
  for (const BlockId successor : function_.flow.successors[block]) addLiveInto(successor);
  ahead_ = function_.flow.blocks[block].statements;
}

void LiveVariables::addLiveInto(BlockId block) {
  for (const VariableId variable : function_.flow.liveIn[block]) add(variable);
}

void LiveVariables::add(VariableId variable) {
  if (places_[variable] != kAbsent) return;
  places_[variable] = static_cast<uint32_t>(live_.size());
  live_.push_back(variable);
  if (isReference(function_.variables[variable].type)) ++referenceCount_;
}

void LiveVariables::remove(VariableId variable) {
  const uint32_t place = places_[variable];
  if (place == kAbsent) return;
  live_[place] = live_.back();
  places_[live_.back()] = place;
  live_.pop_back();
  places_[variable] = kAbsent;
  if (isReference(function_.variables[variable].type)) --referenceCount_;
}

std::vector<VariableId> liveAcross(const Function& function, uint32_t statement) {
  LiveVariables live(function);
  live.moveTo(statement);
  return live.all();
}

std::vector<VariableId> liveBefore(const Function& function, uint32_t statement) {
  std::vector<VariableId> variables = liveAcross(function, statement);
  function.forEachRead(function.statements[statement],
                       [&](const Operand& operand) { variables.push_back(operand.variable); });
  std::sort(variables.begin(), variables.end());
  variables.erase(std::unique(variables.begin(), variables.end()), variables.end());
  return variables;
}

}  // namespace spillway::program
