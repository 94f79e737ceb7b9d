#include "core/front/sir/translation.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/front/sir/checker.h"
#include "core/front/sir/function_translator.h"
#include "core/front/sir/type_checker.h"
#include "core/front/sir/upstream_marks.h"
#include "core/front/source/problem_reporter.h"

namespace spillway::sir {
namespace {

size_t countPositions(const Tree& tree) {
  size_t count = tree.functions.size();
  for (const Function& function : tree.functions)
    count += function.variables.size() + function.requests.size() + function.labels.size() + function.statements.size();
  return count;
}

/// `whole` is the span of the statement, or whatever else is at the position.
Span spanOfPlace(program::Problem::Place place, Span whole, const Function& function) {
  if (place.operand == program::Problem::Place::kWhole) return whole;
  const auto isThere = [&](const Statement& each) { return each.span.offset == whole.offset; };
  const auto statement = std::find_if(function.statements.begin(), function.statements.end(), isThere);
  if (statement == function.statements.end()) return whole;
  const uint32_t addedCallee = statement->callee != nullptr && !isPlainCall(*statement) ? 1 : 0;
  const uint32_t index = statement->operands.first + place.operand - addedCallee;
  return index < function.operandPool.size() ? function.operandPool[index].span : whole;
}

// So that the tree and the program are never both whole.
void dropBody(Function& function) {
  function.statements = std::vector<Statement>();
  function.operandPool = std::vector<Operand>();
  function.targetPool = std::vector<Target>();
  function.labels = {};
}

class TreeUnit : public front::Unit {
 public:
  explicit TreeUnit(Tree tree) : tree_(std::move(tree)) {}

  void declare(const front::Joint& joint) override {
    joint.builder.reservePositions(joint.builder.draft().positions.size() + countPositions(tree_));
    joint.builder.addUpstream(findUpstreamMarks(tree_.text), joint.file);
    items_.emplace(tree_, joint).declare();
  }

  void define(const front::Joint& joint) override {
    Globals globals(tree_, joint.diagnostics, &items_->placement());
    Checker checker(tree_, globals, joint.diagnostics);
    front::ProblemReporter reporter(tree_.text, joint.diagnostics);
    items_->defineData(globals);
    for (const FunctionId id : tree_.functions.ids()) {
      Function& function = tree_.functions[id];
      checker.check(function);
      translateFunction(function, joint.builder.define(items_->placement().idOf(id)), *items_);
      for (const program::Problem& problem : joint.builder.problems().take()) {
        const Span whole = reporter.spanAt(joint.builder.draft().positions[problem.place.position]);
        reporter.report(problem, spanOfPlace(problem.place, whole, function));
      }
      // Where anything else is wrong, that is the likelier cause: `total = add total, 1` lacks a start, not a type.
      if (!joint.diagnostics.hasErrors()) checkAllTypesKnown(function, tree_.text, joint.diagnostics);
      dropBody(function);
    }
  }

 private:
  Tree tree_;
  std::optional<ItemTranslator> items_;
};

}  // namespace

std::unique_ptr<front::Unit> unitOf(Tree tree) { return std::make_unique<TreeUnit>(std::move(tree)); }

}  // namespace spillway::sir
