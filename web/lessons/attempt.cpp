#include "web/lessons/attempt.h"

#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/course/handing_out.h"

namespace spillway::web {

std::optional<LessonAttempt> LessonAttempt::of(const front::CompiledSource& compiled, const Handout& handout,
                                               const LessonAttempt* before) {
  const std::string& text = compiled.text();
  Diagnostics mistakes;
  const std::optional<course::Lesson> written = course::readLesson(text, mistakes);
  if (!written) return std::nullopt;

  const StockLesson* stock = stockLessonMeantBy(text);
  const std::string_view spoilers = handout.spoilersFor(*written);
  LessonAttempt attempt{
      .notes = stock != nullptr ? stock->notes : *course::readLesson(course::withSpoilers(text, spoilers)),
      .stock = stock,
      .hasHeldSpoilers = !spoilers.empty()};
  const std::vector<Diagnostic> located = std::move(mistakes).locatedIn(compiled.sources()[FileId{}]);
  if (!located.empty()) attempt.mistake = fmt::format("Line {}: {}", located[0].line.number(), located[0].message);
  const std::string_view goal = stock != nullptr ? stock->source : handout.goalFor(*written);
  if (goal.empty()) return attempt;
  // Further files come with the lesson, so they stand for themselves.
  Sources keys = stock != nullptr ? oneFile("", stock->language) : compiled.sources();
  keys[FileId{}].text = goal;
  if (before != nullptr && before->key && before->key->sources() == keys) {
    attempt.key = before->key;
  } else {
    attempt.key = std::make_shared<course::Key>(stock != nullptr ? course::Key(keys) : course::Key::ofGoal(keys));
  }
  attempt.check = std::make_shared<GoalCheck>(attempt.key, compiled.sources());
  if (compiled.ok()) attempt.departure = attempt.key->findDeparture(compiled).value_or("");
  return attempt;
}

Standing standingOf(const LessonAttempt& attempt, const Document& document) {
  using enum Standing::Is;
  const TestResults& tests = document.tests();
  if (document.hasErrors()) return {Unmet, "Goal: the text has an error"};
  if (document.isBehind() || tests.isRunning()) return {Checking, "Goal: checking"};
  if (!attempt.departure.empty()) return {Unmet, "Goal: to finish, " + attempt.departure};
  const size_t all = tests.claims().size();
  const size_t passed = tests.count(Verdict::Is::Passed);
  if (all == 0 && (!attempt.key || attempt.key->demands().empty()))
    return {Unmet, "Goal: it needs a test or an expect"};
  if (passed < all) return {Unmet, fmt::format("Goal: {} of {} passed", passed, counted(all, "check"))};
  if (attempt.check && !attempt.check->isOver()) return {Checking, "Goal: checking", true};
  if (attempt.check && !attempt.check->objection().empty())
    return {Unmet, "Goal: not yet. " + attempt.check->objection()};
  return {Met, "Goal met"};
}

}  // namespace spillway::web
