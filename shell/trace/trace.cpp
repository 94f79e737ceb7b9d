#include "shell/trace/trace.h"

#include <functional>
#include <memory>
#include <set>
#include <span>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/front/compile.h"
#include "core/inspect/run/tracer.h"
#include "core/render/json.h"
#include "core/render/trace.h"
#include "shell/engines/engines.h"
#include "shell/flags/call_request.h"
#include "shell/io/ending.h"
#include "shell/io/input.h"
#include "shell/io/terminal.h"
#include "shell/system/interruption.h"
#include "shell/trace/breakpoints.h"

namespace spillway::shell {
namespace {

using inspect::RunState;

struct TraceRequest : CallRequest {
  std::vector<std::string> breakpoints;
};

/// A tracer as an engine, so that it has the others' time limit and answers Ctrl-C as they do.
class TracedRun : public Run {
 public:
  TracedRun(inspect::Tracer& tracer, std::function<void(const RunState&)> show)
      : tracer_(tracer), show_(std::move(show)) {}

  std::optional<Outcome> advance(uint64_t fuel) override {
    if (const std::optional<RunState> state = tracer_.advance(fuel)) show_(*state);
    return isOutputLost() ? Outcome{.status = Status::Interrupted} : tracer_.machine().outcome();
  }
  Outcome abandon() const override { return tracer_.machine().timedOut(); }
  std::string_view output() const override { return tracer_.machine().output(); }
  std::string_view errors() const override { return tracer_.machine().vm().errors(); }

 private:
  inspect::Tracer& tracer_;
  std::function<void(const RunState&)> show_;
};

/// Prints each stop as it comes, and keeps none.
class Trace {
 public:
  Trace(const Loaded& loaded, const SourceLines& sourceLines, Call call, const std::set<Line>& breakpoints,
        double timeoutSeconds)
      : compilation_(*loaded.compilation),
        sourceLines_(sourceLines),
        call_(std::move(call)),
        tracer_(loaded.compilation, call_, breakpoints),
        timeoutSeconds_(timeoutSeconds) {
    for (const Line line : breakpoints) breakpoints_.push_back({line, inspect::codeOn(compilation_, line).fate});
  }

  void warnOfLinesWithoutCode() const {
    for (const auto& [line, fate] : breakpoints_) {
      const std::string_view warning = render::warningFor(fate);
      if (warning.empty()) continue;
      printError(fmt::format("{}:{}: {} {}\n", compilation_.program().files[line.file()], line.number(),
                             painted("warning:", Colour::Yellow, stderr), warning));
    }
  }

  Outcome printAsText() {
    const Outcome outcome = follow([this](const RunState& state) { printState(render::headingOf(state), state); });
    if (isOutputLost()) return outcome;
    printNewOutput();
    const RunState last = tracer_.state();
    if (outcome.status == Status::Trapped && !last.frames().empty())
      printState(fmt::format("{}, trapped {}", render::headingOf(last), nameOf(outcome.trap)), last);
    printViolations(compilation_, outcome);
    printEnding(compilation_, call_, outcome, timeoutSeconds_);
    return outcome;
  }

  Outcome write(JsonWriter& json) {
    Outcome outcome;
    json.object([&] {
      json.key("breakpoints").objects(breakpoints_, [&](const Breakpoint& each) { writeBreakpoint(json, each); });
      json.key("stops").array(
          [&] { outcome = follow([&](const RunState& state) { render::writeStop(json, state); }); });
      render::writeOutcome(json, compilation_, call_, Engine::Stepper, outcome);
      render::writeLastFrames(json, tracer_.state());
    });
    return outcome;
  }

 private:
  struct Breakpoint {
    Line line;
    inspect::LineFate fate;
  };

  Outcome follow(std::function<void(const RunState&)> show) {
    TracedRun run(tracer_, std::move(show));
    return Engines(&deferInterruptions()).finish(run, timeoutSeconds_);
  }

  void printState(const std::string& heading, const RunState& state) {
    printNewOutput();
    const Line line = state.frames().back().line;
    print(painted(heading + ':', Colour::Bold));
    printUsersText(
        fmt::format(" {}\n{}", trimmed(sourceLines_[line.file()][line.number() - 1]), render::textOfFrames(state)));
  }

  void printNewOutput() {
    const std::string_view output = tracer_.machine().output();
    printUsersText(output.substr(printed_));
    printed_ = output.size();
  }

  void writeBreakpoint(JsonWriter& json, const Breakpoint& breakpoint) const {
    render::writeLine(json, breakpoint.line, compilation_.program().files[breakpoint.line.file()]);
    json.member("code", render::nameOf(breakpoint.fate));
    json.memberOrNull("message", render::warningFor(breakpoint.fate));
  }

  const Compilation& compilation_;
  const SourceLines& sourceLines_;
  Call call_;
  inspect::Tracer tracer_;
  double timeoutSeconds_;
  std::vector<Breakpoint> breakpoints_;
  size_t printed_ = 0;  // of the program's output
};

ExitStatus trace(const TraceRequest& request) {
  const Loaded loaded = load(request.input, request.intake, request.settings());
  if (!loaded.ok()) return ExitStatus::BadInput;
  Result<Call> call = loaded.callOf(request.function, request.arguments);
  if (!call) return refuse(call.error());
  if (call->input.text().empty()) call->input = spillway::Input("", readSomeInput);
  SourceLines sourceLines;
  for (const SourceFile& file : loaded.compilation->sources()) sourceLines.add(linesOf(file.text));
  const Result<std::set<Line>> breakpoints = parseBreakpoints(request.breakpoints, *loaded.compilation, sourceLines);
  if (!breakpoints) return refuse(breakpoints.error());

  Trace tracing(loaded, sourceLines, *call, *breakpoints, request.timeoutSeconds);
  tracing.warnOfLinesWithoutCode();
  Outcome outcome;
  if (request.json) {
    printJson([&](JsonWriter& json) { outcome = tracing.write(json); });
  } else {
    outcome = tracing.printAsText();
  }
  yieldToInterruption();
  return exitStatusOf(outcome);
}

std::vector<Flag> flagsOf(TraceRequest& request) {
  const char* const help = "Stop at this line (default: at every line); may be repeated";
  return request.flagsAround({flag::texts("--break", help, request.breakpoints).showing("[FILE:]LINE")});
}

}  // namespace

Command traceCommand() {
  const auto request = std::make_shared<TraceRequest>();
  return {.name = "trace",
          .summary = "Step through one call by line, and print its frames and variables",
          .examples = {"spillway trace sum.sir sum 3", "spillway trace fib.sir fib 5 --break 5 --set opt=2 --json"},
          .flags = flagsOf(*request),
          .run = [request] { return trace(*request); }};
}

}  // namespace spillway::shell
