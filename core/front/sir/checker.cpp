#include "core/front/sir/checker.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/front/sir/inference.h"
#include "core/front/sir/lookalikes.h"
#include "core/front/sir/synonyms.h"
#include "core/front/sir/type_checker.h"
#include "core/ir/literal.h"
#include "core/program/problems.h"

namespace spillway::sir {
namespace {

// Only the lower-case `inf` and `nan` are reserved. `INF` and `NaN` are literals too, unless they are assigned.
bool isNamedFloat(const Variable& variable) { return !variable.isAssigned && isWrittenAsFloat(variable.name); }

void readNamedFloats(Function& function) {
  if (std::none_of(function.variables.begin(), function.variables.end(), isNamedFloat)) return;
  for (Operand& operand : function.operandPool) {
    if (operand.isVariable() && isNamedFloat(function.variables[operand.variable])) operand = {.span = operand.span};
  }
}

}  // namespace

Checker::Checker(const Tree& tree, Diagnostics& diagnostics) : tree_(tree), diagnostics_(diagnostics) {
  for (const FunctionId id : tree.functions.ids()) {
    const Function& function = tree.functions[id];
    const FunctionId first = functions_.findOrAdd(function.name, [&] { return id; });
    if (first != id && !function.name.empty())
      diagnostics.error(function.span,
                        program::describeSecondDefinition(function.name, tree.functions[first].line.number));
  }
}

void Checker::check(Function& function) {
  for (Statement& statement : function.statements) {
    if (statement.op == Op::Call) statement.callee = resolve(statement.span);
  }
  checkLabelsExist(function);
  readNamedFloats(function);
  inferTypes(function, tree_);
  if (!function.hasBrokenHeader && !function.hasBrokenLabel) checkVariablesExist(function);
  warnOfLookalikes(function, tree_, diagnostics_);
  checkTypes(function, tree_, diagnostics_);
}

bool Checker::isBeyondUse(std::string_view function) const {
  const FunctionId found = functions_.find(function);
  return found != kNo<FunctionId> && tree_.functions[found].hasBrokenHeader;
}

/// The function that a name means, or none if there is none whose signature is known.
FunctionId Checker::resolve(Span name) {
  const FunctionId found = functions_.find(name.of(tree_.text));
  if (found != kNo<FunctionId>) return tree_.functions[found].hasBrokenHeader ? kNo<FunctionId> : found;
  if (!diagnostics_.full())
    diagnostics_.error(name, program::describeMissingFunction(name.of(tree_.text), tree_.functions));
  return kNo<FunctionId>;
}

void Checker::checkLabelsExist(const Function& function) {
  for (const Label& missing : function.labels) {
    if (missing.isDefined || diagnostics_.full()) continue;
    Suggestion suggestion(missing.name);
    for (const LabelId label : function.labelsInOrder) suggestion.consider(function.labels[label].name);
    diagnostics_.error(missing.span, "no label is called " + inQuotes(missing.name), suggestion.hint());
  }
}

void Checker::checkVariablesExist(const Function& function) {
  for (const Variable& variable : function.variables) {
    if (variable.isAssigned || variable.isOnBrokenLine || isNamedFloat(variable) || diagnostics_.full()) continue;
    diagnostics_.error(variable.firstMention, "no variable is called " + inQuotes(variable.name),
                       hintForVariable(function, variable.name));
  }
}

std::string Checker::hintForVariable(const Function& function, std::string_view name) const {
  if (std::string hint = hintForForeignValue(name); !hint.empty()) return hint;
  if (std::string hint = hintForLookalike(function, tree_, name); !hint.empty()) return hint;
  if (name.size() > 1 && name[0] == '.' && name[1] >= '0' && name[1] <= '9')
    return "a number starts with a digit, as in 0.5";
  Suggestion suggestion(name);
  for (const Variable& variable : function.variables) {
    if (variable.isAssigned) suggestion.consider(variable.name);
  }
  if (!suggestion.hint().empty()) return suggestion.hint();
  return opNamed(name) ? "the operation of that name needs operands" : "nothing in this function assigns it";
}

}  // namespace spillway::sir
