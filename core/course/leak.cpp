#include "core/course/leak.h"

#include <algorithm>
#include <span>
#include <unordered_set>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/course/goal.h"
#include "core/course/items.h"
#include "core/course/secrets.h"
#include "core/front/sir/parser.h"
#include "core/front/source/claim_comments.h"

namespace spillway::course {
namespace {

// Each change that does not fit costs a search of the whole program, and so many are another program's.
constexpr size_t kMostMissedChanges = 20;

using CodeLines = std::vector<std::string>;

void addCode(CodeLines& lines, std::string_view line) {
  std::string code = codeIn(line);
  if (!code.empty()) lines.push_back(std::move(code));
}

CodeLines codeOfText(std::string_view text) {
  CodeLines lines;
  for (const std::string_view line : linesOf(text)) addCode(lines, line);
  return lines;
}

CodeLines codeOfLines(std::span<const std::string> written) {
  CodeLines lines;
  for (const std::string& line : written) addCode(lines, line);
  return lines;
}

// A change is made at the first place where it fits, so what it adds comes before any other copy of what it removes.
// Where both start at one line, one contains the other, and the longer is the one that is there.
bool holdsAnyChange(const Sources& sources, const std::vector<Change>& solution) {
  if (solution.empty()) return false;
  // A model may well have the solution's lines, but is not handed out.
  const CodeLines program = codeOfText(withCuts(sources[FileId{}].text, findSecrets(sources)[FileId{}]));
  auto next = program.begin();
  size_t missed = 0;
  for (const Change& change : solution) {
    const CodeLines removed = codeOfLines(change.removed);
    const CodeLines added = codeOfLines(change.added);
    if (change.removed.empty()) {
      if (!added.empty() && std::search(next, program.end(), added.begin(), added.end()) != program.end()) return true;
      continue;
    }
    const auto before = std::search(next, program.end(), removed.begin(), removed.end());
    const auto reach = std::min(program.end() - before, std::ssize(added));
    const auto after = std::search(next, before + reach, added.begin(), added.end());
    const bool isAdded = !added.empty() && after != before + reach;
    if (isAdded && (after < before || added.size() > removed.size())) return true;
    if (before != program.end()) {
      next = before + std::ssize(removed);
    } else if (added.empty() && !removed.empty()) {
      return true;
    } else if (++missed == kMostMissedChanges) {
      break;
    }
  }
  return false;
}

/// What a line that is all comment says.
std::string_view commentIn(std::string_view line) {
  line = trimmed(line);
  const size_t afterMark = line.find_first_not_of(";#/");
  return afterMark == 0 || afterMark == std::string_view::npos ? "" : trimmed(line.substr(afterMark));
}

/// What follows the `-` that starts a comment, or that follows its heading.
std::string codeRemovedBy(std::string_view comment) {
  const size_t sign = comment.find('-');
  if (sign == std::string_view::npos) return "";
  const std::string_view heading = trimmed(comment.substr(0, sign));
  return heading.empty() || heading.ends_with(':') ? codeIn(comment.substr(sign + 1)) : "";
}

bool resemblesSolution(std::string_view heading) {
  Suggestion suggestion(heading);
  suggestion.consider("solution");
  return equalsIgnoringCase(heading, "solution") || !suggestion.hint().empty();
}

/// The line, in the text as it is handed out, of the first comment that is part of a solution by its looks.
std::optional<size_t> findStrayChange(std::string_view source) {
  if (source.find(";;") == std::string_view::npos) return std::nullopt;
  const std::string text = withoutSolution(source);
  const bool isLesson = readLesson(text).has_value();
  const bool hadSolution = text.size() < source.size();
  const CodeLines code = codeOfText(text);
  const std::unordered_set<std::string_view> program(code.begin(), code.end());
  const std::vector<std::string_view> lines = linesOf(text);
  bool isUnderHeading = false;
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = withoutClaimMark(lines[index]);
    const std::string_view comment = commentIn(line);
    const size_t colon = std::min(comment.find(':'), comment.size());
    const bool isHeading = resemblesSolution(trimmed(comment.substr(0, colon)));
    const bool isNote = line.starts_with(";;");

    const bool followsHeading = isUnderHeading && comment.find_first_of("+-") == 0;
    const bool sharesHeadingsLine = isLesson && isNote && isHeading && colon + 1 < comment.size();
    const bool lacksMark = hadSolution && !isNote && comment.starts_with("+ ");
    if (followsHeading || sharesHeadingsLine || lacksMark || program.contains(codeRemovedBy(comment))) return index + 1;
    if (!comment.empty() || !isNote) isUnderHeading = isHeading;
  }
  return std::nullopt;
}

std::vector<Change> solutionIn(std::string_view text) { return readLesson(text).value_or(Lesson()).solution; }

bool hasSyntaxError(const std::string& text, sir::Items items = sir::Items::All) {
  Diagnostics diagnostics;
  sir::parse(text, diagnostics, items);
  return diagnostics.hasErrors();
}

bool hasErrorInOurLanguage(const SourceFile& file) {
  return hasSyntaxError(front::claimsOf(file.text, file.language),
                        file.language == Language::Sir ? sir::Items::All : sir::Items::Claims);
}

// Secrets are known by a few words, so a misspelt `hidden` or a wrong name after `exercise` lets one through.
bool mayMissASecret(const Sources& sources) {
  const SourceFile& first = sources[FileId{}];
  if (!hasSecrets(sources))
    return !solutionIn(first.text).empty() && hasSyntaxError(withDemandsAlone(first.text, first.language));
  const Sources solved = solvedIfLesson(sources);
  const std::vector<Item> items = itemsOf(solved);
  const Names exercises = exercisesAmong(items);
  return std::any_of(solved.begin(), solved.end(), hasErrorInOurLanguage) ||
         neededBy(exercises, exercises, items) != exercises;
}

}  // namespace

std::optional<std::string> findLeak(const Sources& sources, const Sources& pinned, const std::vector<Change>& known) {
  const std::string& source = sources[FileId{}].text;
  const std::vector<Change> own = solutionIn(source);
  const std::vector<Change>& solution = own.empty() ? known : own;
  if (holdsAnyChange(sources, solution))
    return "The link gives the solution away: the program has it already. Undo that before you hand the lesson out.";
  if (const std::optional<size_t> line = findStrayChange(source)) {
    return fmt::format(
        "The link gives the solution away, on its line {}. Only what follows ';; solution:' is left out, and only "
        "after a ';; lesson:' line.",
        *line);
  }
  if (mayMissASecret(sources))
    return "The link may give away what is meant to be hidden, since the text has an error. Mend that first.";
  if (pinned.empty()) return std::nullopt;
  const std::string& earlier = pinned[FileId{}].text;
  if (holdsAnyChange(pinned, solution) || holdsAnyChange(pinned, solutionIn(earlier)) || findStrayChange(earlier))
    return "The link gives the solution away: the pinned text has it. Unpin that before you hand the lesson out.";
  return std::nullopt;
}

}  // namespace spillway::course
