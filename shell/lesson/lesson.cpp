#include "shell/lesson/lesson.h"

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/course/lesson.h"
#include "core/front/compile.h"
#include "shell/flags/usual.h"
#include "shell/io/terminal.h"
#include "shell/judging/grades.h"
#include "shell/judging/marking.h"

namespace spillway::shell {
namespace {

struct LessonRequest {
  std::vector<std::string> inputs;
  bool printsSolution = false;
  Conditions conditions;
};

struct Versions {
  std::string start;
  std::string solved;
};

/// Says on standard error what is wrong, if anything is.
std::optional<Versions> readVersions(const Candidate& candidate) {
  Result<Input> input = candidate.read();
  if (!input) {
    refuse(input.error());
    return std::nullopt;
  }
  const std::string& text = input->content.source;
  Diagnostics mistakes;
  const std::optional<course::Lesson> lesson = course::readLesson(text, mistakes);
  if (!lesson) mistakes.error({}, "this is no lesson", "one has a line such as ';; lesson: Loops'");
  if (lesson && lesson->solution.empty()) mistakes.error({}, "this lesson has no ';; solution:' to check");
  const std::optional<std::string> solved =
      mistakes.hasErrors() ? std::nullopt : course::applySolution(text, lesson->solution, mistakes);
  printError(describeDiagnostics(candidate.name, text, std::move(mistakes).locatedIn(text)));
  return solved ? std::optional(Versions{text, course::withoutSolution(*solved)}) : std::nullopt;
}

Grade gradeOf(const std::string& text, const Scheme& scheme, Examiner& examiner) {
  const Candidate attempt = {.early = Input{"", {text}}};
  return Grade::of("", scheme.key, runAgainst(scheme, attempt, examiner));
}

/// What is wrong with a lesson as an exercise, or nothing.
std::string findFlaw(const front::CompiledSource& start, const std::string& solved, Examiner& examiner) {
  const Scheme scheme(start, examiner.conditions());
  const size_t fullMarks = scheme.key.claims().size();
  if (gradeOf(start.text(), scheme, examiner).score == fullMarks) return "its start already meets its goal";
  const Grade grade = gradeOf(solved, scheme, examiner);
  if (grade.score != fullMarks) return "its solution misses its goal: " + grade.remark;
  return "";
}

ExitStatus checkLessons(const LessonRequest& request) {
  std::vector<Candidate> candidates = findCandidates(request.inputs);
  std::erase_if(candidates, [](const Candidate& candidate) { return candidate.isOrphan; });
  if (candidates.empty()) return refuse("found no lesson");
  Examiner examiner(request.conditions);
  ExitStatus status = ExitStatus::Success;
  for (const Candidate& candidate : candidates) {
    const std::optional<Versions> versions = readVersions(candidate);
    const auto start = versions ? front::compile(versions->start, request.conditions.compiler) : nullptr;
    if (start) printError(describeDiagnostics(candidate.name, start->text(), start->diagnostics()));
    if (!start || !start->ok()) {
      status = ExitStatus::BadInput;
    } else if (request.printsSolution) {
      printUsersText(versions->solved);
    } else {
      examiner.start();
      const std::string flaw = findFlaw(*start, versions->solved, examiner);
      print(printable(
          fmt::format("{}: {}\n", candidate.name, flaw.empty() ? "its start fails, and its solution passes" : flaw)));
      if (!flaw.empty()) status = std::max(status, ExitStatus::Failed);
    }
  }
  return status;
}

std::vector<Flag> flagsOf(LessonRequest& request) {
  return {
      flag::inputs(request.inputs),
      flag::toggle("--solution", "Print the solved program instead", request.printsSolution),
      flag::timeout(request.conditions.timeoutSeconds),
  };
}

}  // namespace

Command lessonCommand() {
  const auto request = std::make_shared<LessonRequest>();
  return {.name = "lesson",
          .summary = "Check that a lesson's start fails its goal and its solution meets it",
          .examples = {"spillway lesson loops.sir", "spillway lesson loops.sir --solution"},
          .flags = flagsOf(*request),
          .run = [request] { return checkLessons(*request); }};
}

}  // namespace spillway::shell
