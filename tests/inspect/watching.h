#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/inspect/run/debugger.h"
#include "core/render/values.h"
#include "tests/support/compile.h"

namespace spillway::inspect {

using stepper::Direction;

/// A debugger whose moves are over at once, and whose answers are short texts.
class Watching {
 public:
  Watching(const std::string& text, std::string_view function, const std::vector<std::string>& arguments)
      : Watching(testing_support::compile(text), function, arguments) {}
  Watching(const std::shared_ptr<const Compilation>& compilation, std::string_view function,
           const std::vector<std::string>& arguments)
      : debugger(compilation, *parseCall(*compilation, function, arguments)) {}

  const RunState& state() const { return debugger.state(); }
  const stepper::Machine& now() const { return debugger.timeline().now(); }
  uint32_t line() const { return state().frames().back().line.number(); }

  void settle() {
    while (!debugger.work(1000)) continue;
  }

  /// Each move gives the `chain` that it ends at.
  std::string move(void (Debugger::*how)(Stride, Direction), Stride stride, Direction direction = Direction::Forwards) {
    (debugger.*how)(stride, direction);
    settle();
    return chain();
  }
  std::string step(Direction direction = Direction::Forwards) {
    return move(&Debugger::stepInto, Stride::Instruction, direction);
  }
  std::string run(Direction direction = Direction::Forwards) {
    debugger.run(direction);
    settle();
    return chain();
  }
  std::string runTo(uint32_t line) {
    debugger.setBreakpoints({}, {line});
    return run();
  }
  std::string seek(Counter counter, Direction direction = Direction::Forwards) {
    debugger.seekCount(counter, direction);
    settle();
    return chain();
  }

  /// How often the rest of the run stops at a line.
  size_t countStopsAt(uint32_t line) {
    debugger.setBreakpoints({}, {line});
    size_t count = debugger.isAtBreakpoint() ? 1 : 0;
    for (run(); debugger.arrival() == stepper::Arrival::Breakpoint; run()) ++count;
    return count;
  }

  /// Each frame as its line, the outermost first, with an `i` if it is interpreted.
  std::string chain() const {
    std::vector<std::string> frames;
    for (const Frame& frame : state().frames())
      frames.push_back(fmt::format("{}{}", frame.line.number(), frame.isInterpreted() ? "i" : ""));
    return fmt::format("{}", fmt::join(frames, " "));
  }

  /// Of the innermost frame, or of the one that is `outwards` from it.
  VariableState variable(std::string_view name, size_t outwards = 0) const {
    const std::vector<VariableState> all = variablesIn(state(), state().frames().size() - 1 - outwards);
    return all.at(std::find_if(all.begin(), all.end(), [&](const auto& each) { return each.declared->name == name; }) -
                  all.begin());
  }
  std::string valueOf(std::string_view name, size_t outwards = 0) const {
    return render::textOf(state(), variable(name, outwards));
  }

  /// The first slot of a call that has a role.
  SlotState slot(size_t call, SlotRole role) const {
    const std::vector<SlotState> all = debugger.stackFrameOf(call).slots;
    return all.at(std::find_if(all.begin(), all.end(), [&](const auto& each) { return each.slot->role == role; }) -
                  all.begin());
  }

  Debugger debugger;
};

inline std::string steppingInput(const std::string& name) {
  return testing_support::readProjectFile("tests/inspect/inputs/" + name + ".sir");
}

inline std::string exampleAtLevelTwo(const std::string& name) {
  return testing_support::readProjectFile("assets/examples/" + name + ".sir") + "options opt=2\n";
}

constexpr std::string_view kRecursiveFib = R"(func fib(n: i32) -> i32 {
  small = lt n, 2
  br small, base, recurse
base:
  ret n
recurse:
  a = sub n, 1
  a = call fib(a)
  b = sub n, 2
  b = call fib(b)
  a = add a, b
  ret a
}
)";

}  // namespace spillway::inspect
