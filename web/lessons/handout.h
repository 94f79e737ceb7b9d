#pragma once

#include <string>
#include <string_view>

#include "core/course/lesson.h"
#include "core/share/link.h"

namespace spillway::web {

/// What a lesson came with, in a link or a file, that is kept beside its text: the goal, where no edit can make it
/// easier, and the answer and the hint, where they are not read by accident. Most texts have an empty one.
class Handout {
 public:
  Handout() = default;
  /// Takes these out of a link that is a lesson without its solution.
  static Handout takeFrom(Link& link);
  /// From what `storedFor` gave for this text.
  static Handout restore(std::string_view stored, std::string_view text);

  /// As course::goalOf gives it. Nothing once the text is another lesson, or has a solution and so is its author's.
  std::string_view goalFor(const course::Lesson& lesson) const;
  /// Their lines. Nothing while the text has an answer or a hint of its own.
  std::string_view spoilersFor(const course::Lesson& lesson) const;

  std::string storedFor(std::string_view text) const;
  /// Makes a link of the text whole again.
  void putInto(Link& link) const;

 private:
  std::string title_;
  std::string goal_;
  std::string spoilers_;
};

}  // namespace spillway::web
