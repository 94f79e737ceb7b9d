#include "core/front/sir/mismatches.h"

#include <algorithm>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/disjoint_sets.h"
#include "core/front/sir/inference.h"
#include "core/ir/literal.h"

namespace spillway::sir {
namespace {

bool keepsType(Op op) {
  return op == Op::Copy || (isArithmetic(op) && infoOf(op).signature != Signature::Special &&
                            infoOf(op).signature != Signature::Conversion);
}

/// Variables that meet in copies and arithmetic, and so can only change their type together.
class TypeFamilies {
 public:
  struct Family {
    bool isFixed = false;                 // something other than a literal gives or needs its type
    bool isComputed = false;              // arithmetic assigns one of them
    bool needsIntegers = false;           // as a condition, a count or in an operation that floats lack
    std::vector<const Statement*> seeds;  // the first assignments that have only literals
    std::vector<Span> literals;
  };

  TypeFamilies(const Function& function, std::span<const Mismatch> mismatches)
      : function_(function), sets_(function.variables.size()), families_(function.variables.size()) {
    for (const Mismatch& mismatch : mismatches) mismatched_.insert(mismatch.mistake.span.offset);
    for (const Statement& statement : function.statements) {
      if (keepsType(statement.op)) join(statement);
    }
    for (const Assignee& parameter : function.parameterPool) of(parameter.variable).isFixed = true;
    IdMap<VariableId, bool> isAssigned(function.variables.size());
    for (const Statement& statement : function.statements) {
      fixOperands(statement);
      findIntegerUses(statement);
      if (!statement.result.exists()) continue;
      describeResult(statement, !isAssigned[statement.result.variable]);
      isAssigned[statement.result.variable] = true;
    }
  }

  Family& of(VariableId variable) { return families_[sets_.rootOf(variable)]; }

 private:
  std::span<const Operand> sharingOperands(const Statement& statement) const {
    return operandsSharingType(statement).of(function_.operandPool);
  }

  void join(const Statement& statement) {
    const VariableId giver = giverOfType(statement, function_);
    const auto tie = [&](VariableId other) {
      if (function_.variables[other].type == function_.variables[giver].type) sets_.join(other, giver);
    };
    for (const Operand& operand : sharingOperands(statement)) {
      if (operand.isVariable()) tie(operand.variable);
    }
    if (!givesTruth(statement.op)) tie(statement.result.variable);
  }

  void fixUnlessMismatched(VariableId variable, Span place) {
    if (!mismatched_.contains(place.offset)) of(variable).isFixed = true;
  }

  void fixOperands(const Statement& statement) {
    const auto fixAll = [&](std::span<const Operand> operands) {
      for (const Operand& operand : operands) {
        if (operand.isVariable()) fixUnlessMismatched(operand.variable, operand.span);
      }
    };
    const Op op = statement.op;
    for (const Target& target : function_.targetsOf(statement)) fixAll(function_.argumentsOf(target));
    if (!keepsType(op)) {
      if (op != Op::Print && op != Op::Br && op != Op::Guard && op != Op::Switch)
        fixAll(function_.operandsOf(statement));
      return;
    }
    const VariableId giver = giverOfType(statement, function_);
    for (const Operand& operand : sharingOperands(statement)) {
      if (operand.isLiteral() && giver != kNo<VariableId>) of(giver).literals.push_back(operand.span);
    }
  }

  void findIntegerUses(const Statement& statement) {
    const Op op = statement.op;
    const bool hasCondition = op == Op::Br || op == Op::Guard || op == Op::Switch || op == Op::Select;
    if (!hasCondition && infoOf(op).domain != Domain::Integers) return;
    for (const Operand& operand : function_.operandsOf(statement)) {
      if (operand.isVariable()) of(operand.variable).needsIntegers = true;
      if (hasCondition) return;
    }
  }

  void describeResult(const Statement& statement, bool isFirst) {
    const Assignee& result = statement.result;
    const Variable& variable = function_.variables[result.variable];
    if (variable.isStated) of(result.variable).isFixed = true;
    if (!keepsType(statement.op) || givesTruth(statement.op)) return fixUnlessMismatched(result.variable, result.span);
    if (statement.op != Op::Copy && statement.op != Op::Select) of(result.variable).isComputed = true;
    const std::span<const Operand> operands = sharingOperands(statement);
    if (isFirst && !variable.isTemporary() &&
        std::all_of(operands.begin(), operands.end(), [](const Operand& each) { return each.isLiteral(); }))
      of(result.variable).seeds.push_back(&statement);
  }

  const Function& function_;
  std::unordered_set<uint32_t> mismatched_;
  DisjointSets<VariableId> sets_;
  IdMap<VariableId, Family> families_;
};

class MismatchReporter {
 public:
  MismatchReporter(std::span<const Mismatch> mismatches, const Function& function, std::string_view text)
      : function_(function), text_(text), families_(function, mismatches) {}

  // Of two that could each take the other's type, the narrower gives way, so that no value is lost.
  void report(const Mismatch& mismatch, Diagnostics& diagnostics) {
    const auto [narrow, wide] =
        std::minmax(mismatch.found, mismatch.wanted, [](const auto& a, const auto& b) { return a.type < b.type; });
    if (isReported(narrow, wide.type) || isReported(wide, narrow.type)) return;
    for (const auto& [side, type] : {std::pair(narrow, wide.type), std::pair(wide, narrow.type)}) {
      if (!couldBe(side, type)) continue;
      retyped_.emplace_back(&families_.of(side.variable), type);
      return describe(families_.of(side.variable), type, mismatch.mistake.span).reportTo(diagnostics);
    }
    mismatch.mistake.reportTo(diagnostics);
  }

 private:
  using Family = TypeFamilies::Family;

  bool isReported(Mismatch::Side side, Type type) {
    if (side.variable == kNo<VariableId>) return false;
    const std::pair<const Family*, Type> change = {&families_.of(side.variable), type};
    return std::find(retyped_.begin(), retyped_.end(), change) != retyped_.end();
  }

  bool couldBe(Mismatch::Side side, Type type) {
    if (side.variable == kNo<VariableId> || !isScalar(side.type) || !isScalar(type)) return false;
    const Family& family = families_.of(side.variable);
    const auto fits = [&](Span literal) { return static_cast<bool>(parseLiteral(literal.of(text_), type)); };
    const auto isRetyped = [&](const auto& change) { return change.first == &family; };
    // A sum of bytes should not become a byte.
    if ((family.isComputed && sizeOf(type) < sizeOf(Type::I32)) || (family.needsIntegers && isFloat(type)))
      return false;
    return !family.isFixed && !family.seeds.empty() && std::none_of(retyped_.begin(), retyped_.end(), isRetyped) &&
           std::all_of(family.literals.begin(), family.literals.end(), fits);
  }

  Mistake describe(const Family& family, Type type, Span need) const {
    constexpr size_t kMostShown = 4;
    std::vector<std::string> statements;
    for (const Statement* seed : std::span(family.seeds).first(std::min(family.seeds.size(), kMostShown))) {
      const Span value = seed->span.through(function_.operandsOf(*seed).back().span);
      statements.push_back(
          inQuotes(fmt::format("{}: {} = {}", seed->result.span.of(text_), nameOf(type), value.of(text_))));
    }
    const Assignee& first = family.seeds.front()->result;
    return {first.span,
            fmt::format("{} is {}, as its literal is, but line {} needs {}", inQuotes(first.span.of(text_)),
                        nameOf(function_.typeOf(first)), lineOf(need), nameOf(type)),
            fmt::format("state the type: {}", fmt::join(statements, " and "))};
  }

  uint32_t lineOf(Span place) const {
    const auto startsBefore = [&](const Statement& statement) { return statement.line.start <= place.offset; };
    return std::partition_point(function_.statements.begin(), function_.statements.end(), startsBefore)[-1].line.number;
  }

  const Function& function_;
  std::string_view text_;
  TypeFamilies families_;
  std::vector<std::pair<const Family*, Type>> retyped_;
};

}  // namespace

void reportMismatches(std::span<const Mismatch> mismatches, const Function& function, std::string_view text,
                      Diagnostics& diagnostics) {
  if (mismatches.empty()) return;
  MismatchReporter reporter(mismatches, function, text);
  for (const Mismatch& mismatch : mismatches) {
    if (!diagnostics.full()) reporter.report(mismatch, diagnostics);
  }
}

}  // namespace spillway::sir
