#include "web/model/debug_session.h"

#include <utility>

#include <fmt/format.h>

#include "core/inspect/run/runtime_events.h"
#include "web/model/words.h"

namespace spillway::web {
namespace {

constexpr uint64_t kStepsBetweenLooks = 50'000;

std::optional<InstructionRef> instructionAt(const std::optional<inspect::Place>& place) {
  if (!place || place->isInterpreted) return std::nullopt;
  return InstructionRef{place->function, place->index};
}

}  // namespace

DebugSession::DebugSession(std::shared_ptr<const Compilation> compilation, Call call)
    : debugger_(std::move(compilation), std::move(call)) {
  arrive();
  advance();
}

std::optional<InstructionRef> DebugSession::here() const {
  return isMoving() ? std::nullopt : instructionAt(debugger_.here());
}

std::optional<InstructionRef> DebugSession::justLeft() const {
  const std::optional<inspect::SafepointRef> left = inspect::justDeoptimised(debugger_);
  return left ? std::optional(InstructionRef{left->function, left->instruction}) : std::nullopt;
}

std::optional<InstructionRef> DebugSession::focus() const {
  if (here() && !hasFoundWriter()) return here();
  if (justLeft()) return justLeft();
  if (debugger_.here() && !hasFoundWriter()) return std::nullopt;
  return instructionAt(inspect::placeAt(debugger_.compilation(), timeline().before()->registers().rip));
}

uint32_t DebugSession::line() const {
  if (isMoving()) return 0;
  if (const std::optional<inspect::Place> place = debugger_.here()) return place->line;
  return hasFailed() ? lineOf(debugger_.compilation(), *now().outcome()) : 0;
}

const inspect::HeapView& DebugSession::heap() const {
  if (!heap_) heap_.emplace(debugger_);
  return *heap_;
}

bool DebugSession::hasFoundWriter() const {
  return !written_.empty() && timeline().arrival() == stepper::Arrival::Reached && timeline().before();
}

void DebugSession::move(Move move, Direction direction) {
  stepper::Timeline& timeline = debugger_.timeline();
  switch (move) {
    case Move::Step:
      timeline.stepInto(direction);
      break;
    case Move::Over:
      timeline.stepOver(direction);
      break;
    case Move::Out:
      debugger_.stepOut(direction);
      break;
    case Move::Run:
      timeline.run(direction);
      break;
  }
  setOut();
}

void DebugSession::seek(uint64_t step) {
  debugger_.timeline().seek(step);
  setOut(step);
}

void DebugSession::seekCount(Counter counter, Direction direction) {
  debugger_.seekCount(counter, direction);
  setOut();
}

void DebugSession::seekLastWrite(Reg reg) {
  debugger_.timeline().seekLastWrite(reg);
  setOut(std::nullopt, std::string(nameOf(reg)));
}

void DebugSession::seekLastWrite(stepper::MemoryRange bytes, std::string name) {
  debugger_.timeline().seekLastWrite(bytes);
  setOut(std::nullopt, std::move(name));
}

void DebugSession::stop() {
  if (!isMoving()) return;
  debugger_.timeline().stop();
  arrive();
}

bool DebugSession::hasWork() const {
  return isMoving() || (!timeline().endIsKnown() && timeline().furthestStep() < kLookAhead);
}

bool DebugSession::advanceUntil(Clock::time_point deadline) {
  if (!hasWork()) return false;
  const uint64_t earlier = arrivals_;
  do {
    advance();
  } while (hasWork() && Clock::now() < deadline);
  return arrivals_ != earlier || !hasWork();
}

// Keys can come faster than frames, and each must start from where the last one led.
void DebugSession::setOut(std::optional<uint64_t> sought, std::string written) {
  sought_ = sought;
  written_ = std::move(written);
  if (debugger_.timeline().work(kStepsBetweenLooks)) arrive();
}

void DebugSession::advance() {
  if (!isMoving()) {
    debugger_.timeline().explore(kStepsBetweenLooks);
  } else if (debugger_.timeline().work(kStepsBetweenLooks)) {
    arrive();
  }
}

void DebugSession::arrive() {
  sought_.reset();
  stack_ = StackRows(debugger_);
  heap_.reset();
  remark_ = remarkOnArrival();
  ++arrivals_;
}

std::string DebugSession::remarkOnArrival() const {
  using stepper::Arrival;
  const Arrival arrival = timeline().arrival();
  if (arrival == Arrival::NotFound) return fmt::format("no instruction has written {}", written_);
  if (arrival == Arrival::Stopped) return "stopped";
  if (hasFoundWriter()) {
    if (timeline().before()->vm().isInterpreting())
      return fmt::format("the interpreter wrote {} in this step", written_);
    const uint32_t line = debugger_.compilation().lineAt(timeline().before()->registers().rip);
    return fmt::format("this step wrote {}, on line {}", written_, line);
  }
  if (now().outcome()) return describe(debugger_.compilation(), debugger_.call(), *now().outcome());
  return arrival == Arrival::Breakpoint ? "at a breakpoint" : remarkOnRuntime();
}

std::string DebugSession::remarkOnRuntime() const {
  if (justLeft()) return "deoptimised";
  if (const std::optional<inspect::Collection> collection = inspect::justCollected(debugger_)) {
    // The same step may have gone on to allocate more than it freed.
    if (collection->bytesAfter >= collection->bytesBefore)
      return fmt::format("collected: {} now in use", bytesText(collection->bytesAfter));
    return fmt::format("collected: {} → {}", bytesText(collection->bytesBefore), bytesText(collection->bytesAfter));
  }
  return now().vm().isInterpreting() ? "in the interpreter" : "";
}

}  // namespace spillway::web
