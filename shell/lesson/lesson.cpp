#include "shell/lesson/lesson.h"

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/course/goal.h"
#include "core/course/handing_out.h"
#include "core/course/items.h"
#include "core/course/lesson.h"
#include "shell/flags/usual.h"
#include "shell/io/sharing.h"
#include "shell/io/terminal.h"
#include "shell/judging/grades.h"
#include "shell/judging/marking.h"
#include "shell/lesson/catalogue.h"

namespace spillway::shell {
namespace {

struct LessonRequest {
  std::vector<std::string> inputs;
  Intake intake;
  bool printsSolution = false;
  bool printsHandout = false;
  bool lists = false;
  std::optional<std::string> track;
  Conditions conditions;
};

/// A lesson or a key, and what a student would have of it at first and in the end.
struct Versions {
  Sources whole;
  Sources start;
  Sources solved;
  bool isLesson;
};

void checkNotes(const Sources& sources, const LessonRequest& request, Diagnostics& mistakes) {
  const std::string& text = sources[FileId{}].text;
  const std::optional<course::Lesson> lesson = course::readLesson(text, mistakes);
  if (lesson && !mistakes.hasErrors()) course::applySolution(text, lesson->solution, mistakes);
  if (request.printsHandout) return;
  if (lesson && lesson->solution.empty()) mistakes.error({}, "this lesson has no ';; solution:' to check");
  if (!lesson && course::exercisesAmong(course::itemsOf(sources)).empty())
    mistakes.error({}, "this is no lesson", "one has a line such as ';; lesson: Loops' or 'exercise sum'");
}

/// Says on standard error what is wrong, if anything is.
std::optional<Versions> readVersions(const Candidate& candidate, const LessonRequest& request) {
  Result<Input> input = withOthers(candidate.read(), request.intake);
  if (!input) {
    refuse(input.error());
    return std::nullopt;
  }
  const Sources whole = input->sources();
  Diagnostics mistakes;
  checkNotes(whole, request, mistakes);
  const bool hasMistakes = mistakes.hasErrors();
  printError(describeDiagnostics(whole, std::move(mistakes).locatedIn(whole[FileId{}])));
  if (hasMistakes || !checkKey(whole, request.conditions.compiler)) return std::nullopt;
  const bool isLesson = course::readLesson(whole[FileId{}].text).has_value();
  return Versions{whole, course::handedOut(whole), isLesson ? course::handedOut(course::solvedIfLesson(whole)) : whole,
                  isLesson};
}

/// The first claim that a text misses, and why; or nothing.
std::string findMiss(const Sources& sources, const Scheme& scheme, Examiner& examiner) {
  const Candidate attempt = {.early = Input{"", Link::to(sources)}};
  return Grade::of("", scheme.key, runAgainst(scheme, attempt, examiner)).remark;
}

/// What is wrong with a lesson as an exercise, or nothing.
std::string findFlaw(const Versions& versions, Examiner& examiner) {
  const Conditions& conditions = examiner.conditions();
  const Scheme scheme(course::Key(versions.whole, conditions.compiler), conditions);
  if (findMiss(versions.start, scheme, examiner).empty()) return "its start already meets its goal";
  if (const std::string miss = findMiss(versions.solved, scheme, examiner); !miss.empty())
    return "its solution misses its goal: " + miss;
  if (!versions.isLesson) return "";
  // There the start is all that shows how the claims are meant.
  Sources goal = versions.start;
  goal[FileId{}].text = course::goalOf(goal[FileId{}].text, goal[FileId{}].language);
  const Scheme inPage(course::Key::ofGoal(std::move(goal), conditions.compiler), conditions);
  const std::string miss = findMiss(versions.solved, inPage, examiner);
  return miss.empty() ? "" : "once it is handed out, its solution misses its goal: " + miss;
}

ExitStatus listLessons(std::span<const Candidate> candidates) {
  const std::string catalogue = catalogueOf(candidates);
  if (catalogue.empty()) return refuse("found no lesson");
  printUsersText(catalogue);
  return ExitStatus::Success;
}

ExitStatus checkLessons(const LessonRequest& request) {
  std::vector<Candidate> candidates = findCandidates(request.inputs, {.language = request.intake.language});
  std::erase_if(candidates, [](const Candidate& candidate) { return candidate.isOrphan; });
  if (candidates.empty()) return refuse("found no lesson");
  if (request.track) {
    if (const std::optional<Failure> failure = keepTrack(candidates, *request.track)) return refuse(failure->message);
  }
  if (request.lists) return listLessons(candidates);
  Examiner examiner(request.conditions);
  ExitStatus status = ExitStatus::Success;
  for (const Candidate& candidate : candidates) {
    const std::optional<Versions> versions = readVersions(candidate, request);
    if (!versions) {
      status = ExitStatus::BadInput;
    } else if (request.printsSolution) {
      printSources(versions->solved);
    } else if (request.printsHandout) {
      warnOfLeak(versions->whole);
      printSources(versions->start);
    } else {
      examiner.start();
      const std::string flaw = findFlaw(*versions, examiner);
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
      flag::toggle("--handout", "Print what students may see instead: no solution, model or hidden claim",
                   request.printsHandout)
          .excluding({"--solution"}),
      flag::toggle("--list", "List the lessons by track instead", request.lists).excluding({"--solution", "--handout"}),
      flag::text("--track", "Take only the lessons of this track", request.track).showing("NAME"),
      flag::language(request.intake),
      flag::with(request.intake),
      flag::timeout(request.conditions.timeoutSeconds),
  };
}

}  // namespace

Command lessonCommand() {
  const auto request = std::make_shared<LessonRequest>();
  return {.name = "lesson",
          .summary = "Check that a lesson's start fails its goal and its solution meets it",
          .examples = {"spillway lesson loops.sir", "spillway lesson loops.sir --solution",
                       "spillway lesson key.sir --handout > homework.sir",
                       "spillway lesson lessons/ --list --track machine"},
          .flags = flagsOf(*request),
          .run = [request] { return checkLessons(*request); }};
}

}  // namespace spillway::shell
