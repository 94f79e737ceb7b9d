#include "core/front/sir/checker.h"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/front/sir/inference.h"
#include "core/front/sir/lookalikes.h"
#include "core/front/sir/outer_names.h"
#include "core/front/sir/synonyms.h"
#include "core/front/sir/type_checker.h"

namespace spillway::sir {

void Checker::check(Function& function) {
  checkLabelsExist(function);
  resolveOuterNames(function, tree_, globals_, diagnostics_);
  inferTypes(function, tree_);
  if (!function.hasBrokenHeader && !function.hasBrokenLabel) checkVariablesExist(function);
  warnOfLookalikes(function, tree_, diagnostics_);
  if (!tree_.data.empty() && !function.hasBrokenLines) warnOfAssignedData(function);
  TypeChecker(function, tree_, diagnostics_).run();
}

void Checker::checkLabelsExist(const Function& function) {
  for (const Label& missing : function.labels) {
    if (missing.isDefined || diagnostics_.full()) continue;
    Suggestion suggestion(missing.name);
    for (const LabelId label : function.labelsInOrder) {
      if (!function.labels[label].name.empty()) suggestion.consider(function.labels[label].name);
    }
    diagnostics_.error(missing.span, "no label is called " + inQuotes(missing.name), suggestion.hint());
  }
}

void Checker::checkVariablesExist(const Function& function) {
  IdMap<VariableId, bool> isReported(function.variables.size());
  for (const Operand& operand : function.operandPool) {
    const Variable* variable = function.variableOf(operand);
    if (variable == nullptr || variable->isAssigned || variable->isOnBrokenLine || diagnostics_.full()) continue;
    if (isReported[operand.variable]) continue;
    isReported[operand.variable] = true;
    diagnostics_.error(operand.span, "no variable is called " + inQuotes(variable->name),
                       hintForVariable(function, variable->name));
  }
}

// A variable may share the name of data. It is taken for a mistake if nothing reads it, or if its first assignment
// does.
void Checker::warnOfAssignedData(const Function& function) {
  IdMap<VariableId, bool> isRead(function.variables.size());
  for (const Operand& operand : function.operandPool) {
    if (operand.isVariable()) isRead[operand.variable] = true;
  }
  IdMap<VariableId, bool> isAssigned(function.variables.size());
  for (const Assignee& parameter : function.parameterPool) isAssigned[parameter.variable] = true;
  for (const Statement& statement : function.statements) {
    const VariableId id = statement.result.variable;
    if (!statement.result.exists() || isAssigned[id]) continue;
    isAssigned[id] = true;
    const std::string_view name = function.variables[id].name;
    if (!globals_.defines(name) || globals_.find(name)->isFunction) continue;
    const std::span<const Operand> operands = function.operandsOf(statement);
    const auto isItself = [&](const Operand& operand) { return operand.isVariable() && operand.variable == id; };
    if (isRead[id] && std::none_of(operands.begin(), operands.end(), isItself)) continue;
    diagnostics_.warn(statement.result.span,
                      fmt::format("this assigns a variable called {}, and not the data; that is written by {}",
                                  inQuotes(name), inQuotes(fmt::format("write (addr {}), x", name))));
  }
}

std::string Checker::hintForOuterName(std::string_view name) const {
  if (globals_.defines(name)) {
    const std::string address = fmt::format("(addr {})", name);
    if (globals_.find(name)->isFunction) return "it is a function, whose address is " + inQuotes(address);
    return fmt::format("it is data: its address is {}, and {} reads it", inQuotes(address),
                       inQuotes("read " + address));
  }
  const std::string_view holder = name.substr(0, name.find('.'));
  const ShapeId id = tree_.shapes.structNamed(holder);
  if (id == kNo<ShapeId>) return "";
  if (holder == name) return "the struct's size is " + inQuotes(fmt::format("(sizeof {})", name));
  const std::string_view missing = name.substr(holder.size() + 1);
  Suggestion suggestion(missing);
  for (const Shape::Member& member : tree_.shapes[id].members) suggestion.consider(member.name);
  if (!suggestion.hint().empty()) return suggestion.hint();
  return fmt::format("{} has no field {}", inQuotes(holder), inQuotes(missing));
}

std::string Checker::hintForVariable(const Function& function, std::string_view name) const {
  if (std::string hint = hintForForeignValue(name); !hint.empty()) return hint;
  if (std::string hint = hintForLookalike(function, tree_, name); !hint.empty()) return hint;
  if (std::string hint = hintForOuterName(name); !hint.empty()) return hint;
  if (name.size() > 1 && name[0] == '.' && name[1] >= '0' && name[1] <= '9')
    return "a number starts with a digit, as in 0.5";
  Suggestion suggestion(name);
  for (const Variable& variable : function.variables) {
    if (variable.isAssigned && !variable.isTemporary()) suggestion.consider(variable.name);
  }
  if (!suggestion.hint().empty()) return suggestion.hint();
  return opNamed(name) ? "the operation of that name needs operands" : "nothing in this function assigns it";
}

}  // namespace spillway::sir
