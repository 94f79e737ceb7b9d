#include <algorithm>
#include <cctype>
#include <cmath>

#include <fmt/format.h>

#include "web/document/words.h"
#include "web/parts/colours.h"
#include "web/parts/text_field.h"
#include "web/parts/views.h"
#include "web/stepping/stepping_feature.h"
#include "web/stepping/stepping_keys_view.h"
#include "web/ui/draw.h"
#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/touch.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

bool isNarrow(float width) { return width < px(930); }

void drawTestMenu(Workspace& workspace) {
  if (!beginMenu("pick", "Test")) return itemTooltip("Pick a test to step through");
  const Document& document = workspace.document();
  if (!document.isListingCurrent() || document.compilation()->claims().tests.empty()) {
    prose(document.hasErrors() ? "The source has errors." : "There are no tests. Type a call instead.", palette().muted,
          px(300));
    return endMenu();
  }
  for (const claims::Test& test : document.compilation()->claims().tests) {
    const std::string call = describe(*document.compilation(), test.call);
    const bool isRunning = workspace.run().session() && workspace.run().session()->callText() == call;
    if (menuItem(fmt::format("pick:{}", test.line), test.title, {}, isRunning)) {
      workspace.run().start(call);
    }
  }
  endMenu();
}

void drawCallField(Workspace& workspace, TextField& field, float width) {
  std::string call = workspace.run().call();
  const TextField::Result result = field.draw(workspace, call, width);
  if (result.isEdited) workspace.run().setCall(call);
  if (result.isEntered) workspace.run().start(workspace.run().call());
  if (!workspace.keys().areWithField("call"))
    itemTooltip("The call to step through", "Type any arguments, and press Enter.");
}

void drawMoveButton(Workspace& workspace, const MoveControl& control, Direction direction) {
  const bool isForwards = direction == Direction::Forwards;
  const std::string name = fmt::format("{}:{}", isForwards ? "forwards" : "backwards", control.label);
  if (iconButton(name, isForwards ? control.label : "", isForwards ? draw::Icon::Forwards : draw::Icon::Backwards)) {
    // A call that was typed and not entered is still what the user means.
    if (workspace.run().session() && workspace.run().session()->callText() != workspace.run().call())
      workspace.run().end();
    workspace.run().move(control.move, direction);
  }
  const std::string_view arrow = control.move != Move::Step ? "" : isForwards ? ", or Right" : ", or Left";
  const auto capital = static_cast<char>(std::toupper(control.letter));
  itemTooltip(
      fmt::format(fmt::runtime(isForwards ? control.forwards : control.backwards), unitOf(workspace.run().stride())),
      fmt::format("Key: {}{}{}", isForwards ? "" : "Shift+", capital, arrow));
}

void drawMoveButtons(Workspace& workspace) {
  for (const MoveControl& control : kMoveControls) {
    if (&control != kMoveControls.data()) ImGui::SameLine(0, px(5));
    drawMoveButton(workspace, control, Direction::Backwards);
    ImGui::SameLine(0, px(1));
    drawMoveButton(workspace, control, Direction::Forwards);
  }
}

float strideButtonWidth() { return buttonWidth("by instruction"); }

// It keeps the room of its longer label, so that nothing moves under the pointer.
void drawStrideButton(Workspace& workspace, ImVec2 topLeft) {
  ImGui::SetCursorScreenPos(topLeft);
  if (button("stride", fmt::format("by {}", unitOf(workspace.run().stride())))) toggleStride(workspace);
  landmarks::addLastItem(fmt::format("stride:{}", unitOf(workspace.run().stride())));
  itemTooltip("Whether Step, Over and Out go by instructions or by lines of the source",
              "By line, an inlined call counts as a call. Key: L");
}

void drawEndButton(Workspace& workspace, ImVec2 topRight) {
  const bool isMoving = workspace.run().session()->isMoving();
  const std::string_view label = isMoving ? "Stop" : "Close";
  ImGui::SetCursorScreenPos(topRight - ImVec2{buttonWidth(label), 0});
  if (isMoving) {
    if (primaryButton("halt", label)) workspace.run().steer().stop();
    itemTooltip("Stop where the run has got to", "Key: Escape");
  } else {
    if (button("close", label)) closeRun(workspace);
    itemTooltip("End this run, and show the frame map again", "Key: Q");
  }
}

void seekByKey(Workspace& workspace) {
  constexpr uint64_t kPagesInRun = 10;
  const uint64_t step = workspace.run().session()->intendedStep();
  const uint64_t last = workspace.run().session()->timeline().furthestStep();
  const uint64_t page = std::max<uint64_t>(1, last / kPagesInRun);
  if (focus::key() == ImGuiKey_LeftArrow) workspace.run().move(Move::Step, Direction::Backwards);
  if (focus::key() == ImGuiKey_RightArrow) workspace.run().move(Move::Step, Direction::Forwards);
  if (focus::key() == ImGuiKey_PageUp) workspace.run().steer().seek(step - std::min(step, page));
  if (focus::key() == ImGuiKey_PageDown) workspace.run().steer().seek(std::min(step + page, last));
  if (focus::key() == ImGuiKey_Home) workspace.run().steer().seek(0);
  if (focus::key() == ImGuiKey_End) workspace.run().steer().seek(last);
}

void drawTrack(Workspace& workspace, const ImRect& area) {
  const DebugSession& session = *workspace.run().session();
  const stepper::Timeline& timeline = session.timeline();
  const auto length = static_cast<double>(std::max<uint64_t>(timeline.furthestStep(), 1));
  const float radius = px(6);
  const float y = area.Max.y - px(11);
  const ImRect track{area.Min.x + radius, y - px(2), area.Max.x - radius, y + px(2)};

  ImGui::SetCursorScreenPos(area.Min);
  ImGui::InvisibleButton("timeline", area.GetSize());
  landmarks::addLastItem("timeline");
  touch::letLastItemBeDragged();
  if (focus::stop("timeline", area)) seekByKey(workspace);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0)) {
    const double share = std::clamp((ImGui::GetMousePos().x - track.Min.x) / track.GetWidth(), 0.0f, 1.0f);
    workspace.run().steer().seek(static_cast<uint64_t>(std::round(share * length)));
  }

  const uint64_t step = ImGui::IsItemActive() ? session.intendedStep() : timeline.progress();
  const float x = track.Min.x + track.GetWidth() * static_cast<float>(static_cast<double>(step) / length);
  draw::fill(track, palette().border, px(2));
  draw::fill({track.Min, {x, track.Max.y}}, withAlpha(colourOf(session), 0.6f), px(2));
  draw::fill({x - radius, y - radius, x + radius, y + radius}, colourOf(session), radius);
}

void drawPosition(const Workspace& workspace, const ImRect& line) {
  const DebugSession& session = *workspace.run().session();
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
  if (!workspace.run().callError().empty()) return say(workspace.run().callError(), palette().red);
  if (timeline.isMoving()) return say("running…", palette().muted);
  if (!session.remark().empty()) return say(session.remark(), colourOf(session));
  if (ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen) return;
  const bool hasKeys = workspace.keys().areWith(KeyHolder::Listing);
  say(hasKeys ? "Left and Right step; Enter edits" : "Escape gives the run the keys", palette().faint);
}

void drawInvitation(const Workspace& workspace, const ImRect& area) {
  const ImVec2 at{area.Min.x, area.GetCenter().y};
  if (workspace.run().callError().empty()) {
    const std::string words =
        fmt::format("Press Step or {} to run the real bytes, forwards and backwards.", shortcutName("Enter"));
    draw::textWithin({fonts().text, palette().faint}, at, area.Max.x, words);
  } else {
    draw::textWithin({fonts().text, palette().red}, at, area.Max.x, workspace.run().callError());
    landmarks::add("call:error", area);
  }
}

// The buttons may have begun or ended a run, so this asks anew.
void drawProgress(Workspace& workspace, const ImRect& area) {
  if (!workspace.run().session()) return drawInvitation(workspace, area);
  drawTrack(workspace, area);
  drawPosition(workspace, {area.Min + px(0, 3), {area.Max.x, area.Min.y + px(23)}});
}

class TimelineBar final : public StripView {
 public:
  /// A narrow bar takes several rows.
  float height(const Workspace& workspace, float width) const override;
  void draw(Workspace& workspace, const ImRect& area) override;

 private:
  TextField callField_{"call", ""};
};

}  // namespace

float TimelineBar::height(const Workspace& workspace, float width) const {
  if (!isNarrow(width)) return px(42);
  return workspace.run().session() || !workspace.run().callError().empty() ? px(110) : px(74);
}

void TimelineBar::draw(Workspace& workspace, const ImRect& area) {
  draw::fill(area, palette().panel, px(7));
  const ImRect inside{area.Min + px(8, 8), area.Max - px(8, 0)};
  const float endWidth = buttonWidth("Close") + px(10);
  ImGui::SetCursorScreenPos(inside.Min);
  drawTestMenu(workspace);
  ImGui::SameLine(0, px(5));
  if (isNarrow(area.GetWidth())) {
    const float strideLeft = inside.Max.x - endWidth - strideButtonWidth();
    drawCallField(workspace, callField_, strideLeft - px(5) - ImGui::GetCursorScreenPos().x);
    drawStrideButton(workspace, {strideLeft, inside.Min.y});
    ImGui::SetCursorScreenPos(inside.Min + px(0, 32));
    drawMoveButtons(workspace);
    const ImRect lastRow{inside.Min + px(0, 60), inside.Max};
    if (lastRow.GetHeight() > px(20)) drawProgress(workspace, lastRow);
  } else {
    drawCallField(workspace, callField_, std::clamp(area.GetWidth() * 0.14f, px(110), px(260)));
    ImGui::SameLine(0, px(12));
    drawMoveButtons(workspace);
    const float strideLeft = ImGui::GetItemRectMax().x + px(5);
    drawStrideButton(workspace, {strideLeft, inside.Min.y});
    const float right = inside.Max.x - (workspace.run().session() ? endWidth : 0);
    drawProgress(workspace, {strideLeft + strideButtonWidth() + px(12), area.Min.y, right, area.Max.y});
  }
  if (workspace.run().session()) drawEndButton(workspace, inside.GetTR());
}

std::unique_ptr<View> viewOf(SteppingFeature&) { return std::make_unique<TimelineBar>(); }

}  // namespace spillway::web
