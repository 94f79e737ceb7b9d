#include "web/lessons/syllabus.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/course/handing_out.h"
#include "core/course/track.h"
#include "web/workspace/embedded.h"

namespace spillway::web {
namespace {

/// It has the titles of the finished lessons, a line each. So a title that has been released must stay as it is.
constexpr const char* kProgressKey = "lessons";

std::vector<StockLesson> readStockLessons() {
  std::vector<StockLesson> lessons;
  for (const EmbeddedFile& file : lessonFiles()) {
    const Sources handed = course::handedOut(oneFile(std::string(file.contents), file.language()));
    lessons.push_back({file.name, file.contents, course::withTitleAlone(handed[FileId{}].text),
                       *course::readLesson(file.contents), file.language()});
  }
  return lessons;
}

std::vector<StockLesson> byTrack(std::vector<StockLesson> lessons) {
  std::vector<course::Lesson> notes;
  for (const StockLesson& lesson : lessons) notes.push_back(lesson.notes);
  std::vector<StockLesson> ordered;
  for (const size_t index : course::inOrderOfTracks(notes)) ordered.push_back(std::move(lessons[index]));
  return ordered;
}

// An indented `;;` comment right under a title reads as more of it.
std::string firstLineOfTitle(std::string_view text) {
  for (const std::string_view line : linesOf(text)) {
    if (const std::optional<course::Lesson> lesson = course::readLesson(line)) return lesson->title;
  }
  return "";
}

std::optional<Sources> lastEditOf(const StockLesson& lesson, const Workspace& workspace) {
  std::vector<Sources> edits = workspace.host().typedPrograms();
  if (workspace.document().project().origin() == Origin::Typed)
    edits.insert(edits.begin(), workspace.document().sources());
  for (Sources& edit : edits) {
    if (stockLessonMeantBy(edit[FileId{}].text) == &lesson) return std::move(edit);
  }
  return std::nullopt;
}

}  // namespace

bool StockLesson::isStartedBy(const Sources& sources) const {
  return sources.size() == 1 && sources[FileId{}].language == language && sources[FileId{}].text == start;
}

std::span<const StockLesson> stockLessons() {
  static const std::vector<StockLesson> kLessons = byTrack(readStockLessons());
  return kLessons;
}

const StockLesson* nextInTrack(const StockLesson& lesson) {
  if (&lesson == &stockLessons().back()) return nullptr;
  const StockLesson* next = &lesson + 1;
  return trackOf(next->notes) == trackOf(lesson.notes) ? next : nullptr;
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
  const std::optional<Sources> edit = lastEditOf(lesson, workspace);
  if (edit && !lesson.isStartedBy(*edit)) {
    workspace.open(*edit, Origin::Typed);
    workspace.offerStart(lesson.start, lesson.language);
  } else {
    workspace.open(oneFile(lesson.start, lesson.language));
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
