#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/course/lesson.h"
#include "core/front/compile.h"
#include "web/document/document.h"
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

  /// Nothing for a text that is no lesson.
  static std::optional<LessonAttempt> of(const front::CompiledSource& compiled, const Handout& handout);
};

struct Standing {
  enum class Is : uint8_t { Unmet, Checking, Met };

  Is is;
  std::string words;
};

/// How far the document's text, of which this is the attempt, is from its goal.
Standing standingOf(const LessonAttempt& attempt, const Document& document);

}  // namespace spillway::web
