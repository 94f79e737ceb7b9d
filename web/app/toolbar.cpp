#include "web/app/toolbar.h"

#include <fmt/format.h>

#include "web/document/test_summary.h"
#include "web/lessons/lesson_panel.h"
#include "web/options/options_view.h"
#include "web/parts/colours.h"
#include "web/settings/settings_view.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

constexpr std::string_view kName = "Spillway";

float margin() { return px(7); }
float gap() { return px(3); }
float rightEdge() { return ImGui::GetIO().DisplaySize.x - margin(); }

// The summary's room is fixed, so that the menus do not move as its words change.
float summaryWidth() { return px(90); }
float logoWidth(bool hasName) { return hasName ? px(34) + draw::widthOf(fonts().title, kName) : px(26); }
float textMenusWidth() { return menuButtonWidth("File") + menuButtonWidth("Examples") + lessonMenuWidth() + 3 * gap(); }
float actionsWidth() { return viewMenuWidth() + CpuButton::width() + ShareButton::width() + 2 * gap(); }

// Starts a run of controls that ends at the right edge, on the line of the last one.
void alignRight(float width) { ImGui::SetCursorScreenPos({rightEdge() - width, ImGui::GetItemRectMin().y}); }

// The same three steps as site/icon.svg.
void drawLogo(bool hasName) {
  const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2{px(4), ImGui::GetFrameHeight() / 2};
  ImRect step{at - px(0, 8), at + px(8, 0) - px(0, 4)};
  for (const ImU32 colour : {palette().blue, palette().teal, palette().orange}) {
    draw::fill(step, colour, px(1));
    step = {step.Min + px(0, 6), step.Max + px(5, 6)};
  }
  if (hasName) draw::text({fonts().title, palette().text}, at + px(26, 1), kName);
  ImGui::Dummy({logoWidth(hasName), ImGui::GetFrameHeight()});
}

// It ends just before ImGui's cursor.
void drawSummary(const Document& document) {
  const TestSummary summary = summaryOf(document);
  const auto [icon, colour] = markFor(summary.is);
  const ImVec2 end = ImGui::GetCursorScreenPos() + ImVec2{-px(10), ImGui::GetFrameHeight() / 2};
  const float start = draw::textBefore({fonts().text, colour}, end, summary.text);
  draw::icon(icon, {start - px(11), end.y}, colour);
  landmarks::add(fmt::format("tests:{}", nameOf(summary.is)), {start - px(18), end.y - px(8), end.x, end.y + px(8)});
}

}  // namespace

float Toolbar::draw() {
  const float leastForOneRow =
      logoWidth(false) + textMenusWidth() + menuButtonWidth("Options") + summaryWidth() + actionsWidth() + px(24);
  ImGui::SetCursorScreenPos({margin(), margin()});
  if (host_.isEmbedded()) {
    drawEmbedded();
  } else if (rightEdge() >= leastForOneRow) {
    drawInOneRow();
  } else {
    drawInTwoRows();
  }
  return ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y + margin();
}

void Toolbar::clipboardAnswered(bool accepted) {
  cpu_.clipboardAnswered(accepted);
  share_.clipboardAnswered(accepted);
}

void Toolbar::drawEmbedded() {
  constexpr std::string_view kLabel = "Open in full";
  drawLogo(rightEdge() > px(480));
  ImGui::SameLine(0, gap());
  drawFoldedOptionMenus(workspace_);
  alignRight(buttonWidth(kLabel));
  drawSummary(workspace_.document);
  if (button("embed:open", kLabel)) openInFull();
  if (!beginPopover("refused")) return itemTooltip("Open this text in the whole playground, in a new tab");
  const float width = widthInMenu(340);
  prose("embed:refused",
        fmt::format("This page does not let its frames open a tab. Copy the link with the button or {}, and paste it "
                    "into the address bar of a new one.",
                    shortcutName("C")),
        palette().text, width);
  copyField(fullLink_, width);
  if (button("embed:copy", "Copy the link")) ImGui::SetClipboardText(fullLink_.c_str());
  endMenu();
}

void Toolbar::openInFull() {
  workspace_.catchUp();
  const Result<std::string> link = workspace_.link();
  fullLink_ = link ? *link : workspace_.linkBase();
  if (!host_.openInNewTab(fullLink_)) ImGui::OpenPopup("refused");
}

void Toolbar::drawInOneRow() {
  const float room = rightEdge() - margin() - textMenusWidth() - px(9) - summaryWidth() - actionsWidth();
  const bool isFolded = logoWidth(false) + optionMenusWidth(workspace_) > room;
  // The name does not come and go with the options' values, which would move every menu.
  drawLogo(isFolded ? logoWidth(true) + menuButtonWidth("Options") <= room : rightEdge() >= px(1270));
  drawTextMenus();
  ImGui::SameLine(0, px(9));
  isFolded ? drawFoldedOptionMenus(workspace_) : drawOptionMenus(workspace_);
  alignRight(actionsWidth());
  drawSummary(workspace_.document);
  drawViewMenu(host_);
  ImGui::SameLine(0, gap());
  cpu_.draw(workspace_);
  ImGui::SameLine(0, gap());
  share_.draw(workspace_, host_, course_.lesson());
}

void Toolbar::drawInTwoRows() {
  drawLogo(logoWidth(true) + textMenusWidth() + ShareButton::width() + 2 * margin() <= rightEdge());
  drawTextMenus();
  alignRight(ShareButton::width());
  share_.draw(workspace_, host_, course_.lesson());

  ImGui::SetCursorPosX(margin());
  drawFoldedOptionMenus(workspace_);
  ImGui::SameLine(0, gap());
  drawViewMenu(host_);
  alignRight(CpuButton::width());
  drawSummary(workspace_.document);
  cpu_.draw(workspace_);
}

void Toolbar::drawTextMenus() {
  ImGui::SameLine(0, gap());
  file_.draw(workspace_, host_);
  ImGui::SameLine(0, gap());
  drawExamples();
  ImGui::SameLine(0, gap());
  drawLessonMenu(course_, workspace_);
}

void Toolbar::drawExamples() {
  if (!beginMenu("examples", "Examples")) return;
  // Two columns keep them all in view in a low window.
  const size_t columns = rightEdge() > px(900) ? 2 : 1;
  const size_t rows = (examples_.size() + columns - 1) / columns;
  if (!ImGui::BeginTable("columns", static_cast<int>(columns), ImGuiTableFlags_SizingFixedFit)) return endMenu();
  for (size_t index = 0; index < examples_.size(); ++index) {
    const Example& example = examples_[index];
    if (index % rows == 0) ImGui::TableNextColumn();
    const bool isOpen = example.source == workspace_.document.editor().text();
    if (menuItem(fmt::format("example:{}", example.name), example.title, example.summary, isOpen)) {
      workspace_.open(example.source);
    }
  }
  ImGui::EndTable();
  endMenu();
}

}  // namespace spillway::web
