#include <algorithm>
#include <string>
#include <utility>

#include "core/base/utf8.h"
#include "web/lessons/lessons_feature.h"
#include "web/parts/phrase_view.h"
#include "web/parts/sheet_view.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

// In lines. The source has room for the first anyway, and is given no more than for the second.
constexpr size_t kShortProgram = 7;
constexpr size_t kLongProgram = 15;

float marginOfCard() { return px(12); }

std::string proseOf(const course::Lesson& notes) {
  return notes.text + '\n' + notes.question + '\n' + notes.answer + '\n' + notes.task + '\n' + notes.hint;
}

/// Roughly, with the answer and the hint on show.
float heightOfWholeCard(const course::Lesson& notes, float width) {
  return px(147) + heightOf(proseOf(notes), fonts().text, width - 2 * marginOfCard());
}

/// With its button.
float heightOfSolution(const course::Lesson& notes) {
  size_t lines = 0;
  for (const course::Change& change : notes.solution) lines += change.removed.size() + change.added.size();
  return lines == 0 ? 0 : px(40) + px(17) * static_cast<float>(lines);
}

/// The canvas sets all letters from left to right, and joins none.
void pointToPlainView(Host& host) {
  const float width = ImGui::GetContentRegionAvail().x;
  prose("lesson:right-to-left", "This view draws right-to-left text backwards.", palette().yellow, width);
  if (button("lesson:plain", "Read it in the plain view")) host.showPlainView();
}

/// The notes, which scroll if they must, over a foot with the goal and the way on.
class LessonPanel final : public PanelView {
 public:
  explicit LessonPanel(LessonsFeature& feature)
      : feature_(feature), sheet_(feature.workspace(), [this](Sheet& sheet) { describe(sheet); }) {}

  float wantedHeight(ImVec2 room) override;
  void draw(Workspace& workspace, Panel& panel) override;

 private:
  void describe(Sheet& sheet) { goesInSteps_ ? feature_.describeInSteps(sheet) : feature_.describe(sheet); }
  void drawNotes(const ImRect& area);
  void drawFoot(const ImRect& area);

  LessonsFeature& feature_;
  SheetView sheet_;
  bool goesInSteps_ = false;
  std::string shownTitle_;
  float moreLinesOfSource_ = 0;  // that the card should leave room for
  // What the last drawing needed.
  float heightOfNotes_ = 0;
  float heightOfFoot_ = 0;
};

float LessonPanel::wantedHeight(ImVec2 room) {
  const course::Lesson& notes = feature_.attempt()->notes;
  // The program's length counts only when the lesson opens, or typing would change the card.
  if (std::exchange(shownTitle_, notes.title) != notes.title) {
    const size_t lines = feature_.workspace().document().editor().buffer().lineCount();
    moreLinesOfSource_ = static_cast<float>(std::clamp(lines, kShortProgram, kLongProgram) - kShortProgram);
  }
  const float spare = std::max(px(20) * moreLinesOfSource_, heightOfSolution(notes));
  goesInSteps_ = heightOfWholeCard(notes, room.x) + spare > room.y;
  return heightOfNotes_ + heightOfFoot_;
}

void LessonPanel::draw(Workspace&, Panel& panel) {
  const ImRect& body = panel.body();
  const float wordsWidth = body.GetWidth() - sheet_.widthOf("lesson:buttons") - px(52);
  const float footHeight =
      std::max(px(36), heightOf(sheet_.find("lesson:goal")->words, fonts().text, wordsWidth) + px(12));
  const ImRect foot{{body.Min.x, std::max(body.Min.y, body.Max.y - footHeight)}, body.Max};
  heightOfFoot_ = footHeight;
  if (foot.Min.y > body.Min.y + px(2)) drawNotes({body.Min, foot.GetTR()});
  drawFoot(foot);
  // Only a card above the source is asked for its height. As a tab, it has the room to be whole.
  goesInSteps_ = false;
}

void LessonPanel::drawNotes(const ImRect& area) {
  const course::Lesson& notes = feature_.attempt()->notes;
  // Under the lesson's own name, so that the next starts at its top.
  const FlowArea flow(("notes:" + notes.title).c_str(), area);
  if (hasRightToLeft(notes.title + proseOf(notes))) pointToPlainView(feature_.workspace().host());
  sheet_.draw("lesson:notes", ImGui::GetContentRegionAvail().x);
  heightOfNotes_ = flow.contentHeight() + px(2);
  if (ImGui::GetScrollMaxY() > 0) landmarks::add("lesson:scrolls", area);
}

void LessonPanel::drawFoot(const ImRect& area) {
  const Part& goal = *sheet_.find("lesson:goal");
  const bool isMet = goal.tone == Tone::Good;
  const float buttonsLeft = area.Max.x - px(8) - sheet_.widthOf("lesson:buttons");
  const float wordsLeft = area.Min.x + px(34);
  const float wordsWidth = buttonsLeft - px(10) - wordsLeft;
  const float middle = area.GetCenter().y;
  draw::fill({area.Min, {area.Max.x, area.Min.y + px(1)}}, palette().border);
  draw::icon(isMet ? draw::Icon::Tick : draw::Icon::Ring, {area.Min.x + px(20), middle}, colourOf(goal.tone, 0));
  if (!goal.isBusy) landmarks::add(isMet ? "lesson:met" : "lesson:unmet", area);
  ImGui::SetCursorScreenPos(ImFloor({wordsLeft, middle - heightOf(goal.words, fonts().text, wordsWidth) / 2}));
  sheet_.draw("lesson:goal", wordsWidth);
  ImGui::SetCursorScreenPos({buttonsLeft, middle - ImGui::GetFrameHeight() / 2});
  sheet_.draw("lesson:buttons", area.GetWidth());
}

}  // namespace

std::unique_ptr<View> viewOf(LessonsFeature& feature) { return std::make_unique<LessonPanel>(feature); }

}  // namespace spillway::web
