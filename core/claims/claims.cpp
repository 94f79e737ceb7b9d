#include "core/claims/claims.h"

#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/claims/avoidance.h"
#include "core/claims/search.h"
#include "core/engines/parameters.h"
#include "core/ir/literal.h"
#include "core/program/problems.h"

namespace spillway::claims {
namespace {

void readResult(const program::Function& function, const program::Draft& program, Binding<Test>& binding) {
  Test& test = binding.claim;
  const Span span = test.result->span;
  if (function.resultType == Type::None)
    return binding.misfits.push_back({span, inQuotes(function.name) + " has no result to compare"});
  if (isPointer(function.resultType) && test.textOf(span) != kNull) {
    return binding.misfits.push_back(
        {span, "a ptr can only be compared with null", "test a function that reads or prints what it points at"});
  }
  Argument result =
      readArgument(test, *test.result, function.resultType, function.resultSourceType, program, binding.misfits);
  test.resultBits = result.bits;
  if (!result.array) test.resultText = valueText(result.bits, function.resultType, function.resultSourceType, program);
  test.resultArray = std::move(result.array);
}

void readLiterals(const program::Function& function, const program::Draft& program, Binding<Test>& binding) {
  Test& test = binding.claim;
  std::vector<bool> areLent;
  for (const Literal& each : test.arguments)
    areLent.push_back(each.is == Literal::Is::Array || each.is == Literal::Is::String ||
                      test.textOf(each.span) == kNull);
  const std::vector<Parameter> parameters = parametersOf(function, areLent);
  if (const std::optional<Failure> failure = whyNotCallable(function))
    return binding.misfits.push_back({test.functionSpan, failure->message});
  if (parameters.size() != test.arguments.size()) {
    return binding.misfits.push_back(
        {test.functionSpan, program::describeArgumentCount(function.name, parameters.size(), test.arguments.size())});
  }
  std::vector<Argument> arguments;
  arguments.reserve(parameters.size());
  for (size_t i = 0; i < parameters.size(); ++i)
    arguments.push_back(
        readArgument(test, test.arguments[i], parameters[i].type, parameters[i].sourceType, program, binding.misfits));
  if (test.input) test.call.input = Input(*test.input);
  if (binding.misfits.empty()) test.call = callWith(test.call, arguments, plainestSampleOf(arguments));
  if (test.model) test.choices = std::move(arguments);
  test.resultType = function.resultType;
  if (test.result) readResult(function, program, binding);
  if (function.isUntyped() && !binding.misfits.empty()) binding.misfits.front().hint = hintAtTypes(function);
}

std::string hintForView(std::string_view name) {
  if (name == "remarks") return "they are in the view 'costs'";
  return name == "times" ? "that one differs from run to run, so no claim can be about it"
                         : hintAmong(name, render::kViewNames);
}

/// Why two functions cannot be compared.
std::optional<Mistake> findUnlikeSignature(const Test& test, const program::Draft& program,
                                           const program::Draft& home) {
  const program::Function& subject = program.functions[test.call.function];
  const program::Function& model = home.functions[test.modelFunction];
  const std::string own = program.nameOf(prototypeOf(subject, test.call));
  const std::string other = home.nameOf(prototypeOf(model, test.call));
  if (own != other) {
    return Mistake{test.model->span,
                   fmt::format("{} is {}, but {} is {}", inQuotes(test.functionName), own, test.nameOfModel(), other),
                   hintAtTypes(subject.isUntyped() ? subject : model)};
  }
  const Type result = test.resultType;
  if (result == Type::None || isNumeric(result) || isArrayOfScalars(result)) return std::nullopt;
  return Mistake{test.model->span, fmt::format("'like' cannot compare a {}", program.nameOf(result)),
                 "test functions that call these, and print what they give"};
}

}  // namespace

bool Test::canBeSettledBy(Engine engine) const {
  if (trap == Trap::Undefined) return engine == Engine::Interpreter;
  if (!steps.empty()) return engine == Engine::Stepper;
  return counters.empty() || engine != Engine::Interpreter;
}

std::vector<std::string> linesOfTests(const Claims& claims, std::optional<FunctionId> only) {
  std::vector<std::string> lines;
  for (const Test& test : claims.tests) {
    if (only && (test.call.function != *only || test.model)) continue;
    std::string& line = lines.emplace_back(fmt::format("{}", fmt::join(linesOf(test.text), " ")));
    if (test.points != 1) line += fmt::format(" points {}", test.points);
    if (test.isHidden) line += " hidden";
    if (test.knownFault) line += " xfail " + stringLiteral(*test.knownFault);
  }
  return lines;
}

Binder::Binder(const program::Draft& program, std::shared_ptr<const Compilation> modelHome)
    : program_(program), modelHome_(std::move(modelHome)) {
  for (const bool takesLocal : {false, true}) {
    for (const FunctionId id : program.functions.ids()) {
      if (program.functions[id].isLocal == takesLocal)
        functions_.findOrAdd(program.functions[id].name, [&] { return id; });
    }
  }
}

Binding<Test> Binder::bind(StatedTest stated) const {
  Binding<Test> binding = {{std::move(stated)}};
  const FunctionId function = resolve(binding.claim, binding.misfits);
  binding.claim.call.function = function;
  if (function != kNo<FunctionId>) readLiterals(program_.functions[function], program_, binding);
  if (binding.claim.model) bindModel(binding);
  return binding;
}

void Binder::bindModel(Binding<Test>& binding) const {
  Test& test = binding.claim;
  const program::Draft& home = modelHome_ ? modelHome_->program() : program_;
  test.modelHome = modelHome_;
  test.modelFunction = home.functionNamed(test.model->text).value_or(kNo<FunctionId>);
  if (test.modelFunction == kNo<FunctionId>)
    return binding.misfits.push_back({test.model->span, home.describeMissingFunction(test.model->text)});
  if (test.call.function == kNo<FunctionId>) return;
  if (std::optional<Mistake> misfit = findUnlikeSignature(test, program_, home))
    binding.misfits.push_back(std::move(*misfit));
}

Binding<Expectation> Binder::bind(StatedExpectation stated) const {
  Binding<Expectation> binding = {{std::move(stated)}};
  findView(binding.claim, binding.misfits);
  if (binding.misfits.empty()) binding.claim.function = resolve(binding.claim, binding.misfits);
  return binding;
}

// A function's name may have dots, and comes first.
void Binder::findView(StatedExpectation& expectation, std::vector<Mistake>& misfits) const {
  const std::string_view whole = expectation.functionName;
  const size_t dot = whole.rfind('.');
  if (!expectation.searchesText() || expectation.view || dot == std::string_view::npos) return;
  if (functions_.find(whole) != kNo<FunctionId>) return;
  const std::string_view name = whole.substr(dot + 1);
  if (const std::optional<size_t> view = findWord(name, render::kViewNames)) {
    expectation.view = static_cast<render::View>(*view);
    expectation.functionSpan.length = static_cast<uint32_t>(dot);
    expectation.functionName.resize(dot);
  } else if (functions_.find(whole.substr(0, dot)) != kNo<FunctionId>) {
    const auto length = static_cast<uint32_t>(name.size());
    misfits.push_back({{expectation.functionSpan.end() - length, length},
                       "no view of the code is called " + inQuotes(name),
                       hintForView(name)});
  }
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
  for (const Expectation& expectation : claims.expectations) {
    if (expectation.searchesText() && !diagnostics.full()) checkSought(expectation, program_, diagnostics);
    checkAvoided(expectation, program_, diagnostics);
  }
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
  if (const FunctionId found = functions_.find(claim.functionName); found != kNo<FunctionId>) return found;
  if (const std::optional<FunctionId> aliased = program_.functionNamed(claim.functionName)) return *aliased;
  misfits.push_back({claim.functionSpan, program_.describeMissingFunction(claim.functionName)});
  return kNo<FunctionId>;
}

}  // namespace spillway::claims
