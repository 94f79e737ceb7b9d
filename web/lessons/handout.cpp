#include "web/lessons/handout.h"

#include <optional>
#include <vector>

#include "core/course/goal.h"
#include "core/course/handing_out.h"

namespace spillway::web {
namespace {

// No goal has an empty line. Release 0.2.0 stored the goal alone.
constexpr std::string_view kBeforeSpoilers = "\n\n";

void dropGoalKey(Link& link) {
  std::erase_if(link.view, [](const auto& each) { return each.first == "goal"; });
}

}  // namespace

Handout Handout::takeFrom(Link& link) {
  Handout handout;
  const std::optional<course::Lesson> lesson = course::readLesson(link.source);
  if (lesson && lesson->solution.empty()) {
    handout.title_ = lesson->title;
    handout.goal_ = course::goalOf(link["goal"].empty() ? link.source : link["goal"], link.language);
    handout.spoilers_ = course::holdBackSpoilers(link);
  }
  dropGoalKey(link);
  return handout;
}

Handout Handout::restore(std::string_view stored, std::string_view text) {
  Handout handout;
  const std::optional<course::Lesson> lesson = stored.empty() ? std::nullopt : course::readLesson(text);
  if (!lesson) return handout;
  const size_t end = stored.find(kBeforeSpoilers);
  handout.title_ = lesson->title;
  handout.goal_ = stored.substr(0, end);
  if (end != std::string_view::npos) handout.spoilers_ = stored.substr(end + kBeforeSpoilers.size());
  return handout;
}

std::string_view Handout::goalFor(const course::Lesson& lesson) const {
  return lesson.title == title_ && lesson.solution.empty() ? std::string_view(goal_) : "";
}

std::string_view Handout::spoilersFor(const course::Lesson& lesson) const {
  return lesson.answer.empty() && lesson.hint.empty() ? std::string_view(spoilers_) : "";
}

std::string Handout::storedFor(std::string_view text) const {
  if (goal_.empty() && spoilers_.empty()) return "";
  const std::optional<course::Lesson> lesson = course::readLesson(text);
  if (!lesson) return "";
  std::string stored(goalFor(*lesson));
  if (!spoilers_.empty()) stored.append(kBeforeSpoilers).append(spoilers_);
  return stored;
}

void Handout::putInto(Link& link) const {
  const std::optional<course::Lesson> lesson = course::readLesson(link.source);
  if (!lesson) return;
  link.source = course::withSpoilers(link.source, spoilersFor(*lesson));
  for (auto& [key, value] : link.view) {
    if (key == "goal") value = goalFor(*lesson);
  }
  if (goalFor(*lesson).empty()) dropGoalKey(link);
}

}  // namespace spillway::web
