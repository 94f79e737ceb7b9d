#include "web/lessons/lesson_menu_feature.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "web/lessons/lessons_feature.h"
#include "web/lessons/syllabus.h"
#include "web/sheet/sheet.h"

namespace spillway::web {
namespace {

/// In the order of their first lessons.
std::vector<std::string_view> allTracks() {
  std::vector<std::string_view> tracks;
  for (const StockLesson& lesson : stockLessons()) {
    if (std::find(tracks.begin(), tracks.end(), lesson.notes.track) == tracks.end())
      tracks.push_back(lesson.notes.track);
  }
  return tracks;
}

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
  for (const std::string_view track : allTracks()) {
    sheet.subheading(track.empty() ? "Other lessons" : track);
    for (const StockLesson& lesson : stockLessons()) {
      if (lesson.notes.track == track) describeMenuItem(sheet, workspace(), lesson);
    }
  }
}

void LessonMenuFeature::openFirstLesson() { openLesson(workspace(), stockLessons().front()); }

}  // namespace spillway::web
