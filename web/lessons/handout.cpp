#include "web/lessons/handout.h"

#include "core/course/goal.h"

namespace spillway::web {

std::optional<Handout> Handout::of(std::string_view source, std::string_view original) {
  const std::optional<course::Lesson> lesson = course::readLesson(source);
  if (original.empty() || !lesson || !lesson->solution.empty()) return std::nullopt;
  return Handout{lesson->title, course::goalOf(original)};
}

}  // namespace spillway::web
