#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "web/document/listing.h"
#include "web/document/relatives.h"

namespace spillway::web {

/// What the user is looking at, which is how the panels answer to each other. What is pointed at comes first; what was
/// last selected comes back when the pointer leaves.
class Attention {
 public:
  explicit Attention(const Listing& listing) : listing_(listing) {}

  /// A panel says, as it is drawn, what is under the pointer. That is pointed at once the frame is over.
  void hover(const std::optional<Subject>& subject) { hovered_ = subject; }
  const std::optional<Subject>& hovered() const { return hovered_; }
  void point(const std::optional<Subject>& subject);
  void select(const Subject& subject);
  void selectLine(Line line);
  void turnTo(FunctionId function) { function_ = function; }
  /// The pointer has stopped, and was not just passing. Its function is in view until it leaves that.
  void restPointer();

  /// After the listing has changed, drops whatever referred to the old one.
  void reset();
  /// Selects a good place to start reading a new listing: the first spill or reload, if there is one.
  void selectOpening();

  bool isPointing() const { return pointed_.has_value(); }
  /// At a function that is not the one in view.
  bool isPointingElsewhere() const { return pointed_ && pointed_->function != function(); }
  const std::optional<Subject>& selected() const { return selected_; }
  /// That whose relatives are lit.
  const std::optional<Subject>& subject() const { return pointed_ ? pointed_ : selected_; }
  const Relatives& lit() const { return lit_; }
  /// Changes whenever something else is lit, which is a panel's cue to scroll to it.
  uint64_t revision() const { return revision_; }

  /// Asks the source to scroll to a line, or to its caret.
  void revealLine(Line line) { lineToReveal_ = line; }
  std::optional<Line> takeLineToReveal() { return std::exchange(lineToReveal_, std::nullopt); }
  void revealCaret() { ++caretReveals_; }
  /// Changes with each such request.
  uint64_t caretReveals() const { return caretReveals_; }

  // These need a listing that is not empty.
  /// The function in view.
  FunctionId function() const { return visited_.value_or(function_); }
  /// The same, but for the pointer.
  FunctionId chosenFunction() const { return function_; }
  InstructionRef selectedInstruction() const { return instruction_; }
  InstructionRef explainedInstruction() const;

 private:
  void relight();

  const Listing& listing_;
  std::optional<Subject> hovered_;
  std::optional<Subject> pointed_;
  std::optional<Subject> selected_;
  Relatives lit_;
  uint64_t revision_ = 0;
  std::optional<Line> lineToReveal_;
  uint64_t caretReveals_ = 0;

  FunctionId function_{};
  std::optional<FunctionId> visited_;  // by a pointer at rest
  InstructionRef instruction_;
};

}  // namespace spillway::web
