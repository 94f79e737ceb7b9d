#include "web/run/runner.h"

#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/engines/call_text.h"
#include "core/engines/violations.h"
#include "web/run/call_text.h"

namespace spillway::web {

void Runner::setCall(std::string call) {
  call_ = std::move(call);
  callError_.clear();
}

bool Runner::start(std::string_view call) {
  // Catching up may propose another call, and `call` may be a view of the present one.
  std::string wanted(call);
  owner_.catchUp();
  call_ = std::move(wanted);
  Result<Call> parsed =
      document_.hasErrors() ? Failure{"the source has errors"} : parseCallText(*document_.compilation(), call_);
  callError_ = parsed.error();
  if (!parsed) return false;
  openSession(std::move(*parsed));
  owner_.follow(RunEvent::Started);
  announceArrival();
  return true;
}

void Runner::postpone(std::string_view call) {
  call_ = call;
  isPostponed_ = true;
}

void Runner::end() {
  closeSession();
  callError_.clear();
  followProposal();
  owner_.follow(RunEvent::Ended);
}

void Runner::openSession(Call call) {
  closeSession();
  session_.emplace(document_.compilation(), std::move(call));
  call_ = session_->callText();
  armBreakpoints();
}

void Runner::closeSession() {
  earlierArrivals_ = revision() + 1;
  session_.reset();
  notices_.withdraw(Notice::Is::Violation);
  isPostponed_ = false;
}

// A call that was typed and not entered is still what the user means.
bool Runner::needsStart() const { return !session_ || session_->callText() != call_; }

void Runner::move(Move move, Direction direction) {
  notices_.dismiss();
  const bool starts = needsStart();
  if (starts && !start(call_)) return;
  // The first instruction is a step of its own. Run passes it only if it has no breakpoint.
  if (starts && (move != Move::Run || session_->debugger().isAtBreakpoint() || !session_->violations().empty())) return;
  steer().move(move, stride_, direction);
  announceArrival();
}

void Runner::seekCount(Counter counter, Direction direction) {
  if (needsStart() && !start(call_)) return;
  steer().seekCount(counter, direction);
  announceArrival();
}

DebugSession& Runner::steer() {
  callError_.clear();
  owner_.follow(RunEvent::Steered);
  return *session_;
}

void Runner::announceArrival() {
  if (!paused() || std::exchange(announced_, revision()) == revision()) return;
  announceViolations();
  owner_.follow(RunEvent::Arrived);
}

void Runner::announceViolations() {
  notices_.withdraw(Notice::Is::Violation);
  std::vector<std::string> causes;
  for (const Violation& violation : session_->violations())
    causes.push_back(describe(session_->debugger().compilation(), violation));
  if (!causes.empty()) notices_.post({Notice::Is::Violation, fmt::format("{}", fmt::join(causes, " "))});
}

bool Runner::advanceUntil(Clock::time_point deadline) {
  const bool hasNews = session_ && session_->advanceUntil(deadline);
  announceArrival();
  return hasNews;
}

void Runner::setBreakpoints(std::span<const Line> lines) {
  std::set<Line> meant;
  for (const Line line : lines) {
    if (const auto each = lineToBreakOn(*document_.compilation(), document_.listing(), line)) meant.insert(*each);
  }
  breakpoints_.setLines(*document_.compilation(), std::move(meant));
  armBreakpoints();
}

void Runner::toggleBreakpoint(Line line) {
  if (!document_.isListingCurrent()) return;
  notices_.withdraw(Notice::Is::NoCode);
  const std::optional<Line> meant =
      breakpoints_.lines().contains(line) ? line : lineToBreakOn(*document_.compilation(), document_.listing(), line);
  if (!meant) {
    notices_.post(
        {Notice::Is::NoCode, fmt::format("Line {} is in no function, so no run can stop there.", line.number())});
    return;
  }
  breakpoints_.toggleLine(*document_.compilation(), *meant);
  if (breakpoints_.isIdle(*meant)) {
    notices_.post(
        {Notice::Is::NoCode,
         fmt::format("Line {} has no code of its own, so compiled code never stops there.", meant->number())});
  }
  armBreakpoints();
}

void Runner::toggleBreakpoint(InstructionRef instruction) {
  breakpoints_.toggleInstruction(document_.listing(), instruction);
  armBreakpoints();
}

void Runner::armBreakpoints() {
  if (!session_) return;
  session_->setBreakpoints(breakpoints_.addresses(session_->debugger().compilation()), breakpoints_.linesInCode());
}

void Runner::followOtherText() {
  end();
  breakpoints_ = {};
  call_ = proposal_ = document_.hasErrors() ? "" : proposeCall(*document_.compilation());
}

// A call that the user has chosen stays. One that was only proposed gives way to a better, as when a test is added.
void Runner::followProposal() {
  if (document_.hasErrors()) return;
  const std::string earlier = std::exchange(proposal_, proposeCall(*document_.compilation()));
  if (call_ == earlier) call_ = proposal_;
}

void Runner::followCompilation(bool isSameCode) {
  callError_.clear();
  if (document_.hasErrors()) return;
  breakpoints_.followCode(*document_.compilation(), document_.listing());
  Result<Call> call = parseCallText(*document_.compilation(), runningCall());
  if (!call) {
    if (isUnderWay()) end();
    call_ = proposal_ = proposeCall(*document_.compilation());
  } else if (isUnderWay()) {
    reopenSession(std::move(*call), isSameCode);
  } else {
    followProposal();
  }
}

void Runner::reopenSession(Call call, bool isSameCode) {
  // A step's number means the same only in the same code, as after an edit to a comment.
  const bool keepsStep = session_ && isSameCode;
  const uint64_t step = keepsStep ? session_->intendedStep() : 0;
  const std::optional<size_t> stop = keepsStep ? session_->intendedStop() : std::nullopt;
  openSession(std::move(call));
  session_->seek(step, stop);
}

}  // namespace spillway::web
