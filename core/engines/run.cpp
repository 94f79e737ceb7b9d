#include "core/engines/run.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/check.h"
#include "core/base/limits.h"
#include "core/convention/checker.h"
#include "core/engines/arrays.h"
#include "core/engines/parameters.h"
#include "core/interp/judge/judge.h"
#include "core/ir/literal.h"
#include "core/ir/vector_literal.h"
#include "core/program/problems.h"
#include "core/runtime/loans.h"

namespace spillway {
namespace {

class InterpreterRun : public Run {
 public:
  InterpreterRun(std::shared_ptr<const Compilation> compilation, const Call& call)
      : compilation_(std::move(compilation)),
        memory_(compilation_->image()),
        heap_(compilation_->image()->metadata, memory_),
        resultType_(compilation_->program().functions[call.function].resultType),
        interpreter_(compilation_->program(), compilation_->image()->metadata, call.input) {
    const Call placed =
        withAddresses(*compilation_, call, [&](const std::string& bytes) { return interpreter_.lend(bytes); });
    loans_ = Loans(placed.arrays, heap_, memory_);
    interpreter_.start(call.function, placed.arguments);
  }

  std::optional<Outcome> advance(uint64_t fuel) override {
    const RootWalk roots = [&](Collector& collector) {
      interpreter_.updateRoots(collector);
      loans_.updateRoots(collector);
    };
    if (outcome_) return outcome_;
    const interp::Stop stop = interpreter_.run(fuel, {memory_, heap_, output_, roots});
    if (stop != interp::Stop::Paused) outcome_ = conclude(outcomeOf(stop));
    return outcome_;
  }

  Outcome abandon() const override { return conclude({.status = Status::TimedOut}); }
  std::string_view output() const override { return output_.view(); }
  std::string_view errors() const override { return interpreter_.errors(); }

 private:
  Outcome outcomeOf(interp::Stop stop) const {
    if (stop == interp::Stop::Returns) return Outcome::returned(interpreter_.result());
    return stop == interp::Stop::Throws ? interpreter_.uncaught() : interpreter_.outcome();
  }

  Outcome conclude(Outcome outcome) const {
    outcome.output = output_.text();
    outcome.errors = interpreter_.errors();
    outcome.instructions = interpreter_.instructions();
    outcome.arrays = loans_.readBack(outcome, resultType_, memory_, [&](uint64_t address, std::span<uint8_t> bytes) {
      const std::span<const uint8_t> held = interpreter_.bytesAt(address);
      std::copy_n(held.begin(), std::min(held.size(), bytes.size()), bytes.begin());
    });
    return outcome;
  }

  std::shared_ptr<const Compilation> compilation_;
  stepper::Memory memory_;
  Heap heap_;
  Loans loans_;
  Type resultType_;
  Output output_;
  interp::Judge interpreter_;
  std::optional<Outcome> outcome_;
};

class StepperRun : public Run {
 public:
  StepperRun(const Compilation& compilation, const Call& call)
      : machine_(convention::startMachine(compilation.image(), launchOf(compilation, call))) {}

  std::optional<Outcome> advance(uint64_t fuel) override {
    machine_.run(fuel);
    return machine_.outcome();
  }
  Outcome abandon() const override { return machine_.timedOut(); }
  std::string_view output() const override { return machine_.output(); }
  std::string_view errors() const override { return machine_.vm().errors(); }

 private:
  stepper::Machine machine_;
};

const program::Function& calleeOf(const Compilation& compilation, const Call& call) {
  return compilation.program().functions[call.function];
}

std::optional<Failure> addArgument(Call& call, std::string_view text, const Parameter& parameter,
                                   const program::Program& program) {
  const Type type = parameter.type;
  if (isScalar(type) && parameter.sourceType != kNo<program::SourceTypeId>) {
    const Result<uint64_t> bits = program::parseScalar(text, program.sourceTypes[parameter.sourceType]);
    if (!bits) return bits.failure();
    call.arguments.push_back(*bits);
    return std::nullopt;
  }
  if (isWrittenAsArray(text)) {
    Result<LentArray> array = parseArray(text);
    std::optional<Failure> failure = array ? whyUnfit(*array, type, program.nameOf(type)) : array.failure();
    if (failure) return failure;
    array->isRaw = isPointer(type);
    lend(call, std::move(*array));
    return std::nullopt;
  }
  const Result<WideBits> bits = parseValue(text, type);
  if (!bits) return takesArrays(type) ? Failure{describeMissingArray(text, type)} : bits.failure();
  for (const uint64_t word : wordsOf(*bits, type)) call.arguments.push_back(word);
  return std::nullopt;
}

/// The function in assembly whose last instruction has gone on into the gap after it.
std::optional<FunctionId> functionRunOutOf(const Compilation& compilation, const Outcome& outcome) {
  if (outcome.status != Status::Trapped || outcome.trap != Trap::BadInstruction ||
      compilation.functionAt(outcome.address))
    return std::nullopt;
  const std::optional<FunctionId> before = compilation.functionAt(outcome.address - 1);
  return before && compilation.isAssembly(*before) ? before : std::nullopt;
}

std::string causeOfTrap(const Compilation& compilation, const Call& call, const Outcome& outcome) {
  constexpr std::string_view kHowToEnd = "_start has nowhere to return to, and must end with exit";
  if (const std::optional<FunctionId> left = functionRunOutOf(compilation, outcome)) {
    return fmt::format("it ran past the end of {}; {}", inQuotes(compilation.nameOf(*left)),
                       compilation.recordOf(*left).isStart ? kHowToEnd : "is a ret missing?");
  }
  if (!compilation.recordOf(call.function).isStart || outcome.trap != Trap::BadInstruction) return outcome.message;
  // The CPU does not tell from where it went astray.
  const std::vector<object::Instruction>& rows = compilation.describe(call.function).locations.instructions;
  const bool mayHaveReturned = std::any_of(rows.begin(), rows.end(), [](const object::Instruction& each) {
    return each.purpose == object::Purpose::Return;
  });
  const bool isElsewhere = compilation.functionAt(outcome.address).value_or(call.function) != call.function;
  return mayHaveReturned && !isElsewhere ? fmt::format("{}; {}", outcome.message, kHowToEnd) : outcome.message;
}

class SkippedRun : public Run {
 public:
  std::optional<Outcome> advance(uint64_t) override { return abandon(); }
  Outcome abandon() const override { return Outcome::skipped("the interpreter cannot run a program with assembly"); }
  std::string_view output() const override { return ""; }
  std::string_view errors() const override { return ""; }
};

}  // namespace

std::string valueText(const WideBits& bits, Type type, program::SourceTypeId stated, const program::Draft& program) {
  const bool isStated = isScalar(type) && stated != kNo<program::SourceTypeId>;
  return isStated ? program::scalarText(bits[0], program.sourceTypes[stated]) : valueText(bits, type);
}

std::optional<Failure> whyNotCallable(const program::Function& function) {
  const Prototype prototype = function.prototype();
  const auto isAggregate = [](const PassedType& passed) { return passed.isAggregate(); };
  if (!isAggregate(prototype.result) &&
      std::none_of(prototype.parameters.begin(), prototype.parameters.end(), isAggregate))
    return std::nullopt;
  return Failure{inQuotes(function.name) +
                 " takes or gives a struct, which has no literal; call it from another function"};
}

Result<Call> parseCall(const Compilation& compilation, std::string_view function,
                       std::span<const std::string> arguments) {
  const std::optional<FunctionId> id = compilation.program().functionNamed(function);
  if (!id) return Failure{compilation.program().describeMissingFunction(function)};
  Call call = {*id};
  const program::Function& callee = calleeOf(compilation, call);
  if (std::optional<Failure> failure = whyNotCallable(callee)) return std::move(*failure);
  std::vector<bool> areLent;
  areLent.reserve(arguments.size());
  for (const std::string& text : arguments) areLent.push_back(isWrittenAsArray(text) || text == kNull);
  const std::vector<Parameter> parameters = parametersOf(callee, areLent);
  if (arguments.size() != parameters.size())
    return Failure{program::describeArgumentCount(function, parameters.size(), arguments.size())};
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (const std::optional<Failure> failure = addArgument(call, arguments[i], parameters[i], compilation.program()))
      return Failure{fmt::format("argument {}: {}{}{}", inQuotes(parameters[i].name), failure->message,
                                 callee.isUntyped() ? "; " : "", hintAtTypes(callee))};
  }
  if (std::optional<Failure> failure = whyNoRoom(compilation, call)) return std::move(*failure);
  return call;
}

std::vector<std::string> argumentTexts(const Compilation& compilation, const Call& call) {
  const program::Function& callee = calleeOf(compilation, call);
  std::vector<std::string> texts;
  std::span<const uint64_t> words = call.arguments;
  auto array = call.arrays.begin();
  for (const auto& [name, type, stated] : parametersOf(callee, call)) {
    const bool isLent = array != call.arrays.end() && array->word == call.arguments.size() - words.size();
    const WideBits bits = takeValue(words, type);
    texts.push_back(isLent ? textOf(*array++) : valueText(bits, type, stated, compilation.program()));
  }
  return texts;
}

std::string describe(const Compilation& compilation, const Call& call) {
  return fmt::format("{}({})", calleeOf(compilation, call).name, fmt::join(argumentTexts(compilation, call), ", "));
}

std::string describe(const Compilation& compilation, const Call& call, const Outcome& outcome) {
  switch (outcome.status) {
    case Status::Returned: {
      const std::optional<std::string> result = resultText(compilation, call, outcome);
      if (outcome.hasExited) return "exited with " + *result;
      return result ? "returned " + *result : "returned";
    }
    case Status::Trapped: {
      // The judge's message has the line in it.
      const Line line = outcome.trap == Trap::Undefined ? 0 : lineOf(compilation, outcome);
      const std::string cause = causeOfTrap(compilation, call, outcome);
      return fmt::format("trapped {}{}{}", nameOf(outcome.trap),
                         !line.exists() ? "" : " on " + compilation.program().describeLine(line),
                         cause.empty() ? "" : ": " + cause);
    }
    case Status::TimedOut:
      return outcome.message.empty() ? "reached the time limit" : outcome.message;
    case Status::Interrupted:
      return "was interrupted";
    case Status::OutputLimit:
      return fmt::format("reached the limit of {} MiB of printed output", limits::kOutputBytes / limits::kMebibyte);
    case Status::Skipped:
      return "was skipped: " + outcome.message;
    case Status::Fault:
      break;
  }
  return "met an internal fault: " + outcome.message;
}

std::optional<std::string> resultText(const Compilation& compilation, const Call& call, const Outcome& outcome) {
  const Type type = outcome.hasExited ? Type::I32 : calleeOf(compilation, call).resultType;
  if (outcome.status != Status::Returned || type == Type::None) return std::nullopt;
  // An object has no literal, and its address is up to the engine.
  if (isReference(type) && outcome.value != 0) return fmt::format("<{}>", compilation.program().nameOf(type));
  if (outcome.hasExited) return valueText(outcome.bits, type);
  return valueText(outcome.bits, type, calleeOf(compilation, call).resultSourceType, compilation.program());
}

Line lineOf(const Compilation& compilation, const Outcome& outcome) {
  if (outcome.line.exists()) return outcome.line;
  return compilation.lineAt(outcome.address - (functionRunOutOf(compilation, outcome) ? 1 : 0));
}

std::unique_ptr<Run> Run::start(Engine engine, std::shared_ptr<const Compilation> compilation, const Call& call) {
  require(engine != Engine::Native, "the CPU is not a portable engine");
  if (engine == Engine::Stepper) return std::make_unique<StepperRun>(*compilation, call);
  if (compilation->image()->metadata.hasAssembly) return std::make_unique<SkippedRun>();
  return std::make_unique<InterpreterRun>(std::move(compilation), call);
}

}  // namespace spillway
