#include "core/course/lesson.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/front/source/claim_comments.h"

namespace spillway::course {
namespace {

constexpr std::string_view kMark = ";;";
// Finding a change in the program takes time in proportion to both their lengths.
constexpr size_t kLongestChange = 100;

// Both are in the order of Part.
constexpr std::array<std::string_view, 8> kPartNames = {"lesson", "track", "text", "predict",
                                                        "answer", "edit",  "hint", "solution"};
constexpr std::array kTexts = {&Lesson::title,  &Lesson::track, &Lesson::text, &Lesson::question,
                               &Lesson::answer, &Lesson::task,  &Lesson::hint};

struct TextLine {
  Span span;     // without its line end
  uint32_t end;  // after it
};

std::vector<TextLine> locateLines(std::string_view source) {
  std::vector<TextLine> lines;
  for (std::string_view rest = source; !rest.empty();) {
    const auto start = static_cast<uint32_t>(source.size() - rest.size());
    const auto length = static_cast<uint32_t>(takeLine(rest).size());
    lines.push_back({{start, length}, static_cast<uint32_t>(source.size() - rest.size())});
  }
  return lines;
}

/// A `;;` line.
struct Note {
  TextLine line;
  Part part;
  std::string_view content;
};

/// What follows the mark and the one space that sets it off.
std::string_view afterMark(std::string_view line) {
  line.remove_prefix(kMark.size());
  for (const std::string_view space : {" ", "\xc2\xa0"}) {
    if (line.starts_with(space)) return line.substr(space.size());
  }
  return line;
}

/// The word of `;; word: ...`. A line that goes on with a part is indented further, so its words are only words.
std::string_view headingOf(std::string_view words) {
  const size_t end = words.find_first_of(": \t\xc2");
  return end != std::string_view::npos && words[end] == ':' ? words.substr(0, end) : "";
}

bool resemblesPartName(std::string_view heading) {
  Suggestion suggestion(heading);
  for (const std::string_view name : kPartNames) {
    // A comment may well start with "trace:" or "trick:", and a misspelt track gives nothing away.
    if (name != "track") suggestion.consider(name);
  }
  return !suggestion.hint().empty();
}

/// Whether a `;;` line without a heading belongs to the last note. If not, it is a comment.
bool goesOnWith(const Note& last, const TextLine& line, std::string_view words) {
  const std::string_view content = trimmed(words);
  // A solution's changes may stand apart, since what is not known as one of them would be handed out.
  const bool isChange = content.find_first_of("+-") == 0 && content.find_first_of("+-", 1) != 1;
  if (last.part == Part::Solution && isChange) return true;
  if (last.line.end != line.span.offset) return false;
  // These are names, and the program starts right under them, where a student writes comments.
  const bool isName = last.part == Part::Title || last.part == Part::Track;
  const bool isIndented = content.size() < words.size();
  return !isName || content.empty() || isIndented;
}

/// The notes start at `;; lesson:`, so other programs may use `;;` as they like.
std::vector<Note> findNotes(std::string_view source, Diagnostics& diagnostics) {
  std::vector<Note> notes;
  if (source.find(kMark) == std::string_view::npos) return notes;
  for (const TextLine& line : locateLines(source)) {
    const std::string_view written = withoutClaimMark(line.span.of(source));
    if (!written.starts_with(kMark)) continue;
    const std::string_view words = afterMark(written);
    const std::string_view heading = headingOf(words);
    const std::optional<size_t> part = findWord(heading, kPartNames);
    if (notes.empty() && part != static_cast<size_t>(Part::Title)) continue;
    if (part) {
      notes.push_back({line, static_cast<Part>(*part), trimmed(words.substr(heading.size() + 1))});
      continue;
    }
    const bool isMisspelt = resemblesPartName(heading);
    const bool goesOn = goesOnWith(notes.back(), line, words);
    if (isMisspelt || (goesOn && !heading.empty()))
      diagnostics.error(line.span, "a lesson has no part called " + inQuotes(heading), hintAmong(heading, kPartNames));
    // A misspelt answer or solution must not show as more of the question, nor may a slip cut a solution short.
    if (goesOn && (!isMisspelt || notes.back().part == Part::Solution))
      notes.push_back({line, notes.back().part, trimmed(words)});
  }
  return notes;
}

void addProse(std::string& text, std::string_view line) {
  const bool startsParagraph = text.empty() || text.back() == '\n';
  if (!startsParagraph) text += line.empty() ? '\n' : ' ';
  text += line;
}

void addToSolution(std::vector<Change>& solution, const Note& note, Diagnostics& diagnostics) {
  if (note.content.empty()) return;
  const char sign = note.content.front();
  const std::string_view code = note.content.substr(note.content.substr(1).starts_with(' ') ? 2 : 1);
  if (sign == '-') {
    if (solution.empty() || !solution.back().added.empty()) solution.push_back({note.line.span});
    solution.back().removed.emplace_back(code);
    if (solution.back().removed.size() > kLongestChange) {
      diagnostics.error(note.line.span, fmt::format("a change may remove at most {} lines", kLongestChange));
      solution.pop_back();
    }
  } else if (sign == '+') {
    if (solution.empty()) solution.push_back({note.line.span});
    solution.back().added.emplace_back(code);
  } else {
    diagnostics.error(note.line.span,
                      "a solution has lines to remove, each after '-', and then lines to add, each after '+'");
  }
}

}  // namespace

std::string_view withoutClaimMark(std::string_view line) {
  for (const LanguageInfo& info : kLanguages) {
    if (const std::optional<std::string_view> claim = front::claimIn(line, info.language)) return trimmed(*claim);
  }
  return trimmed(line);
}

std::optional<Lesson> readLesson(std::string_view source, Diagnostics& diagnostics) {
  const std::vector<Note> notes = findNotes(source, diagnostics);
  if (notes.empty()) return std::nullopt;
  Lesson lesson;
  for (const Note& note : notes) {
    if (note.part == Part::Solution) {
      addToSolution(lesson.solution, note, diagnostics);
    } else {
      addProse(lesson.*kTexts[static_cast<size_t>(note.part)], note.content);
    }
  }
  for (const auto text : kTexts) {
    if ((lesson.*text).ends_with('\n')) (lesson.*text).pop_back();
  }
  if (lesson.title.empty()) diagnostics.error(notes[0].line.span, "a lesson needs a title after 'lesson:'");
  return lesson;
}

std::optional<Lesson> readLesson(std::string_view source) {
  Diagnostics ignored;
  return readLesson(source, ignored);
}

Abridged abridge(std::string_view source, std::initializer_list<Part> parts) {
  Diagnostics ignored;
  Abridged abridged;
  uint32_t copied = 0;
  for (const Note& note : findNotes(source, ignored)) {
    if (std::find(parts.begin(), parts.end(), note.part) == parts.end()) continue;
    const uint32_t start = note.line.span.offset;
    abridged.text += source.substr(copied, start - copied);
    abridged.removed.push_back({start, note.line.end - start});
    copied = note.line.end;
  }
  abridged.text += source.substr(copied);
  return abridged;
}

std::string withoutSolution(std::string_view source) { return abridge(source, {Part::Solution}).text; }

std::string withTitleAlone(std::string_view source) {
  using enum Part;
  return abridge(source, {Track, Text, Question, Answer, Task, Hint, Solution}).text;
}

std::optional<std::string> applySolution(std::string_view source, const std::vector<Change>& solution,
                                         Diagnostics& diagnostics) {
  const std::vector<TextLine> lines = locateLines(source);
  const auto isSame = [&](const TextLine& line, const std::string& code) {
    return trimmed(line.span.of(source)) == trimmed(code);
  };
  const auto isNote = [&](const TextLine& line) { return withoutClaimMark(line.span.of(source)).starts_with(kMark); };
  std::string solved;
  uint32_t copied = 0;
  auto next = lines.begin();
  for (const Change& change : solution) {
    if (change.removed.empty()) {
      next = std::find_if_not(next, lines.end(), isNote);
      copied = next == lines.end() ? static_cast<uint32_t>(source.size()) : next->span.offset;
      solved = source.substr(0, copied);
      if (!solved.empty() && !solved.ends_with('\n')) solved += '\n';
      for (const std::string& code : change.added) solved += code + '\n';
      continue;
    }
    next = std::search(next, lines.end(), change.removed.begin(), change.removed.end(), isSame);
    if (next == lines.end()) {
      diagnostics.error(change.span, "the program has no such lines here", "changes go in the order of the text");
      return std::nullopt;
    }
    solved += source.substr(copied, next->span.offset - copied);
    for (const std::string& code : change.added) solved += code + '\n';
    next += static_cast<ptrdiff_t>(change.removed.size());
    copied = next[-1].end;
  }
  return solved.append(source.substr(copied));
}

std::string solvedIfLesson(const std::string& source) {
  const std::optional<Lesson> lesson = readLesson(source);
  Diagnostics ignored;
  return lesson ? applySolution(source, lesson->solution, ignored).value_or(source) : source;
}

Sources solvedIfLesson(Sources sources) {
  sources[FileId{}].text = solvedIfLesson(sources[FileId{}].text);
  return sources;
}

}  // namespace spillway::course
