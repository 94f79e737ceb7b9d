#include "web/lessons/course_outline.h"

#include "core/base/json_writer.h"

namespace spillway::web {
namespace {

std::string differenceOf(const std::vector<course::Change>& solution) {
  std::string text;
  for (const course::Change& change : solution) {
    for (const std::string& line : change.removed) text += "- " + line + "\n";
    for (const std::string& line : change.added) text += "+ " + line + "\n";
  }
  return text;
}

void writeNotes(JsonWriter& json, const course::Lesson& lesson) {
  json.member("title", lesson.title);
  json.member("text", lesson.text);
  json.member("question", lesson.question);
  json.member("answer", lesson.answer);
  json.member("task", lesson.task);
  json.member("hint", lesson.hint);
  json.member("solution", differenceOf(lesson.solution));
}

void writeOpenLesson(JsonWriter& json, const Attempt& attempt, const Standing& standing) {
  json.key("notes").object([&] { writeNotes(json, attempt.notes); });
  json.member("mistake", attempt.mistake);
  json.member("goal", standing.words.substr(standing.words.find(' ') + 1));
  json.member("isMet", standing.is == Standing::Is::Met);
  json.member("isChecking", standing.is == Standing::Is::Checking);
  if (attempt.stock != nullptr && attempt.stock != &stockLessons().back())
    json.member("next", attempt.stock + 1 - stockLessons().data());
}

}  // namespace

std::string outlineOf(const LessonsFeature& lessons) {
  const Workspace& workspace = lessons.workspace();
  JsonWriter json;
  json.object([&] {
    json.key("lessons").objects(stockLessons(), [&](const StockLesson& lesson) {
      json.member("title", lesson.notes.title);
      json.member("isFinished", isFinished(workspace.host(), lesson));
    });
    if (const Attempt* attempt = lessons.attempt())
      json.key("open").object([&] { writeOpenLesson(json, *attempt, standingOf(*attempt, workspace.document())); });
  });
  return json.take();
}

}  // namespace spillway::web
