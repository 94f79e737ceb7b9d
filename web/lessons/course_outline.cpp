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

void writeOpenLesson(JsonWriter& json, const Course& course) {
  json.key("notes").object([&] { writeNotes(json, *course.lesson()); });
  json.member("mistake", course.mistake());
  json.member("goal", course.goal().words);
  json.member("isMet", course.goal().is == Course::Goal::Is::Met);
  json.member("isChecking", course.goal().is == Course::Goal::Is::Checking);
  if (course.next()) json.member("next", course.next() - course.entries().data());
}

}  // namespace

std::string outlineOf(const Course& course) {
  JsonWriter json;
  json.object([&] {
    json.key("lessons").objects(course.entries(), [&](const Course::Entry& entry) {
      json.member("title", entry.lesson.title);
      json.member("isFinished", course.isFinished(entry.lesson.title));
    });
    if (course.lesson()) json.key("open").object([&] { writeOpenLesson(json, course); });
  });
  return json.take();
}

}  // namespace spillway::web
