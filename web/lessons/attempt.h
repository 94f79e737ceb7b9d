#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/course/lesson.h"
#include "core/front/compile.h"
#include "web/document/document.h"
#include "web/lessons/goal_check.h"
#include "web/lessons/handout.h"
#include "web/lessons/syllabus.h"

namespace spillway::web {

/// One compiled text, read as a lesson.
struct LessonAttempt {
  course::Lesson notes;                // all of them, whether or not the text has them
  const StockLesson* stock = nullptr;  // that it is the start or an edit of
  std::string mistake;                 // the first in the notes, for their author
  std::string departure;               // from the options and claims that it is held to: "set regs back to 4"
  bool hasHeldSpoilers = false;
  std::shared_ptr<const course::Key> key = nullptr;  // none if the text is its author's
  std::shared_ptr<GoalCheck> check = nullptr;        // if it has a key. It is due once the text's own claims hold

  /// Nothing for a text that is no lesson. The attempt before it, if any, may save making the key again.
  static std::optional<LessonAttempt> of(const front::CompiledSource& compiled, const Handout& handout,
                                         const LessonAttempt* before);
};

struct Standing {
  enum class Is : uint8_t { Unmet, Checking, Met };

  Is is;
  std::string words;
  bool awaitsCheck = false;
};

/// How far the document's text, of which this is the attempt, is from its goal.
Standing standingOf(const LessonAttempt& attempt, const Document& document);

}  // namespace spillway::web
