#include "core/front/sir/translation.h"

#include <algorithm>
#include <vector>

#include "core/front/sir/checker.h"
#include "core/front/sir/function_translator.h"
#include "core/front/sir/problem_reporter.h"
#include "core/front/sir/type_checker.h"
#include "core/front/sir/upstream_marks.h"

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

}  // namespace

void translate(Tree& tree, program::Builder& builder, FileId file, Diagnostics& diagnostics) {
  Globals globals(tree, diagnostics);
  Checker checker(tree, globals, diagnostics);
  ProblemReporter reporter(tree.text, diagnostics);
  ItemTranslator items(tree, globals, builder, file);
  builder.reservePositions(countPositions(tree));
  builder.setUpstream(findUpstreamMarks(tree.text));
  items.translate();
  for (const FunctionId id : tree.functions.ids()) {
    Function& function = tree.functions[id];
    checker.check(function);
    translateFunction(function, builder.define(id), items);
    for (const program::Problem& problem : builder.problems().take()) {
      const Span whole = reporter.spanAt(builder.draft().positions[problem.place.position]);
      reporter.report(problem, spanOfPlace(problem.place, whole, function));
    }
    // Where anything else is wrong, that is the likelier cause: `total = add total, 1` lacks a start, not a type.
    if (!diagnostics.hasErrors()) checkAllTypesKnown(function, tree.text, diagnostics);
    dropBody(function);
  }
  const auto isBeyondUse = [&](const claims::Claim& claim) {
    return globals.defines(claim.functionName) && globals.find(claim.functionName)->isBroken;
  };
  std::erase_if(tree.claims.tests, isBeyondUse);
  std::erase_if(tree.claims.expectations, isBeyondUse);
}

}  // namespace spillway::sir
