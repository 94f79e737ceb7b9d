#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/course/lesson.h"

namespace spillway::web {

/// The goal that a lesson came with, in a link or a file. It is kept beside the text, where no edit can make it easier.
struct Handout {
  std::string title;
  std::string goal;  // as course::goalOf gives it

  /// The goal is that of `original`. Nothing if that is empty, or unless `source` is a lesson without its solution.
  static std::optional<Handout> of(std::string_view source, std::string_view original);

  /// A lesson that has its solution is its author's, who may change the goal.
  bool binds(const course::Lesson& lesson) const { return lesson.title == title && lesson.solution.empty(); }
};

}  // namespace spillway::web
