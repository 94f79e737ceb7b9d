#include "core/engines/run.h"

#include <cstring>

#include <fmt/format.h>

#include "core/amd64/convention.h"
#include "core/base/check.h"
#include "core/base/limits.h"
#include "core/interp/interpreter.h"
#include "core/ir/vector_literal.h"
#include "core/program/problems.h"
#include "core/stepper/machine.h"
#include "core/vm/calls.h"

namespace spillway {
namespace {

class InterpreterRun : public Run {
 public:
  InterpreterRun(std::shared_ptr<const Compilation> compilation, const Call& call)
      : compilation_(std::move(compilation)),
        memory_(compilation_->image()),
        heap_(compilation_->image()->metadata, memory_),
        interpreter_(compilation_->program(), interp::Callees::Interpreted) {
    interpreter_.start(call.function, call.arguments);
  }

  std::optional<Outcome> advance(uint64_t fuel) override {
    const RootWalk roots = [&](Collector& collector) { interpreter_.updateRoots(collector); };
    if (!outcome_) outcome_ = outcomeOf(interpreter_.run(fuel, {memory_, heap_, output_, roots}));
    if (outcome_) outcome_->output = output_.text();
    return outcome_;
  }

  Outcome abandon() const override { return {.status = Status::TimedOut, .output = output_.text()}; }

 private:
  std::optional<Outcome> outcomeOf(interp::Stop stop) const {
    if (stop == interp::Stop::Paused) return std::nullopt;
    if (stop == interp::Stop::Returns) return Outcome::returned(interpreter_.result());
    return stop == interp::Stop::Throws ? interpreter_.uncaught() : interpreter_.outcome();
  }

  std::shared_ptr<const Compilation> compilation_;
  stepper::Memory memory_;
  Heap heap_;
  Output output_;
  interp::Interpreter interpreter_;
  std::optional<Outcome> outcome_;
};

class StepperRun : public Run {
 public:
  StepperRun(const Compilation& compilation, const Call& call)
      : machine_(compilation.image(), launchOf(compilation, call)) {}

  std::optional<Outcome> advance(uint64_t fuel) override {
    machine_.run(fuel);
    return machine_.outcome();
  }
  Outcome abandon() const override { return machine_.timedOut(); }

 private:
  stepper::Machine machine_;
};

const program::Function& calleeOf(const Compilation& compilation, const Call& call) {
  return compilation.program().functions[call.function];
}

void addArgument(Call& call, const WideBits& bits, Type type) {
  for (const uint64_t word : wordsOf(bits, type)) call.arguments.push_back(word);
}

// No program would come by these values, so one that is back at the end has been preserved. 0xca11e4 reads "caller".
void markPreservedRegisters(guest::Launch& launch) {
  for (const Reg reg : launch.preserved) {
    const uint64_t mark = 0xca11'e400'0000'0000 + numberOf(reg);
    launch.registers[reg] = mark;
    if (classOf(reg) == RegisterClass::Vector) launch.registers.vector[numberOf(reg)] = {mark, mark};
  }
}

}  // namespace

Result<Call> parseCall(const Compilation& compilation, std::string_view function,
                       std::span<const std::string> arguments) {
  const std::optional<FunctionId> id = compilation.program().functionNamed(function);
  if (!id) return Failure{compilation.program().describeMissingFunction(function)};
  Call call = {*id};
  const program::Function& callee = calleeOf(compilation, call);
  const std::span<const program::Assignee> parameters = callee.ownParameters();
  if (arguments.size() != parameters.size())
    return Failure{program::describeArgumentCount(function, parameters.size(), arguments.size())};
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Result<WideBits> bits = parseValue(arguments[i], callee.typeOf(parameters[i]));
    if (!bits)
      return Failure{
          fmt::format("argument {}: {}", inQuotes(callee.variables[parameters[i].variable].name), bits.error())};
    addArgument(call, *bits, callee.typeOf(parameters[i]));
  }
  return call;
}

std::vector<std::string> argumentTexts(const Compilation& compilation, const Call& call) {
  const program::Function& callee = calleeOf(compilation, call);
  std::vector<std::string> texts;
  std::span<const uint64_t> words = call.arguments;
  for (const program::Assignee& parameter : callee.ownParameters()) {
    const Type type = callee.typeOf(parameter);
    texts.push_back(valueText(takeValue(words, type), type));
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
      return result ? "returned " + *result : "returned";
    }
    case Status::Trapped: {
      const uint32_t line = lineOf(compilation, outcome);
      return fmt::format("trapped {}{}{}", nameOf(outcome.trap), line == 0 ? "" : fmt::format(" on line {}", line),
                         outcome.message.empty() ? "" : ": " + outcome.message);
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
  const Type type = calleeOf(compilation, call).resultType;
  if (outcome.status != Status::Returned || type == Type::None) return std::nullopt;
  // An object has no literal, and its address is up to the engine.
  if (isReference(type) && outcome.value != 0) return fmt::format("<{}>", compilation.program().nameOf(type));
  return valueText(outcome.bits, type);
}

uint32_t lineOf(const Compilation& compilation, const Outcome& outcome) {
  return outcome.line != 0 ? outcome.line : compilation.lineAt(outcome.address);
}

guest::Launch launchOf(const Compilation& compilation, const Call& call) {
  const CodeRecord& callee = compilation.recordOf(call.function);
  const guest::Layout& layout = compilation.image()->layout;
  guest::Launch launch;
  launch.preserved = amd64::conventionOf(compilation.options().abi).calleeSaved;
  markPreservedRegisters(launch);
  const uint64_t rsp = vm::rspForCall(callee.call, layout.stackTop);
  launch.stack.resize(1 + (layout.stackTop - rsp) / 8);
  launch.stack[0] = layout.addressOf(RuntimeEntry::Exit);
  vm::passArguments(callee.call, call.arguments, rsp, launch.registers,
                    [&](uint32_t offset, std::span<const uint8_t> bytes) {
                      std::memcpy(&launch.stack[1 + offset / 8], bytes.data(), bytes.size());
                    });
  launch.registers[kThreadRegister] = layout.thread;
  launch.registers[Reg::Rsp] = rsp - 8;
  launch.registers.rip = compilation.addressOf(call.function);
  launch.result = callee.call.result;
  return launch;
}

std::unique_ptr<Run> Run::start(Engine engine, std::shared_ptr<const Compilation> compilation, const Call& call) {
  require(engine != Engine::Native, "the CPU is not a portable engine");
  if (engine == Engine::Stepper) return std::make_unique<StepperRun>(*compilation, call);
  return std::make_unique<InterpreterRun>(std::move(compilation), call);
}

}  // namespace spillway
