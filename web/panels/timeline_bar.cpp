#include "web/panels/timeline_bar.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include <fmt/format.h>

#include "web/model/words.h"
#include "web/panels/colours.h"
#include "web/panels/stepping_keys.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

void drawTestMenu(Workspace& workspace) {
  if (!beginMenu("pick", "Test")) return itemTooltip("Pick a test to step through");
  const Document& document = workspace.document;
  if (!document.isListingCurrent() || document.compilation()->program().tests.empty()) {
    prose(document.hasErrors() ? "The source has errors." : "There are no tests. Type a call instead.", palette().muted,
          px(300));
    return endMenu();
  }
  for (const source::Test& test : document.compilation()->program().tests) {
    const std::string call = describe(*document.compilation(), callOf(test));
    const bool isRunning = workspace.session() && workspace.session()->callText() == call;
    if (menuItem(fmt::format("pick:{}", test.line), titleOf(*document.compilation(), test), {}, isRunning)) {
      workspace.startRun(call);
    }
  }
  endMenu();
}

bool drawCallField(Workspace& workspace, float width) {
  if (codeField("call", workspace.callText, width)) workspace.startRun(workspace.callText);
  if (ImGui::IsItemEdited()) workspace.callError.clear();
  if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) return true;
  itemTooltip("The call to step through", "Type any arguments, and press Enter.");
  return false;
}

void drawMoveButton(Workspace& workspace, const MoveControl& control, Direction direction) {
  const bool isForwards = direction == Direction::Forwards;
  const std::string name = fmt::format("{}:{}", isForwards ? "forwards" : "backwards", control.label);
  if (iconButton(name, isForwards ? control.label : "", isForwards ? draw::Icon::Forwards : draw::Icon::Backwards)) {
    // A call that was typed and not entered is still what the user means.
    if (workspace.session() && workspace.session()->callText() != workspace.callText) workspace.endRun();
    workspace.move(control.move, direction);
  }
  const std::string_view arrow = control.move != Move::Step ? "" : isForwards ? ", or Right" : ", or Left";
  const auto capital = static_cast<char>(std::toupper(control.letter));
  itemTooltip(isForwards ? control.forwards : control.backwards,
              fmt::format("Key: {}{}{}", isForwards ? "" : "Shift+", capital, arrow));
}

void drawMoveButtons(Workspace& workspace) {
  for (const MoveControl& control : kMoveControls) {
    ImGui::SameLine(0, &control == kMoveControls.data() ? px(12) : px(7));
    drawMoveButton(workspace, control, Direction::Backwards);
    ImGui::SameLine(0, px(1));
    drawMoveButton(workspace, control, Direction::Forwards);
  }
}

void drawEndButton(Workspace& workspace, ImVec2 topRight) {
  const bool isMoving = workspace.session()->timeline().isMoving();
  const std::string_view label = isMoving ? "Stop" : "Close";
  ImGui::SetCursorScreenPos(topRight - ImVec2{buttonWidth(label), 0});
  if (isMoving) {
    if (primaryButton("halt", label)) workspace.steer().stop();
    itemTooltip("Stop where the run has got to", "Key: Escape");
  } else {
    if (button("close", label)) workspace.endRun();
    itemTooltip("End this run, and show the frame map again", "Key: Q");
  }
}

void drawTrack(Workspace& workspace, const ImRect& area) {
  const DebugSession& session = *workspace.session();
  const stepper::Timeline& timeline = session.timeline();
  const auto length = static_cast<double>(std::max<uint64_t>(timeline.furthestStep(), 1));
  const float radius = px(6);
  const float y = area.Max.y - px(11);
  const ImRect track{area.Min.x + radius, y - px(2), area.Max.x - radius, y + px(2)};

  ImGui::SetCursorScreenPos(area.Min);
  ImGui::InvisibleButton("timeline", area.GetSize());
  landmarks::addLastItem("timeline");
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0)) {
    const double share = std::clamp((ImGui::GetMousePos().x - track.Min.x) / track.GetWidth(), 0.0f, 1.0f);
    workspace.steer().seek(static_cast<uint64_t>(std::round(share * length)));
  }

  const uint64_t step = ImGui::IsItemActive() ? session.intendedStep() : timeline.progress();
  const float x = track.Min.x + track.GetWidth() * static_cast<float>(static_cast<double>(step) / length);
  draw::fill(track, palette().border, px(2));
  draw::fill({track.Min, {x, track.Max.y}}, withAlpha(colourOf(session), 0.6f), px(2));
  draw::fill({x - radius, y - radius, x + radius, y + radius}, colourOf(session), radius);
}

void drawPosition(const Workspace& workspace, const ImRect& line) {
  const DebugSession& session = *workspace.session();
  const stepper::Timeline& timeline = session.timeline();
  const std::string position =
      fmt::format("step {} of {}{}", withCommas(timeline.progress()), withCommas(timeline.furthestStep()),
                  timeline.endIsKnown() ? "" : " or more");
  const float y = line.GetCenter().y;
  const float end = draw::textWithin({fonts().text, palette().text}, {line.Min.x, y}, line.Max.x, position);
  landmarks::add(timeline.isMoving() ? "moving" : fmt::format("step:{}", timeline.progress()), line);

  const auto say = [&](std::string_view words, ImU32 ink) {
    const float left = std::max(end + px(14), line.Max.x - draw::widthOf(fonts().text, words));
    draw::textWithin({fonts().text, ink}, {left, y}, line.Max.x, words);
    landmarks::add(fmt::format("remark:{}", words), line);
  };
  if (!workspace.callError.empty()) return say(workspace.callError, palette().red);
  if (timeline.isMoving()) return say("running…", palette().muted);
  if (!session.remark().empty()) return say(session.remark(), colourOf(session));
  const bool hasKeys = workspace.keyboard == Workspace::Pane::Code;
  say(hasKeys ? "Left and Right step; Enter edits" : "Escape gives the run the keys", palette().faint);
}

void drawInvitation(const Workspace& workspace, const ImRect& area) {
  const ImVec2 at{area.Min.x, area.GetCenter().y};
  if (workspace.callError.empty()) {
    const std::string words =
        fmt::format("Press Step or {} to run the real bytes, forwards and backwards.", shortcutName("Enter"));
    draw::textWithin({fonts().text, palette().faint}, at, area.Max.x, words);
  } else {
    draw::textWithin({fonts().text, palette().red}, at, area.Max.x, workspace.callError);
    landmarks::add("call:error", area);
  }
}

}  // namespace

bool drawTimelineBar(Workspace& workspace, const ImRect& area) {
  draw::fill(area, palette().panel, px(7));
  const float top = std::round(area.GetCenter().y - ImGui::GetFrameHeight() / 2);
  ImGui::SetCursorScreenPos({area.Min.x + px(8), top});
  drawTestMenu(workspace);
  ImGui::SameLine(0, px(5));
  const bool isTyping = drawCallField(workspace, std::clamp(area.GetWidth() * 0.14f, px(110), px(260)));
  drawMoveButtons(workspace);

  ImRect rest{ImGui::GetItemRectMax().x + px(16), area.Min.y, area.Max.x - px(8), area.Max.y};
  if (workspace.session()) drawEndButton(workspace, {rest.Max.x, top});
  if (!workspace.session()) {
    drawInvitation(workspace, rest);
    return isTyping;
  }
  rest.Max.x = std::max(rest.Min.x + px(20), rest.Max.x - buttonWidth("Close") - px(14));
  drawTrack(workspace, rest);
  drawPosition(workspace, {rest.Min + px(0, 3), {rest.Max.x, rest.Min.y + px(23)}});
  return isTyping;
}

}  // namespace spillway::web
