#include "web/app/fixtures.h"

#include <string_view>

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
constexpr std::string_view kOpenInFull = "Open in full";

// It goes by the screen alone. If it gave way to the options' values, every menu would move with them.
bool hasRoomForName(const Workspace& workspace) {
  return ImGui::GetIO().DisplaySize.x >= px(workspace.host().isEmbedded() ? 480 : 1200);
}

}  // namespace

float Logo::width(const Workspace& workspace) const {
  if (!isShown_) return 0;
  return hasRoomForName(workspace) ? px(34) + draw::widthOf(fonts().title, kName) : px(26);
}

// The same three steps as site/icon.svg.
void Logo::draw(Workspace& workspace) {
  const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2{px(4), ImGui::GetFrameHeight() / 2};
  ImRect step{at - px(0, 8), at + px(8, 0) - px(0, 4)};
  for (const ImU32 colour : {palette().blue, palette().teal, palette().orange}) {
    draw::fill(step, colour, px(1));
    step = {step.Min + px(0, 6), step.Max + px(5, 6)};
  }
  if (hasRoomForName(workspace)) draw::text({fonts().title, palette().text}, at + px(26, 1), kName);
  ImGui::Dummy({width(workspace), ImGui::GetFrameHeight()});
}

// Its room is fixed, so that nothing moves as its words change.
float Summary::width(const Workspace&) const { return px(hasWords_ ? 94 : 22); }

void Summary::draw(Workspace& workspace) {
  const TestSummary summary = summaryOf(workspace.document());
  const auto [icon, colour] = markFor(summary.is);
  ImGui::Dummy({width(workspace), ImGui::GetFrameHeight()});
  if (!hasWords_) itemTooltip(summary.text);
  const ImVec2 end{ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y + ImGui::GetFrameHeight() / 2};
  const float start = hasWords_ ? draw::textBefore({fonts().text, colour}, end - px(7, 0), summary.text) : end.x;
  draw::icon(icon, {start - px(11), end.y}, colour);
  landmarks::add(fmt::format("tests:{}", nameOf(summary.is)), {{start - px(18), end.y - px(8)}, end + px(0, 8)});
}

float OpenInFull::width(const Workspace&) const { return buttonWidth(kOpenInFull); }

void OpenInFull::draw(Workspace& workspace) {
  if (button("embed:open", kOpenInFull)) open(workspace);
  if (!beginPopover("refused")) return itemTooltip("Open this text in the whole playground, in a new tab");
  explainRefusal();
  endMenu();
}

void OpenInFull::open(Workspace& workspace) {
  workspace.catchUp();
  const Result<std::string> link = workspace.link();
  link_ = link ? *link : workspace.host().linkBase();
  if (!workspace.host().openInNewTab(link_)) ImGui::OpenPopup("refused");
}

void OpenInFull::explainRefusal() const {
  const float room = widthInMenu(340);
  prose("embed:refused",
        fmt::format("This page does not let its frames open a tab. Copy the link with the button or {}, and paste it "
                    "into the address bar of a new one.",
                    shortcutName("C")),
        palette().text, room);
  copyField(link_, room);
  if (button("embed:copy", "Copy the link")) ImGui::SetClipboardText(link_.c_str());
}

}  // namespace spillway::web
