#include "web/stepping/track_view.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "web/parts/colours.h"
#include "web/stepping/position_words.h"
#include "web/ui/draw.h"
#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/touch.h"

namespace spillway::web {
namespace {

void seekByKey(Runner& run) {
  constexpr uint64_t kPagesInRun = 10;
  const uint64_t step = run.session()->intendedStep();
  const uint64_t last = run.session()->timeline().furthestStep();
  const uint64_t page = std::max<uint64_t>(1, last / kPagesInRun);
  if (focus::key() == ImGuiKey_LeftArrow) run.move(Move::Step, Direction::Backwards);
  if (focus::key() == ImGuiKey_RightArrow) run.move(Move::Step, Direction::Forwards);
  if (focus::key() == ImGuiKey_PageUp) run.steer().seek(step - std::min(step, page));
  if (focus::key() == ImGuiKey_PageDown) run.steer().seek(std::min(step + page, last));
  if (focus::key() == ImGuiKey_Home) run.steer().seek(0);
  if (focus::key() == ImGuiKey_End) run.steer().seek(last);
}

double lengthOf(const Runner& run) {
  return static_cast<double>(std::max<uint64_t>(run.session()->timeline().furthestStep(), 1));
}

/// Returns whether it is being dragged.
bool takeSeeks(Runner& run, const ImRect& area, const ImRect& track) {
  ImGui::SetCursorScreenPos(area.Min);
  ImGui::InvisibleButton("timeline", ImMax(area.GetSize(), {1, 1}));
  landmarks::addLastItem("timeline");
  touch::letLastItemBeDragged();
  if (focus::stop("timeline", area)) seekByKey(run);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0)) {
    const double share = std::clamp((ImGui::GetMousePos().x - track.Min.x) / track.GetWidth(), 0.0f, 1.0f);
    run.steer().seek(static_cast<uint64_t>(std::round(share * lengthOf(run))));
  }
  return ImGui::IsItemActive();
}

void drawTrack(Runner& run, const ImRect& area) {
  const float radius = px(6);
  const float y = area.Max.y - px(11);
  const ImRect track{area.Min.x + radius, y - px(2), area.Max.x - radius, y + px(2)};
  const bool isDragged = takeSeeks(run, area, track);

  const DebugSession& session = *run.session();
  const uint64_t step = isDragged ? session.intendedStep() : session.timeline().progress();
  const float x = track.Min.x + track.GetWidth() * static_cast<float>(static_cast<double>(step) / lengthOf(run));
  draw::fill(track, palette().border, px(2));
  draw::fill({track.Min, {x, track.Max.y}}, withAlpha(colourOf(session), 0.6f), px(2));
  draw::fill({x - radius, y - radius, x + radius, y + radius}, colourOf(session), radius);
}

std::pair<std::string_view, ImU32> remarkOn(const Runner& run) {
  if (!run.callError().empty()) return {run.callError(), palette().red};
  if (!run.paused()) return {"running…", palette().muted};
  return {run.paused()->remark(), colourOf(*run.paused())};
}

void drawKeyHint(const Keys& keys, const ImRect& room) {
  if (ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen) return;
  const std::string_view hint =
      keys.areWith(KeyHolder::Listing) ? "Left and Right step; Enter edits" : "Escape gives the run the keys";
  if (draw::widthOf(fonts().text, hint) > room.GetWidth()) return;
  draw::textBefore({fonts().text, palette().faint}, {room.Max.x, room.GetCenter().y}, hint);
  landmarks::add(fmt::format("remark:{}", hint), room);
}

// Where there is no room for both, the step's number gives way to the remark: the track shows it too.
void drawPosition(const Workspace& workspace, const ImRect& line) {
  const DebugSession& session = *workspace.run().session();
  const auto [remark, ink] = remarkOn(workspace.run());
  const std::string progress = progressOf(session);
  const float y = line.GetCenter().y;
  const float left = std::max(line.Min.x, line.Max.x - draw::widthOf(fonts().text, remark));
  const float room = remark.empty() ? line.GetWidth() : left - px(14) - line.Min.x;
  const bool isWhole = draw::widthOf(fonts().text, progress) <= room;
  const std::string_view shown = std::string_view(progress).substr(0, isWhole ? progress.size() : progress.find(" of"));
  float end = line.Min.x;
  if (draw::widthOf(fonts().text, shown) <= room) end = draw::text({fonts().text, palette().text}, {end, y}, shown);
  landmarks::add(session.isMoving() ? "moving" : fmt::format("step:{}", session.now().steps()), line);

  if (remark.empty()) return drawKeyHint(workspace.keys(), {{end + px(14), line.Min.y}, line.Max});
  draw::textWithin({fonts().text, ink}, {left, y}, line.Max.x, remark);
  landmarks::add(fmt::format("remark:{}", remark), line);
  if (!workspace.run().callError().empty()) landmarks::add("call:error", line);
}

}  // namespace

void drawTimeline(Workspace& workspace, const ImRect& area) {
  drawTrack(workspace.run(), area);
  drawPosition(workspace, {area.Min + px(0, 3), {area.Max.x, area.Min.y + px(23)}});
}

}  // namespace spillway::web
