#include "core/front/sir/checker.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/name_table.h"
#include "core/base/words.h"
#include "core/front/sir/inference.h"
#include "core/front/sir/literals.h"
#include "core/front/sir/lookalikes.h"
#include "core/front/sir/register_requests.h"
#include "core/front/sir/synonyms.h"
#include "core/front/sir/type_checker.h"
#include "core/ir/literal.h"
#include "core/program/flow.h"

namespace spillway::sir {
namespace {

class Checker {
 public:
  Checker(Program& program, std::string_view text, Diagnostics& diagnostics)
      : program_(program), text_(text), diagnostics_(diagnostics) {}

  void check() {
    program_.files.add("program.sir");
    for (const FunctionId id : program_.functions.ids()) declare(id);
    for (Function& function : program_.functions) checkFunction(function);
    for (Test& test : program_.tests) checkTest(test);
    for (Expectation& expectation : program_.expectations) expectation.function = resolve(expectation.functionName);
  }

 private:
  void declare(FunctionId id) {
    const Function& function = program_.functions[id];
    const FunctionId first = functions_.findOrAdd(function.name, [&] { return id; });
    if (first == id || function.name.empty()) return;
    diagnostics_.error(function.span, fmt::format("the function {} is already defined, on line {}",
                                                  inQuotes(function.name), program_.functions[first].line));
  }

  /// The function that a name means, or none if there is none whose signature is known.
  FunctionId resolve(Span name) {
    const FunctionId found = functions_.find(name.of(text_));
    if (found != kNo<FunctionId>) return program_.functions[found].hasBrokenHeader ? kNo<FunctionId> : found;
    if (!diagnostics_.full()) diagnostics_.error(name, program_.describeMissingFunction(name.of(text_)));
    return kNo<FunctionId>;
  }

  void checkFunction(Function& function) {
    const auto at = [&](uint32_t line) { return program_.positions.add({FileId{}, line, 1}); };
    function.position = at(function.line);
    for (Statement& statement : function.statements) statement.position = at(statement.line);
    for (Label& label : function.labels) label.position = at(label.line);
    for (Statement& statement : function.statements) {
      if (statement.op == Op::Call) statement.callee = resolve(statement.span);
    }
    const bool labelsExist = checkLabelsExist(function);
    readNamedFloats(function);
    inferTypes(function, program_, text_);
    if (!function.hasBrokenHeader && !function.hasBrokenLabel) checkVariablesExist(function);
    warnOfLookalikes(function, program_, diagnostics_);
    checkTypes(function, program_, text_, diagnostics_);
    checkLevel(function);
    if (labelsExist && !function.hasBrokenLines) checkFlow(function, program_, diagnostics_);
    // Where anything else is wrong, that is the likelier cause: `total = add total, 1` lacks a start, not a type.
    if (!diagnostics_.hasErrors()) checkAllTypesKnown(function, text_, diagnostics_);
    if (!diagnostics_.hasErrors()) checkRegisterRequests(function, program_, diagnostics_);
  }

  // One option mends them all, so a function gets one message, about the type that needs the most.
  void checkLevel(const Function& function) {
    Type type = function.resultType;
    Span place = function.span;
    const auto consider = [&](Type other, Span span) {
      if (levelOf(other) <= levelOf(type)) return;
      type = other;
      place = span;
    };
    for (const Variable& variable : function.variables) consider(variable.type, variable.firstMention);
    for (const Operand& operand : function.operandPool) consider(operand.type, operand.span);
    if (levelOf(type) <= program_.options.cpu) return;
    const int needed = 2 + static_cast<int>(levelOf(type));
    diagnostics_.error(place,
                       fmt::format("the type {} needs cpu=v{}, but this is compiled for cpu=v{}", nameOf(type), needed,
                                   2 + static_cast<int>(program_.options.cpu)),
                       fmt::format("add the line 'options cpu=v{}'", needed));
  }

  // Only the lower-case `inf` and `nan` are reserved. `INF` and `NaN` are literals too, unless they are assigned.
  static bool isNamedFloat(const Variable& variable) { return !variable.isAssigned && isWrittenAsFloat(variable.name); }

  static void readNamedFloats(Function& function) {
    if (std::none_of(function.variables.begin(), function.variables.end(), isNamedFloat)) return;
    for (Operand& operand : function.operandPool) {
      if (operand.isVariable() && isNamedFloat(function.variables[operand.variable])) operand = {.span = operand.span};
    }
  }

  bool checkLabelsExist(const Function& function) {
    for (const Label& missing : function.labels) {
      if (missing.isDefined || diagnostics_.full()) continue;
      Suggestion suggestion(missing.name);
      for (const LabelId label : function.labelsInOrder) suggestion.consider(function.labels[label].name);
      diagnostics_.error(missing.span, "no label is called " + inQuotes(missing.name), suggestion.hint());
    }
    return function.labelsInOrder.size() == function.labels.size();
  }

  void checkVariablesExist(const Function& function) {
    for (const Variable& variable : function.variables) {
      if (variable.isAssigned || variable.isOnBrokenLine || isNamedFloat(variable) || diagnostics_.full()) continue;
      diagnostics_.error(variable.firstMention, "no variable is called " + inQuotes(variable.name),
                         hintForVariable(function, variable.name));
    }
  }

  std::string hintForVariable(const Function& function, std::string_view name) const {
    if (std::string hint = hintForForeignValue(name); !hint.empty()) return hint;
    if (std::string hint = hintForLookalike(function, program_, name); !hint.empty()) return hint;
    if (name.size() > 1 && name[0] == '.' && name[1] >= '0' && name[1] <= '9')
      return "a number starts with a digit, as in 0.5";
    Suggestion suggestion(name);
    for (const Variable& variable : function.variables) {
      if (variable.isAssigned) suggestion.consider(variable.name);
    }
    if (!suggestion.hint().empty()) return suggestion.hint();
    return opNamed(name) ? "the operation of that name needs operands" : "nothing in this function assigns it";
  }

  void checkTest(Test& test) {
    test.function = resolve(test.functionName);
    if (test.function == kNo<FunctionId>) return;
    const Function& function = program_.functions[test.function];
    const std::span<const Assignee> parameters = function.ownParameters();
    if (!checkArgumentCount(test.functionName, function.name, parameters.size(), test.arguments.size(), diagnostics_))
      return;
    for (size_t i = 0; i < parameters.size(); ++i) {
      readLiteral(test.arguments[i], function.typeOf(parameters[i]), test.wideLiterals, text_, diagnostics_);
    }
    if (!test.result) return;
    if (function.resultType == Type::None) {
      diagnostics_.error(test.result->span, inQuotes(function.name) + " has no result to compare");
    } else {
      readLiteral(*test.result, function.resultType, test.wideLiterals, text_, diagnostics_);
    }
  }

  Program& program_;
  std::string_view text_;
  Diagnostics& diagnostics_;
  NameTable<FunctionId> functions_;
};

}  // namespace

void check(Program& program, std::string_view text, Diagnostics& diagnostics) {
  Checker(program, text, diagnostics).check();
}

}  // namespace spillway::sir
