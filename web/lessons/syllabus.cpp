#include "web/lessons/syllabus.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/course/handing_out.h"
#include "web/workspace/embedded.h"

namespace spillway::web {
namespace {

/// It has the titles of the finished lessons, a line each. So a title that has been released must stay as it is.
constexpr const char* kProgressKey = "lessons";

std::vector<StockLesson> readStockLessons() {
  std::vector<StockLesson> lessons;
  for (const auto& [name, source] : lessonFiles())
    lessons.push_back(
        {name, source, course::withTitleAlone(course::handedOut(std::string(source))), *course::readLesson(source)});
  return lessons;
}

// An indented `;;` comment right under a title reads as more of it.
std::string firstLineOfTitle(std::string_view text) {
  for (const std::string_view line : linesOf(text)) {
    if (const std::optional<course::Lesson> lesson = course::readLesson(line)) return lesson->title;
  }
  return "";
}

std::optional<std::string> lastEditOf(const StockLesson& lesson, const Workspace& workspace) {
  const Editor& editor = workspace.document().editor();
  if (editor.origin() == Origin::Typed && stockLessonMeantBy(editor.text()) == &lesson) return editor.text();
  for (std::string& text : workspace.host().typedTexts()) {
    if (stockLessonMeantBy(text) == &lesson) return std::move(text);
  }
  return std::nullopt;
}

}  // namespace

std::span<const StockLesson> stockLessons() {
  static const std::vector<StockLesson> kLessons = readStockLessons();
  return kLessons;
}

const StockLesson* stockLessonMeantBy(std::string_view text) {
  const std::optional<course::Lesson> notes = course::readLesson(text);
  if (!notes || !notes->text.empty()) return nullptr;
  const std::string title = firstLineOfTitle(text);
  for (const StockLesson& lesson : stockLessons()) {
    if (lesson.notes.title == title) return &lesson;
  }
  return nullptr;
}

void openLesson(Workspace& workspace, const StockLesson& lesson) {
  // The tab that the last lesson asked for would only distract.
  workspace.panels().putToRest(Place::Details);
  const std::optional<std::string> edit = lastEditOf(lesson, workspace);
  if (edit && *edit != lesson.start) {
    workspace.open(*edit, Origin::Typed);
    workspace.offerStart(lesson.start);
  } else {
    workspace.open(lesson.start);
  }
}

bool isFinished(const Host& host, const StockLesson& lesson) {
  const std::string progress = host.recall(kProgressKey);
  const std::vector<std::string_view> titles = linesOf(progress);
  return std::find(titles.begin(), titles.end(), lesson.notes.title) != titles.end();
}

void noteFinished(Host& host, const StockLesson& lesson) {
  if (isFinished(host, lesson)) return;
  const std::string progress = host.recall(kProgressKey);
  host.remember(kProgressKey, progress + (progress.empty() ? "" : "\n") + lesson.notes.title);
}

}  // namespace spillway::web
