#include "web/workspace/workspace.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/course/lesson.h"
#include "core/engines/call_text.h"
#include "core/front/sir/settings.h"
#include "core/program/options.h"
#include "core/share/link.h"
#include "web/run/call_text.h"
#include "web/workspace/view_keys.h"

namespace spillway::web {

Workspace::Workspace(std::string_view text, std::string linkBase)
    : document(text), linkBase_(std::move(linkBase)), openedText_(document.editor().text()) {
  attention.selectOpening();
  if (!document.hasErrors()) callText = proposeCall(*document.compilation());
}

void Workspace::open(std::string_view text, Origin origin) {
  Editor& editor = document.editor();
  const bool wasEdited = editor.text() != openedText_;
  const uint64_t revision = editor.buffer().revision();
  editor.open(decodeText(std::string(text)), origin);
  openedText_ = editor.text();
  endRun();
  breakpoints_ = {};
  pin.reset();
  pastedBytes.clear();
  document.forgetResults();
  document.compile();
  callText = document.hasErrors() ? "" : proposeCall(*document.compilation());
  attention.reset();
  attention.selectOpening();
  keyboard = KeyHolder::Source;
  revealsCaret = true;

  notice.reset();
  if (wasEdited && editor.buffer().revision() != revision)
    notice = {Notice::Is::TextReplaced, "Your text was replaced."};
}

bool Workspace::openLink(std::string_view link) {
  const Result<Link> read = readLink(link);
  if (!read) {
    notice = {Notice::Is::BadLink, "Not opened: " + read.error() + "."};
    return false;
  }
  open(read->source);
  const std::string_view goal = (*read)["goal"];
  handOut(goal.empty() ? std::string_view(read->source) : goal);
  restoreView(*this, *read);
  return true;
}

void Workspace::resume(const Draft& draft, std::string_view savedView) {
  open(draft.text, draft.origin);
  const Result<Link> keys = readLink(savedView);
  if (!keys) return;
  handOut((*keys)["goal"]);
  restoreView(*this, *keys);
}

std::string Workspace::view() const { return *writeLink({"", viewKeysOf(*this)}, ""); }

void Workspace::offerStart(std::string start) {
  notice = {Notice::Is::EditResumed, "This is the text as you left it.", std::move(start)};
}

void Workspace::startAgain() {
  if (!notice || notice->is != Notice::Is::EditResumed) return;
  const std::string start = std::move(notice->start);
  if (isLink(start)) {
    openLink(start);
  } else {
    open(start);
  }
}

void Workspace::handOut(std::string_view original) {
  handout_ = Handout::of(document.editor().text(), original);
  handoutSwaps_ = document.editor().swaps();
}

std::string Workspace::handedOutGoal() const {
  if (!handout_ || awaitsHandout()) return "";
  const std::optional<course::Lesson> lesson = course::readLesson(document.editor().text());
  return lesson && handout_->binds(*lesson) ? handout_->goal : "";
}

void Workspace::setOption(std::string_view key, std::string_view value) {
  document.editor().amend(sir::withSetting(document.editor().text(), key, value));
  // A field keeps the keys, or its next Ctrl+A and Ctrl+V would replace the source.
  if (keyboard == KeyHolder::Listing) keyboard = KeyHolder::Source;
  catchUp();
}

void Workspace::setSyntax(decode::Syntax syntax) {
  document.setSyntax(syntax);
  breakpoints_.followSyntax(document.listing());
}

void Workspace::pinResult() {
  pin.emplace(document.listed());
  detailTab = DetailTab::Compare;
}

void Workspace::undo() {
  document.editor().undo();
  goTo(document.editor().selection().caret);
}

Result<std::string> Workspace::link() const {
  return writeLink({course::withoutSolution(document.editor().text()), linkKeysOf(*this)}, linkBase_);
}

void Workspace::goTo(Selection selection) {
  document.editor().select(selection);
  keyboard = KeyHolder::Source;
  revealsCaret = true;
  attendToCaret();
}

void Workspace::attendToCaret() {
  if (document.isListingCurrent()) attention.selectLine(static_cast<uint32_t>(document.editor().caretLine() + 1));
}

void Workspace::goToError(Direction direction) {
  catchUp();
  const std::vector<Diagnostic>& all = document.compilation()->diagnostics();
  if (all.empty()) return;
  const size_t caret = document.editor().selection().caret;
  const bool isForwards = direction == Direction::Forwards;
  const auto isPassed = [&](const Diagnostic& each) { return each.span.offset < caret + (isForwards ? 1 : 0); };
  const auto passed = static_cast<size_t>(std::count_if(all.begin(), all.end(), isPassed));
  goTo(all[(isForwards ? passed : passed + all.size() - 1) % all.size()].span.offset);
}

void Workspace::select(const Subject& subject) {
  attention.select(subject);
  keyboard = KeyHolder::Listing;
  pastedBytes.clear();
  const uint32_t line = document.listing()[attention.selectedInstruction()].line;
  if (document.isListingCurrent() && line != 0) lineToReveal = line;
}

void Workspace::selectLine(uint32_t line) {
  attention.selectLine(line);
  if (document.isListingCurrent()) lineToReveal = line;
}

void Workspace::selectSafepoint(InstructionRef call) {
  select({Subject::Is::Instruction, call.function, call.index});
  detailTab = DetailTab::Safepoint;
}

bool Workspace::startRun(std::string_view call) {
  std::string wanted(call);
  catchUp();
  callText = std::move(wanted);
  Result<Call> parsed =
      document.hasErrors() ? Failure{"the source has errors"} : parseCallText(*document.compilation(), callText);
  callError = parsed.error();
  if (!parsed) return false;
  openSession(std::move(*parsed));
  if (detailTab == DetailTab::Encoding) detailTab = DetailTab::Registers;
  if (resultTab == ResultTab::Tests) resultTab = ResultTab::Variables;
  keyboard = KeyHolder::Listing;
  followRun();
  return true;
}

void Workspace::postponeRun(std::string_view call) {
  callText = call;
  isRunPostponed_ = true;
}

void Workspace::openSession(Call call) {
  isRunPostponed_ = false;
  session_.emplace(document.compilation(), std::move(call));
  callText = session_->callText();
  seenArrivals_ = 0;
  seenOutput_ = 0;
  selectionOnArrival.reset();
  armBreakpoints();
}

void Workspace::endRun() {
  session_.reset();
  isRunPostponed_ = false;
  callError.clear();
  if (detailTab == DetailTab::Registers || detailTab == DetailTab::Heap) detailTab = DetailTab::Encoding;
  resultTab = ResultTab::Tests;
}

void Workspace::move(Move move, Direction direction) {
  // It would cover the registers.
  notice.reset();
  const bool starts = !session_;
  if (starts && !startRun(callText)) return;
  // The first instruction is a step of its own. Run passes it only if it has no breakpoint.
  if (starts && (move != Move::Run || session_->debugger().isAtBreakpoint())) return;
  steer().move(move, stride, direction);
  followRun();
}

void Workspace::seekCount(Counter counter, Direction direction) {
  if (!session_ && !startRun(callText)) return;
  steer().seekCount(counter, direction);
  if (counter == Counter::Collections) detailTab = DetailTab::Heap;
  followRun();
}

DebugSession& Workspace::steer() {
  keyboard = KeyHolder::Listing;
  callError.clear();
  selectionOnArrival.reset();
  return *session_;
}

void Workspace::followRun() {
  if (!pausedRun() || std::exchange(seenArrivals_, session_->arrivals()) == session_->arrivals()) return;
  // Someone who is typing must not have the text scrolled away.
  if (keyboard != KeyHolder::Listing) return;
  const size_t printed = session_->now().output().size();
  if (std::exchange(seenOutput_, printed) != printed && resultTab == ResultTab::Tests) resultTab = ResultTab::Output;
  // The interpreter does not use the registers, so they make way for what has become of them.
  if (detailTab == DetailTab::Registers && session_->justLeft()) detailTab = DetailTab::Safepoint;
  const std::optional<InstructionRef> shown =
      selectionOnArrival ? std::exchange(selectionOnArrival, {}) : session_->focus();
  if (shown) {
    select({Subject::Is::Instruction, shown->function, shown->index});
  } else if (session_->line() != 0) {
    selectLine(session_->line());
  }
  // At an inlined call, the run is on another line than its next instruction.
  if (shown && shown == session_->here() && document.isListingCurrent()) lineToReveal = session_->line();
}

std::optional<RunVariable> Workspace::litVariable() const {
  return pausedRun() ? runVariableOf(attention.subject(), document.listing(), session_->state()) : std::nullopt;
}

void Workspace::setBreakpoints(std::span<const uint32_t> lines) {
  std::set<uint32_t> meant;
  for (const uint32_t line : lines) {
    if (const auto each = lineToBreakOn(*document.compilation(), document.listing(), line)) meant.insert(*each);
  }
  breakpoints_.setLines(*document.compilation(), std::move(meant));
  armBreakpoints();
}

void Workspace::toggleBreakpoint(uint32_t line) {
  if (!document.isListingCurrent()) return;
  if (notice && notice->is == Notice::Is::NoCode) notice.reset();
  const std::optional<uint32_t> meant =
      breakpoints_.lines().contains(line) ? line : lineToBreakOn(*document.compilation(), document.listing(), line);
  if (!meant) {
    notice = {Notice::Is::NoCode, fmt::format("Line {} is in no function, so no run can stop there.", line)};
    return;
  }
  breakpoints_.toggleLine(*document.compilation(), *meant);
  if (breakpoints_.isIdle(*meant))
    notice = {Notice::Is::NoCode,
              fmt::format("Line {} has no code of its own, so compiled code never stops there.", *meant)};
  armBreakpoints();
}

void Workspace::toggleBreakpoint(InstructionRef instruction) {
  breakpoints_.toggleInstruction(document.listing(), instruction);
  armBreakpoints();
}

uint32_t Workspace::selectedLine() const {
  const std::optional<Subject>& selected = attention.selected();
  if (selected && selected->is == Subject::Is::Line) return selected->index;
  const InstructionRef instruction = attention.selectedInstruction();
  const DebugSession* run = pausedRun();
  if (run && (run->here() == instruction || run->justLeft() == instruction)) return run->line();
  return document.listing()[instruction].line;
}

void Workspace::armBreakpoints() {
  if (session_)
    session_->setBreakpoints(breakpoints_.addresses(session_->debugger().compilation()), breakpoints_.linesInCode());
}

// A step's number means the same only in the same code, as after an edit to a comment.
void Workspace::carryRunOver(bool isSameCode) {
  Result<Call> call = parseCallText(*document.compilation(), runningCall());
  if (!call) {
    if (hasRun()) endRun();
    callText = proposeCall(*document.compilation());
  } else if (hasRun()) {
    const uint64_t step = isSameCode ? session_->intendedStep() : 0;
    const std::optional<size_t> stop = isSameCode ? session_->intendedStop() : std::nullopt;
    openSession(std::move(*call));
    session_->seek(step, stop);
  }
}

void Workspace::catchUp() {
  if (!document.isBehind()) return;
  const std::vector<uint8_t> oldCode = session_ ? document.listing().bytes() : std::vector<uint8_t>();
  breakpoints_.followEdit(document.compilation()->text(), document.editor().text());
  document.compile();
  attention.reset();
  attendToCaret();
  notice.reset();
  callError.clear();
  if (document.hasErrors()) {
    if (std::exchange(resultTab, ResultTab::Tests) == ResultTab::Variables) errorsCoverVariables_ = true;
    return;
  }
  if (std::exchange(errorsCoverVariables_, false) && hasRun()) resultTab = ResultTab::Variables;
  breakpoints_.followCode(*document.compilation(), document.listing());
  carryRunOver(session_ && oldCode == document.listing().bytes());
}

Progress Workspace::work() {
  const bool compiles = document.isCompilationDue(Clock::now());
  if (compiles) catchUp();
  // The user is waiting for the run, so it comes first. The tests still get a little of each slice.
  const Clock::time_point deadline = endOfSlice();
  const bool runHasNews = session_ && session_->advanceUntil(deadline);
  followRun();
  const bool hasVerdicts = !document.isBehind() && document.tests().advanceUntil(deadline);
  return {.hasNews = compiles || runHasNews || hasVerdicts,
          .hasMore = document.isBehind() || document.tests().isRunning() || (session_ && session_->hasWork())};
}

}  // namespace spillway::web
