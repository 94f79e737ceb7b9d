#include "core/claims/claims.h"

#include <utility>

#include "core/ir/written_literal.h"
#include "core/program/problems.h"

namespace spillway::claims {
namespace {

WideBits readAs(Type type, const Literal& literal, Binding<Test>& binding) {
  if (literal.is == Literal::Is::Any || literal.is == Literal::Is::Range) return {};
  std::vector<Span> lanes;
  for (const Literal& lane : literal.parts) lanes.push_back(lane.span);
  const WrittenLiteral written = {binding.claim.textOf(literal.span), literal.span, lanes};
  WideBits bits{};
  if (std::optional<Mistake> misfit = written.read(type, bits)) binding.misfits.push_back(std::move(*misfit));
  return bits;
}

void readLiterals(const program::Function& function, Binding<Test>& binding) {
  Test& test = binding.claim;
  const std::span<const program::Assignee> parameters = function.ownParameters();
  if (parameters.size() != test.arguments.size()) {
    return binding.misfits.push_back(
        {test.functionSpan, program::describeArgumentCount(function.name, parameters.size(), test.arguments.size())});
  }
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Type type = function.typeOf(parameters[i]);
    const WideBits bits = readAs(type, test.arguments[i], binding);
    for (const uint64_t word : wordsOf(bits, type)) test.call.arguments.push_back(word);
  }
  test.resultType = function.resultType;
  if (!test.result) return;
  if (function.resultType == Type::None)
    return binding.misfits.push_back({test.result->span, inQuotes(function.name) + " has no result to compare"});
  test.resultBits = readAs(function.resultType, *test.result, binding);
}

}  // namespace

Binder::Binder(const program::Draft& program, std::shared_ptr<const Compilation> modelHome)
    : program_(program), modelHome_(std::move(modelHome)) {
  for (const FunctionId id : program.functions.ids())
    functions_.findOrAdd(program.functions[id].name, [&] { return id; });
}

Binding<Test> Binder::bind(StatedTest stated) const {
  Binding<Test> binding = {{std::move(stated)}};
  const FunctionId function = resolve(binding.claim, binding.misfits);
  binding.claim.call.function = function;
  if (function != kNo<FunctionId>) readLiterals(program_.functions[function], binding);
  if (binding.claim.model) bindModel(binding);
  return binding;
}

void Binder::bindModel(Binding<Test>& binding) const {
  Test& test = binding.claim;
  const program::Draft& home = modelHome_ ? modelHome_->program() : program_;
  test.modelHome = modelHome_;
  test.modelFunction = home.functionNamed(test.model->text).value_or(kNo<FunctionId>);
  if (test.modelFunction == kNo<FunctionId>)
    binding.misfits.push_back({test.model->span, home.describeMissingFunction(test.model->text)});
}

Binding<Expectation> Binder::bind(StatedExpectation stated) const {
  Binding<Expectation> binding = {{std::move(stated)}};
  binding.claim.function = resolve(binding.claim, binding.misfits);
  return binding;
}

Claims Binder::bindAll(Stated stated, Diagnostics& diagnostics) const {
  const auto bindEach = [&](auto& from, auto& to) {
    to.reserve(from.size());
    for (auto& each : from) {
      if (diagnostics.full()) return;
      auto binding = bind(std::move(each));
      for (const Mistake& misfit : binding.misfits) misfit.reportTo(diagnostics);
      if (binding.misfits.empty()) to.push_back(std::move(binding.claim));
    }
  };
  Claims claims;
  bindEach(stated.tests, claims.tests);
  bindEach(stated.expectations, claims.expectations);
  for (Name& name : stated.exercises) {
    if (functions_.find(name.text) != kNo<FunctionId>) {
      claims.exercises.push_back(std::move(name));
    } else {
      diagnostics.error(name.span, program_.describeMissingFunction(name.text));
    }
  }
  return claims;
}

FunctionId Binder::resolve(const Claim& claim, std::vector<Mistake>& misfits) const {
  const FunctionId found = functions_.find(claim.functionName);
  if (found == kNo<FunctionId>)
    misfits.push_back({claim.functionSpan, program_.describeMissingFunction(claim.functionName)});
  return found;
}

}  // namespace spillway::claims
