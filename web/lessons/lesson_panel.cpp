#include <fmt/format.h>

#include "web/lessons/lessons_feature.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

using Goal = Course::Goal;

constexpr std::string_view kMenuLabel = "Lessons";

void drawParagraph(const std::string& name, std::string_view text, ImU32 colour = palette().text) {
  if (!text.empty()) prose(name, text, colour, ImGui::GetContentRegionAvail().x);
}

void drawSection(const std::string& name, std::string_view heading, std::string_view text) {
  if (text.empty()) return;
  prose(heading, palette().blue, ImGui::GetContentRegionAvail().x);
  drawParagraph(name, text);
}

/// A button that gives way to what it hides. Returns whether that is to be drawn.
bool offer(const std::string& name, std::string_view label, bool& isRevealed) {
  if (!isRevealed && button(name, label)) {
    isRevealed = true;
    ImGui::SetScrollHereY(0.2f);
  }
  return isRevealed;
}

void drawCode(char sign, const std::vector<std::string>& lines, ImU32 colour) {
  ImGui::PushFont(fonts().smallCode);
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  for (const std::string& line : lines) ImGui::TextWrapped("%c %s", sign, line.c_str());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void drawSolution(const Course& course, Workspace& workspace) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 2));
  for (const course::Change& change : course.lesson()->solution) {
    drawCode('-', change.removed, palette().orange);
    drawCode('+', change.added, palette().teal);
  }
  ImGui::PopStyleVar();
  ImGui::Spacing();
  if (button("lesson:solve", "Put it in the editor")) course.solve(workspace);
}

void drawNotes(Course& course, Workspace& workspace) {
  const course::Lesson& lesson = *course.lesson();
  drawParagraph("lesson:mistake", course.mistake(), palette().red);
  drawParagraph("lesson:text", lesson.text);
  drawSection("lesson:predict", "Predict", lesson.question);
  if (!lesson.answer.empty() && offer("lesson:show-answer", "Show the answer", course.revealed.answer))
    drawParagraph("lesson:answer", lesson.answer, palette().muted);
  drawSection("lesson:edit", "Edit", lesson.task);
  if (!lesson.hint.empty() && offer("lesson:show-hint", "Show a hint", course.revealed.hint))
    drawParagraph("lesson:hint", lesson.hint, palette().muted);
  const bool hasHadHint = lesson.hint.empty() || course.revealed.hint;
  if (hasHadHint && !lesson.solution.empty() &&
      offer("lesson:show-solution", "Show the solution", course.revealed.solution))
    drawSolution(course, workspace);
}

void drawGoal(Course& course, Workspace& workspace, const ImRect& area) {
  const Goal& goal = course.goal();
  const bool isMet = goal.is == Goal::Is::Met;
  const ImU32 colour = isMet ? palette().green : palette().muted;
  const ImVec2 at{area.Min.x + px(20), area.GetCenter().y};
  float right = area.Max.x - px(8);
  if (const Course::Entry* next = course.next(); next != nullptr && isMet) {
    right -= buttonWidth("Next lesson");
    ImGui::SetCursorScreenPos({right, at.y - ImGui::GetFrameHeight() / 2});
    if (primaryButton("lesson:next", "Next lesson")) course.open(*next, workspace);
  }
  draw::fill({area.Min, {area.Max.x, area.Min.y + px(1)}}, palette().border);
  draw::icon(isMet ? draw::Icon::Tick : draw::Icon::Ring, at, colour);
  draw::textWithin({fonts().text, colour}, at + px(14, 0), right, (isMet ? "" : "Goal: ") + goal.words);
  if (goal.is != Goal::Is::Checking) landmarks::add(isMet ? "lesson:met" : "lesson:unmet", area);
}

class LessonPanel final : public PanelView {
 public:
  explicit LessonPanel(Course& course) : course_(course) {}
  void draw(Workspace& workspace, Panel& panel) override;

 private:
  Course& course_;
};

class LessonMenu final : public ControlView {
 public:
  float width(const Workspace&) const override { return menuButtonWidth(kMenuLabel); }
  void draw(Workspace& workspace) override;
};

}  // namespace

void LessonPanel::draw(Workspace& workspace, Panel& panel) {
  const ImRect& body = panel.body();
  const ImRect goal{{body.Min.x, body.Max.y - px(34)}, body.Max};
  if (goal.Min.y > body.Min.y + px(2)) {
    // Under the lesson's own name, so that the next starts at its top.
    const FlowArea notes(("notes:" + course_.lesson()->title).c_str(), {body.Min, goal.GetTR()});
    drawNotes(course_, workspace);
  }
  drawGoal(course_, workspace, goal);
}

void LessonMenu::draw(Workspace& workspace) {
  Course& course = workspace.find<LessonsFeature>()->course();
  if (!beginMenu("lessons", kMenuLabel)) return;
  for (const Course::Entry& entry : course.entries()) {
    const std::string& title = entry.lesson.title;
    const bool isOpen = course.lesson() != nullptr && course.lesson()->title == title;
    const bool isFinished = course.isFinished(title);
    if (menuItem(fmt::format("lesson:{}", entry.name), isFinished ? title + " (done)" : title, "", isOpen))
      course.open(entry, workspace);
    if (isFinished) landmarks::addLastItem(fmt::format("finished:{}", entry.name));
  }
  endMenu();
}

std::unique_ptr<View> viewOf(LessonsFeature& feature) { return std::make_unique<LessonPanel>(feature.course()); }
std::unique_ptr<View> viewOf(LessonMenuFeature&) { return std::make_unique<LessonMenu>(); }

}  // namespace spillway::web
