#include "web/app/toolbar.h"

#include <fmt/format.h>

#include "web/document/test_summary.h"
#include "web/parts/colours.h"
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
  foldOptions(true);
  const float leastForOneRow = logoWidth(false) + widthOf(Place::Menus) + widthOf(Place::Options) + summaryWidth() +
                               widthOf(Place::Actions) + px(18);
  ImGui::SetCursorScreenPos({margin(), margin()});
  if (workspace_.host().isEmbedded()) {
    drawEmbedded();
  } else if (rightEdge() >= leastForOneRow) {
    drawInOneRow();
  } else {
    drawInTwoRows();
  }
  return ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y + margin();
}

void Toolbar::drawEmbedded() {
  constexpr std::string_view kLabel = "Open in full";
  drawLogo(rightEdge() > px(480));
  ImGui::SameLine(0, gap());
  drawControls(Place::Options);
  alignRight(buttonWidth(kLabel));
  drawSummary(workspace_.document());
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
  fullLink_ = link ? *link : workspace_.host().linkBase();
  if (!workspace_.host().openInNewTab(fullLink_)) ImGui::OpenPopup("refused");
}

void Toolbar::drawInOneRow() {
  const float room = rightEdge() - margin() - widthOf(Place::Menus) - px(6) - summaryWidth() - widthOf(Place::Actions);
  foldOptions(false);
  const bool isFolded = logoWidth(false) + widthOf(Place::Options) > room;
  foldOptions(isFolded);
  // The name does not come and go with the options' values, which would move every menu.
  drawLogo(isFolded ? logoWidth(true) + widthOf(Place::Options) <= room : rightEdge() >= px(1270));
  ImGui::SameLine(0, gap());
  drawControls(Place::Menus);
  ImGui::SameLine(0, px(9));
  drawControls(Place::Options);
  alignRight(widthOf(Place::Actions) - gap());
  drawSummary(workspace_.document());
  drawControls(Place::Actions);
}

void Toolbar::drawInTwoRows() {
  drawLogo(false);
  ImGui::SameLine(0, gap());
  drawControls(Place::Menus);
  ImGui::SameLine(0, gap());
  drawControls(Place::Options);

  ImGui::SetCursorPosX(rightEdge() - widthOf(Place::Actions) + gap());
  drawSummary(workspace_.document());
  drawControls(Place::Actions);
}

float Toolbar::widthOf(Place place) const {
  float width = 0;
  for (const Panels::Entry* entry : workspace_.panels().at(place))
    width += views_.control(*entry).width(workspace_) + gap();
  return width;
}

void Toolbar::foldOptions(bool isFolded) {
  for (const Panels::Entry* entry : workspace_.panels().at(Place::Options)) views_.control(*entry).fold(isFolded);
}

void Toolbar::drawControls(Place place) {
  const std::vector<const Panels::Entry*> entries = workspace_.panels().at(place);
  for (const Panels::Entry* entry : entries) {
    if (entry != entries.front()) ImGui::SameLine(0, gap());
    views_.control(*entry).draw(workspace_);
  }
}

}  // namespace spillway::web
