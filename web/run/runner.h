#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/engines/call_text.h"
#include "web/document/document.h"
#include "web/document/notices.h"
#include "web/run/breakpoints.h"
#include "web/run/debug_session.h"

namespace spillway::web {

enum class RunEvent : uint8_t {
  Started,  // at the user's word
  Steered,  // the user has asked for a move
  Arrived,  // a move has ended
  Ended,
};

/// The run that the user steps through: its call, its session and its breakpoints. It outlasts edits to the text.
class Runner {
 public:
  class Owner {
   public:
    virtual ~Owner() = default;
    /// Brings the document level with its text now.
    virtual void catchUp() = 0;
    virtual void follow(RunEvent event) = 0;
  };

  Runner(const Document& document, Notices& notices, Owner& owner)
      : document_(document), notices_(notices), owner_(owner) {}

  /// The run that is being stepped, if any. Its code is the listing's, even while the text has errors.
  const DebugSession* session() const { return session_ ? &*session_ : nullptr; }
  /// The same, unless it is on its way to another step, when the one that it has left is no longer true of it.
  const DebugSession* paused() const { return session_ && !session_->isMoving() ? &*session_ : nullptr; }
  /// Changes whenever the session is another, or has come to another step. What is worked out from it is then stale.
  uint64_t revision() const { return earlierArrivals_ + (session_ ? session_->arrivals() : 0); }

  /// The call that is proposed or typed, which need not be the one that is running.
  const std::string& call() const { return call_; }
  void setCall(std::string call);
  /// Its standard input, as it is written after `reads`.
  std::string_view input() const { return CallParts::of(call_).input; }
  void setInput(std::string_view input) { setCall(CallParts{CallParts::of(call_).call, input}.joined()); }
  /// Why the last call could not start, or nothing.
  const std::string& callError() const { return callError_; }
  /// Whether `runningCall` is being stepped, or is postponed.
  bool isUnderWay() const { return session_ || isPostponed_; }
  std::string runningCall() const { return session_ ? session_->callText() : call_; }

  /// If it cannot, `callError` says why.
  bool start(std::string_view call);
  /// Starts it as soon as the text has no errors.
  void postpone(std::string_view call);
  void end();
  /// These start `call` first, unless it is running. If it cannot start, the run stays as it is.
  void move(Move move, Direction direction);
  void seekCount(Counter counter, Direction direction);
  /// The session, for a move that the user asks for.
  DebugSession& steer();
  /// Tells the owner where the run has got to, if that is news.
  void announceArrival();
  void announceViolations();

  Stride stride() const { return stride_; }
  void setStride(Stride stride) { stride_ = stride; }
  bool showsHexadecimal() const { return showsHexadecimal_; }
  void showHexadecimal(bool isShown) { showsHexadecimal_ = isShown; }

  const Breakpoints& breakpoints() const { return breakpoints_; }
  void setBreakpoints(std::span<const Line> lines);
  /// A notice says so if no run can stop there.
  void toggleBreakpoint(Line line);
  void toggleBreakpoint(InstructionRef instruction);

  // For the owner, as the document changes.
  void followOtherText();
  void followEdit(const Sources& before, const Sources& after) { breakpoints_.followEdit(before, after); }
  void followCompilation(bool isSameCode);
  void followSyntax() { breakpoints_.followSyntax(document_.listing()); }
  /// Returns whether there is news.
  bool advanceUntil(Clock::time_point deadline);
  bool hasWork() const { return session_ && session_->hasWork(); }

 private:
  bool needsStart() const;
  void followProposal();
  void openSession(Call call);
  void reopenSession(Call call, bool isSameCode);
  void closeSession();
  void armBreakpoints();

  const Document& document_;
  Notices& notices_;
  Owner& owner_;

  std::string call_;
  std::string proposal_;  // the last that was made
  std::string callError_;
  bool isPostponed_ = false;
  Stride stride_ = Stride::Instruction;
  bool showsHexadecimal_ = false;
  Breakpoints breakpoints_;
  std::optional<DebugSession> session_;
  uint64_t earlierArrivals_ = 0;  // of the sessions before this one
  uint64_t announced_ = 0;
};

}  // namespace spillway::web
