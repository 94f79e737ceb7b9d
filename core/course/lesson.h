#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/sources.h"

namespace spillway::course {

/// One step of a solution: lines of the program, and what takes their place. The first may remove none, and then
/// adds its lines at the program's start.
struct Change {
  Span span;  // of its first line in the notes
  std::vector<std::string> removed;
  std::vector<std::string> added;
};

/// What a lesson's `;;` lines say. To the compiler they are comments, so a lesson is a program like any other, and its
/// goal is that its `test` and `expect` lines hold. A blank line of the notes is a newline in these texts.
struct Lesson {
  std::string title;
  std::string track;  // and its chapter: see track.h
  std::string text;
  std::string question;
  std::string answer;
  std::string task;
  std::string hint;
  std::vector<Change> solution;
};

enum class Part : uint8_t { Title, Track, Text, Question, Answer, Task, Hint, Solution };

/// The line, trimmed, and without the mark that another language puts before a note. So lessons read alike in all.
std::string_view withoutClaimMark(std::string_view line);

/// Gives nothing for a text without a `;; lesson:` line. Mistakes in the notes are reported, and the rest is kept.
std::optional<Lesson> readLesson(std::string_view source, Diagnostics& diagnostics);
std::optional<Lesson> readLesson(std::string_view source);

/// A source less some of its notes.
struct Abridged {
  std::string text;
  std::vector<Span> removed;  // the lines, each with its end, where the source had them
};
Abridged abridge(std::string_view source, std::initializer_list<Part> parts);

/// That of anything but a lesson is unchanged.
std::string withoutSolution(std::string_view source);

/// The source with no note but the title, for a reader who has the rest already.
std::string withTitleAlone(std::string_view source);

/// The source with a solution's changes made in it, each at the first place after the one before where its lines fit.
std::optional<std::string> applySolution(std::string_view source, const std::vector<Change>& solution,
                                         Diagnostics& diagnostics);

/// The same with a lesson's own solution. Anything else, or a lesson whose solution does not fit, is unchanged.
std::string solvedIfLesson(const std::string& source);
/// A lesson is its program's first file.
Sources solvedIfLesson(Sources sources);

}  // namespace spillway::course
