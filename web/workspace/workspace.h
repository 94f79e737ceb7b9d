#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/program/options.h"
#include "web/compare/pin.h"
#include "web/cpu/cpu_run.h"
#include "web/document/attention.h"
#include "web/document/document.h"
#include "web/lessons/handout.h"
#include "web/run/breakpoints.h"
#include "web/run/debug_session.h"
#include "web/run/run_variable.h"
#include "web/workspace/key_holder.h"

namespace spillway::web {

/// A message about something that the user just did. It stays until the next edit.
struct Notice {
  enum class Is : uint8_t { TextReplaced, EditResumed, BadLink, CodeDiffers, NotTyped, NoCode };

  Is is;
  std::string message;
  std::string start = {};  // of a resumed edit: the text or link that it began as
};

/// A file for the browser to save.
struct Download {
  std::string name;
  std::string mediaType;
  std::string contents;
};

/// What a slice of background work came to.
struct Progress {
  bool hasNews = false;
  bool hasMore = false;
};

/// Everything that the panels share, and the actions that cut across them. Nothing in it draws.
class Workspace {
 public:
  enum class DetailTab : uint8_t {
    Encoding,
    Intervals,
    Graph,
    Registers,
    Safepoint,
    Heap,
    Passes,
    Levels,
    Kinds,
    Compare
  };
  enum class ResultTab : uint8_t { Tests, Variables, Output, Counters };

  Workspace(std::string_view text, std::string linkBase);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  /// Undo brings back the text that these replace.
  void open(std::string_view text, Origin origin = Origin::Opened);
  /// Returns whether it opened. If not, the notice says why.
  bool openLink(std::string_view link);
  /// Takes up a text again, with what `view` gave for it.
  void resume(const Draft& draft, std::string_view savedView);
  /// All that a link keeps but the text.
  std::string view() const;
  /// Says that the text is an earlier edit of `start`, a text or a link, and offers to go back to that.
  void offerStart(std::string start);
  void startAgain();
  void setOption(std::string_view key, std::string_view value);
  void setSyntax(decode::Syntax syntax);
  /// Keeps the listing's result, which there must be, and opens the tab that compares later ones with it.
  void pinResult();
  void undo();

  /// Holds the present text and its edits to the goal of `original`, or to none if that is empty.
  void handOut(std::string_view original);
  /// Whether the text has taken another's place since then. Each text has a goal of its own.
  bool awaitsHandout() const { return handoutSwaps_ != document.editor().swaps(); }
  /// The goal that the text came with, for as long as it is still that lesson; or nothing.
  std::string handedOutGoal() const;

  Result<std::string> link() const;
  const std::string& linkBase() const { return linkBase_; }

  /// Moves the caret, and gives the editor the keyboard.
  void goTo(size_t offset) { goTo(Selection::at(offset)); }
  void goTo(Selection selection);
  void attendToCaret();
  /// Goes to the next error after the caret, or the last before it, and round the end of the text.
  void goToError(Direction direction);
  /// Selects something outside the source, and asks for its place in the source to be shown.
  void select(const Subject& subject);
  void selectLine(uint32_t line);
  /// Selects a call, and opens the tab that shows its safepoint.
  void selectSafepoint(InstructionRef call);

  /// The run that is being stepped, if any. Its code is the listing's, even while the text has errors.
  const DebugSession* session() const { return session_ ? &*session_ : nullptr; }
  /// The same, unless it is on its way to another step, when the one that it has left is no longer true of it.
  const DebugSession* pausedRun() const { return session_ && !session_->isMoving() ? &*session_ : nullptr; }
  /// Starts stepping a call. If it cannot, `callError` says why.
  bool startRun(std::string_view call);
  /// Starts it as soon as the text has no errors.
  void postponeRun(std::string_view call);
  /// Whether `runningCall` is being stepped, or is postponed.
  bool hasRun() const { return session_ || isRunPostponed_; }
  std::string runningCall() const { return session_ ? session_->callText() : callText; }
  void endRun();
  /// Starts `callText` first, if no run is under way.
  void move(Move move, Direction direction);
  void seekCount(Counter counter, Direction direction);
  /// The session, for a move that the user asks for. That gives the run the keyboard.
  DebugSession& steer();
  /// Shows where the run has got to, if that is news.
  void followRun();
  /// The variable of a paused run that is pointed at or selected, if any.
  std::optional<RunVariable> litVariable() const;

  const Breakpoints& breakpoints() const { return breakpoints_; }
  void setBreakpoints(std::span<const uint32_t> lines);
  /// The notice says so if no run can stop there.
  void toggleBreakpoint(uint32_t line);
  void toggleBreakpoint(InstructionRef instruction);
  /// The line of what is selected. The interpreter's need not be that of any instruction.
  uint32_t selectedLine() const;

  /// The CPU's answer for the text as it is now, if there is one.
  const CpuAnswer* cpuAnswer() const { return cpu.answerFor(document.editor().text()); }

  /// Compiles if that is due, and works on the run or the tests for one slice.
  Progress work();
  /// Brings the document level with its text now.
  void catchUp();

  Document document;
  Attention attention{document.listing()};
  KeyHolder keyboard = KeyHolder::Source;
  std::optional<Notice> notice;
  CpuRun cpu;

  std::string callText;
  std::string callError;
  DetailTab detailTab = DetailTab::Encoding;
  ResultTab resultTab = ResultTab::Tests;
  Stride stride = Stride::Instruction;
  bool showsHexadecimal = false;
  bool enlargesDetails = false;
  std::optional<Pin> pin;
  std::string pastedBytes;  // explained in place of the selected instruction, unless it is blank
  std::string chosenPass;

  // For the host to take.
  std::optional<Download> download;

  // Left by one panel for another, within a frame or for the next.
  std::optional<KeyHolder> keysGoTo;  // in this frame: `keyboard`, unless a menu, a button or a command took them
  std::optional<Subject> pointed;
  std::optional<uint32_t> lineToReveal;
  bool revealsCaret = false;
  /// What to select, in place of the run's own place, when the move that is under way ends.
  std::optional<InstructionRef> selectionOnArrival;

 private:
  void openSession(Call call);
  void carryRunOver(bool isSameCode);
  void armBreakpoints();

  std::string linkBase_;
  std::string openedText_;
  std::optional<Handout> handout_;
  uint64_t handoutSwaps_ = 0;

  Breakpoints breakpoints_;
  std::optional<DebugSession> session_;
  bool isRunPostponed_ = false;
  bool errorsCoverVariables_ = false;
  uint64_t seenArrivals_ = 0;
  size_t seenOutput_ = 0;
};

}  // namespace spillway::web
