#include "web/lessons/lessons_feature.h"

#include <algorithm>
#include <utility>

#include "core/course/goal.h"
#include "core/course/handing_out.h"
#include "core/course/leak.h"
#include "web/workspace/roles.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

void LessonsFeature::describe(Sheet& sheet) {
  if (card_) card_->describe(sheet);
}

void LessonsFeature::describeInSteps(Sheet& sheet) {
  if (card_) card_->describeInSteps(sheet);
}

std::string_view LessonsFeature::title() const { return card_ ? std::string_view(attempt()->notes.title) : ""; }

const std::string& LessonsFeature::firstText() const { return workspace().document().files()[FileId{}].editor.text(); }

bool LessonsFeature::isHandoutCurrent() const { return swapsAtHandout_ == workspace().document().project().swaps(); }

std::string LessonsFeature::storedHandout() const { return isHandoutCurrent() ? handout_.storedFor(firstText()) : ""; }

void LessonsFeature::adopt(Handout handout) {
  handout_ = std::move(handout);
  swapsAtHandout_ = workspace().document().project().swaps();
  readText();
}

void LessonsFeature::readText() {
  std::optional<LessonAttempt> read = LessonAttempt::of(*workspace().document().compilation(), handout_, attempt());
  if (!read) {
    card_.reset();
  } else if (card_) {
    card_->follow(std::move(*read));
  } else {
    card_.emplace(workspace(), std::move(*read));
  }
}

void LessonsFeature::textOpened(From from) {
  const std::string& text = firstText();
  // A draft's comes with its keys. Any other text may be from the history.
  adopt(from == From::Page ? Handout::restore(workspace().host().storedGoal(text), text)
                           : std::exchange(arriving_, {}));
}

void LessonsFeature::textEdited() {
  // Undo may have brought back an earlier text, which has a handout of its own.
  isHandoutCurrent() ? readText() : textOpened(From::Page);
}

void LessonsFeature::putInto(Link& link) const {
  if (isHandoutCurrent()) handout_.putInto(link);
}

// Without it, a link to the student's edit would hand out whatever tests are left.
void LessonsFeature::writeKeys(ViewKeys& keys) const {
  if (std::string stored = storedHandout(); !stored.empty()) keys.emplace_back("goal", std::move(stored));
}

void LessonsFeature::readKeys(const Link& link) {
  if (!link["goal"].empty()) adopt(Handout::restore(link["goal"], firstText()));
}

void LessonsFeature::remarkOnLink(std::vector<LinkRemark>& remarks) const {
  const Sources sources = workspace().document().sources();
  const SourceFile& first = sources[FileId{}];
  const std::vector<course::Change> known = card_ ? attempt()->notes.solution : std::vector<course::Change>();
  const Sources pinned = workspace().find<Pinner>()->pinnedSources();
  if (std::optional<std::string> leak = course::findLeak(sources, pinned, known)) {
    remarks.push_back({"solved", std::move(*leak), true});
  } else if (const std::string keptBack = course::describeWhatIsKeptBack(sources); !keptBack.empty()) {
    remarks.push_back({"unsolved", "The link leaves out " + keptBack + '.'});
  }
  const std::string_view goal = card_ ? handout_.goalFor(attempt()->notes) : "";
  if (goal.empty() || course::demandsOf(goal, first.language) == course::demandsOf(first.text, first.language)) return;
  remarks.push_back({"goal",
                     "The link keeps the options and tests that this lesson came with as its goal. To hand it out with "
                     "yours, give it another title.",
                     true});
}

Progress LessonsFeature::workUntil(Clock::time_point deadline) {
  if (!card_) return {};
  Progress progress;
  if (standingOf(*attempt(), workspace().document()).awaitsCheck) {
    attempt()->check->advanceUntil(deadline);
    progress = {.hasNews = attempt()->check->isOver(), .hasMore = !attempt()->check->isOver()};
  }
  if (attempt()->stock != nullptr && standingOf(*attempt(), workspace().document()).is == Standing::Is::Met)
    noteFinished(workspace().host(), *attempt()->stock);
  return progress;
}

bool LessonsFeature::supplies(const Sources& sources) const {
  const std::span<const StockLesson> lessons = stockLessons();
  return std::any_of(lessons.begin(), lessons.end(),
                     [&](const StockLesson& each) { return each.isStartedBy(sources); });
}

}  // namespace spillway::web
