#include "core/front/bril/checker.h"

#include <algorithm>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/front/bril/flow.h"
#include "core/front/bril/inference.h"
#include "core/front/bril/phis.h"
#include "core/program/problems.h"

namespace spillway::bril {
namespace {

class TypeChecker {
 public:
  TypeChecker(Function& function, Diagnostics& diagnostics) : function_(function), diagnostics_(diagnostics) {}

  bool run() {
    for (const Mention& parameter : function_.parameters) note(parameter);
    for (Block& block : function_.blocks) {
      if (!block.isReachable) continue;
      for (Instruction& instruction : block.instructions) check(instruction);
    }
    return isWhole_;
  }

 private:
  void check(Instruction& instruction) {
    instruction_ = &instruction;
    checkArguments(instruction.arguments);
    for (const Mention& argument : instruction.arguments) note(argument);
    if (!instruction.result.exists()) return;
    checkStatedType();
    instruction.result.types = typesGivenBy(instruction);
    note(instruction.result);
  }

  void checkArguments(std::vector<Mention>& arguments) {
    switch (instruction_->form()) {
      case Form::Compute:
      case Form::Not:
        for (Mention& argument : arguments) demand(argument, instruction_->operation->takes);
        return;
      case Form::Branch:
        return demand(arguments[0], ValueType::Bool);
      case Form::Alloc:
        return demand(arguments[0], ValueType::Int);
      case Form::Free:
      case Form::Load:
        return demand(arguments[0], TypeSet::pointers());
      case Form::PointerAdd:
        demand(arguments[0], TypeSet::pointers());
        return demand(arguments[1], ValueType::Int);
      case Form::Store:
        return checkStore(arguments[0], arguments[1]);
      case Form::Call:
        return checkCall(arguments);
      case Form::Return:
        return arguments.empty() ? void() : checkReturn(arguments[0]);
      default:
        for (Mention& argument : arguments) allow(argument, TypeSet::all());
    }
  }

  void checkStore(Mention& pointer, Mention& value) {
    const bool isKnown = !(pointer.types & TypeSet::pointers()).empty();
    demand(pointer, TypeSet::pointers());
    demand(value, isKnown ? pointer.types.pointees() : TypeSet::all());
  }

  void checkCall(std::vector<Mention>& arguments) {
    const Signature& signature = *instruction_->signature;
    const Word& callee = instruction_->callee;
    if (!signature.isStated) {
      for (Mention& argument : arguments) demand(argument, TypeSet::all());
      if (instruction_->result.exists() && !instruction_->statedType) reportUnstatedResult();
      return;
    }
    if (arguments.size() != signature.parameters.size())
      return error(callee.span,
                   program::describeArgumentCount(callee.text, signature.parameters.size(), arguments.size()));
    for (size_t i = 0; i < arguments.size(); ++i) demand(arguments[i], signature.parameters[i]);
    const std::string name = inQuotes(callee.text);
    if (!instruction_->result.exists()) {
      if (!signature.result.empty())
        error(callee.span, fmt::format("{} gives {}, which its call must assign", name, describe(signature.result)));
    } else if (signature.result.empty()) {
      error(callee.span, name + " has no result");
    } else if (const TypeSet given = typesGivenBy(*instruction_); given.hasSeveral()) {
      reportUnstatedResult();
    } else if (!signature.result.has(given.first())) {
      error(callee.span, fmt::format("{} gives {}, not {}", name, describe(signature.result), describe(given)));
    }
  }

  void reportUnstatedResult() { error(instruction_->result.span, "the type of this result must be stated"); }

  // brili pays no heed to what main returns.
  void checkReturn(Mention& value) {
    if (function_.resultType) return demand(value, *function_.resultType);
    if (function_.isMain()) return demand(value, value.types.empty() ? ValueType::Int : value.types.first());
    error(value.span, inQuotes(function_.name.text) + " has no result; to give it one, state its type before the '{'");
  }

  void checkStatedType() {
    const TypeSet given = instruction_->result.types;
    const std::optional<ValueType> stated = instruction_->statedType;
    if (!stated || given.empty() || given.has(*stated)) return;
    diagnostics_.warn(instruction_->result.span,
                      fmt::format("{} is stated to be {}, but it gets {}", quoted(instruction_->result),
                                  describe(*stated), describe(given)));
  }

  /// Leaves the argument with one of these types.
  void demand(Mention& argument, TypeSet wanted) {
    allow(argument, wanted);
    if (!argument.types.hasSeveral()) return;
    error(argument.span, fmt::format("{} may be {} here, depending on the path; give each its own name",
                                     quoted(argument), describe(argument.types)));
  }

  /// Leaves it with some. Where it has another when the program runs, the interpreter says so.
  void allow(Mention& argument, TypeSet wanted) {
    if (argument.types.empty()) {
      warnOfUnassigned(argument);
      argument.types = wanted.first();
    } else if ((argument.types & wanted).empty()) {
      const std::string_view user =
          instruction_->form() == Form::Call ? instruction_->callee.text : instruction_->operation->name;
      error(argument.span, fmt::format("{} needs {} here, but {} is {}{}", inQuotes(user), describe(wanted),
                                       quoted(argument), describe(argument.types), hintAtTwin(argument.types)));
      argument.types = wanted.first();
    } else {
      argument.types = argument.types & wanted;
    }
  }

  /// "; did you mean 'fadd'?"
  std::string hintAtTwin(TypeSet types) const {
    const OperationInfo& used = *instruction_->operation;
    for (const OperationInfo& other : operations()) {
      const bool isTwin = used.form == Form::Compute && other.form == Form::Compute && other.op == used.op;
      if (isTwin && types == other.takes) return fmt::format("; did you mean '{}'?", other.name);
    }
    return "";
  }

  // It is no error, since no run may come this way.
  void warnOfUnassigned(const Mention& argument) {
    const Name& name = function_.names[argument.name];
    if (instruction_->isImplied || !name.mayBeUnassigned || ++warningCount_ > limits::kDiagnostics) return;
    if (name.isShadow)
      return diagnostics_.warn(argument.span, "no 'set' comes before this 'get' of " + quoted(argument));
    if (name.isAssigned)
      return diagnostics_.warn(argument.span, quoted(argument) + " has no value yet on any path to here");
    Suggestion suggestion(name.text);
    for (const Name& other : function_.names) {
      if (other.isAssigned) suggestion.consider(other.text);
    }
    const bool isLiteral = name.text == "true" || name.text == "false";
    const std::string hint = isLiteral ? "only 'const' takes a literal" : suggestion.hint();
    diagnostics_.warn(argument.span,
                      fmt::format("nothing assigns {}{}{}", quoted(argument), hint.empty() ? "" : "; ", hint));
  }

  void note(const Mention& mention) {
    Name& name = function_.names[mention.name];
    name.types |= mention.types;
    name.needsTag = name.needsTag || mention.types.hasSeveral();
  }

  std::string quoted(const Mention& mention) const { return inQuotes(function_.names[mention.name].text); }

  void error(Span span, std::string message) {
    diagnostics_.error(span, std::move(message));
    isWhole_ = false;
  }

  Function& function_;
  Diagnostics& diagnostics_;
  const Instruction* instruction_ = nullptr;
  uint32_t warningCount_ = 0;
  bool isWhole_ = true;
};

bool findCallees(Function& function, const FindSignature& findSignature) {
  bool hasAll = true;
  for (Block& block : function.blocks) {
    for (Instruction& instruction : block.instructions) {
      if (instruction.form() != Form::Call) continue;
      instruction.signature = findSignature(instruction.callee);
      hasAll = hasAll && instruction.signature != nullptr;
    }
  }
  return hasAll;
}

}  // namespace

bool check(Function& function, const FindSignature& findSignature, Diagnostics& diagnostics) {
  const bool hasCallees = findCallees(function, findSignature);
  if (function.isBroken || !connectBlocks(function, diagnostics) || !replacePhis(function, diagnostics)) return false;
  if (!hasCallees) return false;
  if (inferTypes(function)) return TypeChecker(function, diagnostics).run();
  diagnostics.error(function.name.span,
                    fmt::format("{} has more than the limit of {} million live values, summed over its blocks",
                                inQuotes(function.name.text), limits::kLiveValues / 1'000'000));
  return false;
}

}  // namespace spillway::bril
