#include "web/run/debug_session.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/decode/listing.h"
#include "core/inspect/run/runtime_events.h"
#include "web/document/words.h"

namespace spillway::web {
namespace {

constexpr uint64_t kFuelBetweenLooks = 50'000;

std::optional<InstructionRef> instructionAt(const std::optional<inspect::CodePlace>& place) {
  return place ? std::optional(InstructionRef{place->function, place->instruction}) : std::nullopt;
}

}  // namespace

DebugSession::DebugSession(std::shared_ptr<const Compilation> compilation, Call call)
    : debugger_(std::move(compilation), std::move(call)) {
  arrive();
  advance();
}

std::optional<InstructionRef> DebugSession::here() const {
  return isMoving() ? std::nullopt : instructionAt(state().nextInstruction());
}

std::optional<InstructionRef> DebugSession::justLeft() const {
  const std::optional<inspect::SafepointRef> left = inspect::justDeoptimised(debugger_);
  return left ? instructionAt(left->call) : std::nullopt;
}

std::optional<InstructionRef> DebugSession::focus() const {
  if (here() && !hasFoundWriter()) return here();
  if (justLeft()) return justLeft();
  if (!state().frames().empty() && !hasFoundWriter()) return std::nullopt;
  return instructionAt(inspect::placeAt(debugger_.compilation(), timeline().before()->registers().rip));
}

Line DebugSession::line() const {
  if (isMoving()) return {};
  if (!state().frames().empty()) return state().frames().back().line;
  return hasFailed() ? lineOf(debugger_.compilation(), *now().outcome()) : Line();
}

std::string DebugSession::ending() const {
  return describe(debugger_.compilation(), debugger_.call(), *now().outcome());
}

std::string DebugSession::detour() const {
  if (now().outcome() || !state().frames().empty()) return "";
  const stepper::Code& code = now().memory().code();
  const uint64_t rip = now().registers().rip;
  if (!code.range().contains(rip)) return fmt::format("has gone to {:#x}, outside its code", rip);
  const auto offset = static_cast<uint32_t>(rip - code.range().address);
  const auto next = decode::instructionAt(code.bytes(), offset, decode::Syntax::Intel);
  return fmt::format("has gone astray, so its frames are unknown. The bytes at {:#x} are {}", rip,
                     next ? inQuotes(next->text) : "no instruction");
}

const VariableList& DebugSession::variables() const {
  if (!variables_) variables_.emplace(state(), departure_);
  return *variables_;
}

const inspect::HeapView& DebugSession::heap() const {
  if (!heap_) heap_.emplace(debugger_);
  return *heap_;
}

bool DebugSession::hasFoundWriter() const {
  return !written_.empty() && debugger_.arrival() == stepper::Arrival::Reached && timeline().before();
}

void DebugSession::setBreakpoints(std::vector<uint64_t> addresses, std::set<Line> lines) {
  const bool hadBreakpoints = std::exchange(hasBreakpoints_, !addresses.empty() || !lines.empty());
  debugger_.setBreakpoints(std::move(addresses), std::move(lines));
  // A Run that set out with none to look for is on a faster way, straight to the end.
  if (hadBreakpoints || !hasBreakpoints_ || !running_) return;
  debugger_.stop();
  debugger_.run(*running_);
  if (debugger_.work(kFuelBetweenLooks)) arrive();
}

void DebugSession::move(Move move, Stride stride, Direction direction) {
  if (sought_) {
    waiting_ = {move, stride, direction};
    return;
  }
  interrupt();
  switch (move) {
    case Move::Step:
      debugger_.stepInto(stride, direction);
      break;
    case Move::Over:
      debugger_.stepOver(stride, direction);
      break;
    case Move::Out:
      debugger_.stepOut(stride, direction);
      break;
    case Move::Run:
      debugger_.run(direction);
      break;
  }
  setOut();
  if (move == Move::Run && isMoving()) running_ = direction;
}

void DebugSession::seek(uint64_t step, std::optional<size_t> stop) {
  debugger_.seek(step, stop);
  setOut(Position{step, stop});
}

void DebugSession::seekCount(Counter counter, Direction direction) {
  interrupt();
  debugger_.seekCount(counter, direction);
  setOut();
}

void DebugSession::seekLastWrite(Reg reg) {
  debugger_.seekLastWrite(reg);
  setOut(std::nullopt, std::string(nameOf(reg)));
}

void DebugSession::seekLastWrite(guest::MemoryRange bytes, std::string name) {
  debugger_.seekLastWrite(bytes);
  setOut(std::nullopt, std::move(name));
}

void DebugSession::stop() {
  if (isMoving()) fuelToLookAhead_ = 0;
  interrupt();
}

void DebugSession::interrupt() {
  if (!isMoving()) return;
  waiting_.reset();
  debugger_.stop();
  arrive();
}

bool DebugSession::hasWork() const { return isMoving() || (!timeline().endIsKnown() && fuelToLookAhead_ > 0); }

bool DebugSession::advanceUntil(Clock::time_point deadline) {
  if (!hasWork()) return false;
  const uint64_t earlier = arrivals_;
  do {
    advance();
  } while (hasWork() && Clock::now() < deadline);
  return arrivals_ != earlier || !hasWork();
}

// Keys can come faster than frames, and each must start from where the last one led.
void DebugSession::setOut(std::optional<Position> sought, std::string written) {
  variables_.reset();
  // A jump to a step has no "since".
  departure_ = sought ? std::nullopt : std::optional(Pause{now(), state().stop()});
  running_.reset();
  waiting_.reset();
  sought_ = sought;
  written_ = std::move(written);
  if (debugger_.work(kFuelBetweenLooks)) arrive();
}

void DebugSession::advance() {
  if (!isMoving()) {
    debugger_.explore(kFuelBetweenLooks);
    fuelToLookAhead_ -= std::min(fuelToLookAhead_, kFuelBetweenLooks);
  } else if (debugger_.work(kFuelBetweenLooks)) {
    arrive();
  }
}

void DebugSession::arrive() {
  sought_.reset();
  running_.reset();
  variables_.reset();
  heap_.reset();
  remark_ = remarkOnArrival();
  ++arrivals_;
  if (const std::optional<WaitingMove> next = std::exchange(waiting_, {}))
    move(next->move, next->stride, next->direction);
}

std::string DebugSession::remarkOnArrival() const {
  using stepper::Arrival;
  const Arrival arrival = debugger_.arrival();
  if (arrival == Arrival::NotFound) return fmt::format("no instruction has written {}", written_);
  if (arrival == Arrival::Stopped) return "stopped";
  if (hasFoundWriter()) {
    if (timeline().before()->vm().isInterpreting())
      return fmt::format("the interpreter wrote {} in this step", written_);
    const Line line = debugger_.compilation().lineAt(timeline().before()->registers().rip);
    return fmt::format("this step wrote {}, on line {}", written_, debugger_.compilation().program().nameOf(line));
  }
  if (!violations().empty()) return fmt::format("breaks the rule {}", nameOf(violations().front().rule));
  if (now().outcome() && now().violations().empty()) return ending();
  if (now().outcome()) return fmt::format("{}, after {}", ending(), counted(now().violations().size(), "violation"));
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
