#include "web/lessons/lessons_feature.h"

#include <algorithm>
#include <utility>

#include "core/course/goal.h"
#include "core/course/leak.h"
#include "web/workspace/embedded.h"
#include "web/workspace/roles.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

namespace {

constexpr const char* kProgressKey = "lessons";

}  // namespace

LessonsFeature::LessonsFeature(Workspace& workspace) : Feature(workspace) {
  for (const auto& [name, contents] : lessonFiles()) course_.add(name, contents);
  course_.addProgress(workspace.host().recall(kProgressKey));
  course_.typedTexts = [&workspace] { return workspace.host().typedTexts(); };
}

std::string_view LessonsFeature::title() const {
  return course_.lesson() ? course_.lesson()->title : std::string_view();
}

void LessonsFeature::handOut(std::string_view original) {
  handout_ = Handout::of(workspace().document().editor().text(), original);
  handoutSwaps_ = workspace().document().editor().swaps();
}

bool LessonsFeature::awaitsHandout() const { return handoutSwaps_ != workspace().document().editor().swaps(); }

std::string LessonsFeature::handedOutGoal() const {
  if (!handout_ || awaitsHandout()) return "";
  const std::optional<course::Lesson> lesson = course::readLesson(workspace().document().editor().text());
  return lesson && handout_->binds(*lesson) ? handout_->goal : "";
}

// Without it, a link to the student's edit would hand out whatever tests are left.
void LessonsFeature::writeKeys(ViewKeys& keys) const {
  if (std::string goal = handedOutGoal(); !goal.empty()) keys.emplace_back("goal", std::move(goal));
}

void LessonsFeature::readKeys(const Link& link) {
  if (!link["goal"].empty()) handOut(link["goal"]);
}

void LessonsFeature::remarkOnLink(std::vector<LinkRemark>& remarks) const {
  const std::string& text = workspace().document().editor().text();
  const std::vector<course::Change> known =
      course_.lesson() ? course_.lesson()->solution : std::vector<course::Change>();
  if (std::optional<std::string> leak = course::findLeak(text, workspace().find<Pinner>()->pinnedText(), known)) {
    remarks.push_back({"solved", std::move(*leak), true});
  } else if (course::withoutSolution(text) != text) {
    remarks.push_back({"unsolved", "The lesson's solution is left out of it."});
  }
  const std::string goal = handedOutGoal();
  if (goal.empty() || goal == course::goalOf(text)) return;
  remarks.push_back({"goal",
                     "The link keeps the options and tests that this lesson came with as its goal. To hand it out with "
                     "yours, give it another title.",
                     true});
}

void LessonsFeature::textOpened(From from) {
  if (from == From::Draft) handOut("");
  if (from == From::Link || from == From::File) handOut(workspace().document().editor().text());
}

Progress LessonsFeature::workUntil(Clock::time_point) {
  // The text may have come from the history, from undo or from another tab.
  if (awaitsHandout()) handOut(workspace().host().storedGoal(workspace().document().editor().text()));
  course_.follow(workspace().document(), [this] { return handedOutGoal(); });
  if (course_.lesson() && course_.goal().is == Course::Goal::Is::Met) storeProgress();
  return {};
}

void LessonsFeature::storeProgress() {
  if (course_.progress() == storedProgress_) return;
  // Another tab may have finished lessons meanwhile.
  course_.addProgress(workspace().host().recall(kProgressKey));
  storedProgress_ = course_.progress();
  workspace().host().remember(kProgressKey, storedProgress_);
}

bool LessonsFeature::supplies(std::string_view text) const {
  const auto isLesson = [text](const Course::Entry& entry) { return course::withTitleAlone(entry.source) == text; };
  return std::any_of(course_.entries().begin(), course_.entries().end(), isLesson);
}

}  // namespace spillway::web
