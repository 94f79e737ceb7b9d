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

float marginOfCard() { return px(12); }

std::string proseOf(const course::Lesson& notes) {
  return notes.text + '\n' + notes.question + '\n' + notes.answer + '\n' + notes.task + '\n' + notes.hint;
}

/// Roughly, with the answer and the hint on show.
float heightOfWholeCard(const course::Lesson& notes, float width) {
  return px(175) + heightOf(proseOf(notes), fonts().text, width - 2 * marginOfCard());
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

  float wantedHeight(ImVec2 column) override;
  void draw(Workspace& workspace, Panel& panel) override;

 private:
  void describe(Sheet& sheet) { goesInSteps_ ? feature_.describeInSteps(sheet) : feature_.describe(sheet); }
  void drawNotes(const ImRect& area);
  void drawFoot(const ImRect& area);

  LessonsFeature& feature_;
  SheetView sheet_;
  bool goesInSteps_ = false;
  std::string shownTitle_;
  float roomForSource_ = 0;
  // What the last drawing needed.
  float heightOfNotes_ = 0;
  float heightOfRest_ = 0;
};

float LessonPanel::wantedHeight(ImVec2 column) {
  const course::Lesson& notes = feature_.attempt()->notes;
  // The program's length counts only when the lesson opens, or typing would change the card.
  if (std::exchange(shownTitle_, notes.title) != notes.title) {
    const size_t lines = feature_.workspace().document().editor().buffer().lineCount();
    roomForSource_ = 36 + 20 * static_cast<float>(std::min<size_t>(lines, 14));
  }
  goesInSteps_ = heightOfWholeCard(notes, column.x) > column.y - px(roomForSource_);
  return heightOfNotes_ + heightOfRest_;
}

void LessonPanel::draw(Workspace&, Panel& panel) {
  const ImRect& body = panel.body();
  const float wordsWidth = body.GetWidth() - sheet_.widthOf("lesson:buttons") - px(52);
  const float footHeight =
      std::max(px(36), heightOf(sheet_.find("lesson:goal")->words, fonts().text, wordsWidth) + px(12));
  const ImRect foot{{body.Min.x, std::max(body.Min.y, body.Max.y - footHeight)}, body.Max};
  heightOfRest_ = panel.header().GetHeight() + footHeight;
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
  heightOfNotes_ = ImGui::GetCursorPosY() + px(8);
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
