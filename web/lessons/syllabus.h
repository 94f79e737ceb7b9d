#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/course/lesson.h"
#include "web/workspace/workspace.h"

/// The lessons that come with the page, and which of them the user has finished.
namespace spillway::web {

struct StockLesson {
  std::string_view name;
  std::string_view source;
  std::string start;  // what the editor gets. The title stands for the other notes, whose answers it must not show
  course::Lesson notes;
  Language language = Language::Sir;

  bool isStartedBy(const Sources& sources) const;
};

/// Track by track, in the order in which they are to be taken.
std::span<const StockLesson> stockLessons();
/// Null after a track's last.
const StockLesson* nextInTrack(const StockLesson& lesson);
/// The one that a text is the start or an edit of, or null.
const StockLesson* stockLessonMeantBy(std::string_view text);

/// Opens the user's last edit of it, or else its start.
void openLesson(Workspace& workspace, const StockLesson& lesson);

// Each asks the browser afresh, since another tab may have finished a lesson.
bool isFinished(const Host& host, const StockLesson& lesson);
void noteFinished(Host& host, const StockLesson& lesson);

}  // namespace spillway::web
