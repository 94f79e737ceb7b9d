#include "web/lessons/lesson_menu_feature.h"

#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "core/course/track.h"
#include "web/lessons/lessons_feature.h"
#include "web/lessons/syllabus.h"
#include "web/sheet/sheet.h"

namespace spillway::web {
namespace {

void describeMenuItem(Sheet& sheet, Workspace& workspace, const StockLesson& lesson) {
  const LessonAttempt* attempt = workspace.find<LessonsFeature>()->attempt();
  const bool isDone = isFinished(workspace.host(), lesson);
  const bool isOpen = attempt != nullptr && attempt->stock == &lesson;
  // The menu's own tick marks the one that is open, which could be taken for done.
  const char* state = isDone ? " (done)" : isOpen ? " (open)" : "";
  const std::string name = isDone ? fmt::format("finished:{}", lesson.name) : "";
  const auto group = sheet.group({.name = name});
  if (sheet.item({fmt::format("lesson:{}", lesson.name), lesson.notes.title + state}, isOpen))
    openLesson(workspace, lesson);
}

}  // namespace

void LessonMenuFeature::describe(Sheet& sheet) {
  const auto menu = sheet.menu({"lessons", "Lessons"});
  if (!menu) return;
  std::string_view heading;
  for (const StockLesson& lesson : stockLessons()) {
    if (std::exchange(heading, headingOf(lesson.notes)) != headingOf(lesson.notes)) sheet.subheading(heading);
    describeMenuItem(sheet, workspace(), lesson);
  }
}

void LessonMenuFeature::openFirstLesson() { openLesson(workspace(), stockLessons().front()); }

}  // namespace spillway::web
