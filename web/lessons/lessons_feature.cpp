// How the feature keeps up with the text. lesson_card.cpp has what it says.

#include "web/lessons/lessons_feature.h"

#include <algorithm>
#include <utility>

#include "core/course/goal.h"
#include "core/course/leak.h"
#include "web/workspace/roles.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

std::string_view LessonsFeature::title() const { return attempt_ ? std::string_view(attempt_->notes.title) : ""; }

bool LessonsFeature::isHandoutCurrent() const { return swapsAtHandout_ == workspace().document().editor().swaps(); }

std::string LessonsFeature::storedHandout() const {
  return isHandoutCurrent() ? handout_.storedFor(workspace().document().editor().text()) : "";
}

void LessonsFeature::adopt(Handout handout) {
  handout_ = std::move(handout);
  swapsAtHandout_ = workspace().document().editor().swaps();
  readText();
}

void LessonsFeature::readText() {
  const std::string lastTitle(title());
  attempt_ = Attempt::of(*workspace().document().compilation(), handout_);
  if (title() != lastTitle) reading_ = {};
  reading_.refusal.clear();
}

void LessonsFeature::textOpened(From from) {
  const std::string& text = workspace().document().editor().text();
  // A draft's comes with its keys. Any other text may be from the history.
  adopt(from == From::Page ? Handout::restore(workspace().host().storedGoal(text), text)
                           : std::exchange(arriving_, {}));
}

void LessonsFeature::textEdited() {
  // Undo may have brought back an earlier text, which has a handout of its own.
  isHandoutCurrent() ? readText() : textOpened(From::Page);
}

// Without it, a link to the student's edit would hand out whatever tests are left.
void LessonsFeature::writeKeys(ViewKeys& keys) const {
  if (std::string stored = storedHandout(); !stored.empty()) keys.emplace_back("goal", std::move(stored));
}

void LessonsFeature::readKeys(const Link& link) {
  if (!link["goal"].empty()) adopt(Handout::restore(link["goal"], workspace().document().editor().text()));
}

void LessonsFeature::remarkOnLink(std::vector<LinkRemark>& remarks) const {
  const std::string& text = workspace().document().editor().text();
  const std::vector<course::Change> known = attempt_ ? attempt_->notes.solution : std::vector<course::Change>();
  if (std::optional<std::string> leak = course::findLeak(text, workspace().find<Pinner>()->pinnedText(), known)) {
    remarks.push_back({"solved", std::move(*leak), true});
  } else if (course::withoutSolution(text) != text) {
    remarks.push_back({"unsolved", "The lesson's solution is left out of it."});
  }
  const std::string_view goal = attempt_ ? handout_.goalFor(attempt_->notes) : "";
  if (goal.empty() || goal == course::goalOf(text)) return;
  remarks.push_back({"goal",
                     "The link keeps the options and tests that this lesson came with as its goal. To hand it out with "
                     "yours, give it another title.",
                     true});
}

Progress LessonsFeature::workUntil(Clock::time_point) {
  const bool isStock = attempt_ && attempt_->stock != nullptr;
  if (isStock && standingOf(*attempt_, workspace().document()).is == Standing::Is::Met)
    noteFinished(workspace().host(), *attempt_->stock);
  return {};
}

bool LessonsFeature::supplies(std::string_view text) const {
  const std::span<const StockLesson> lessons = stockLessons();
  return std::any_of(lessons.begin(), lessons.end(), [text](const StockLesson& each) { return each.start == text; });
}

}  // namespace spillway::web
