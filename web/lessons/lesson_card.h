#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "web/lessons/attempt.h"
#include "web/sheet/sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// What a lesson says and offers, and how far the student has got with it.
class LessonCard {
 public:
  /// A card that is short of room shows one of these at a time.
  enum class Step : uint8_t { Read, Predict, Edit };

  LessonCard(Workspace& workspace, LessonAttempt attempt) : workspace_(workspace), attempt_(std::move(attempt)) {}

  const LessonAttempt& attempt() const { return attempt_; }
  /// Another lesson starts with nothing revealed.
  void follow(LessonAttempt attempt);

  void describe(Sheet& sheet);
  void describeInSteps(Sheet& sheet);

 private:
  struct Reading {
    Step step = Step::Read;
    bool showsAnswer = false;
    bool showsHint = false;
    bool showsSolution = false;
  };

  /// `ending` goes on in the last of them.
  void describeParagraphs(Sheet& sheet, std::string_view note, const Look& look, const Phrase& ending = {}) const;
  void describeNotes(Sheet& sheet, const std::vector<Step>& steps) const;
  void describeQuestion(Sheet& sheet) const;
  void describeTask(Sheet& sheet) const;
  void describeFoot(Sheet& sheet, const std::vector<Step>& steps);
  /// Null unless this is one of the page's own, and not the last.
  const StockLesson* nextLesson() const;
  void run(std::string_view pressed);
  void solve();

  Workspace& workspace_;
  LessonAttempt attempt_;
  Reading reading_;
  std::string refusal_;  // why the solution could not be put in
};

}  // namespace spillway::web
