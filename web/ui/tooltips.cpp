#include "web/ui/tooltips.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/utf8.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/pointer.h"
#include "web/ui/theme.h"

namespace spillway::web::tooltips {
namespace {

struct Tooltip {
  ImRect subject;
  std::string heading;
  std::string text;
};

struct CutText {
  ImRect box;
  std::string whole;
};

struct Frame {
  std::optional<Tooltip> asked;
  std::vector<ImRect> pointedAt;
  std::vector<CutText> cutTexts;  // in the window under the pointer
  std::vector<ImRect> keptClear;
} frame;

ImRect visiblePartOf(ImRect box) {
  box.ClipWithFull(ImGui::GetCurrentWindowRead()->ClipRect);
  return box;
}

/// What the pointer is on that has the text in it: the text itself, or a row.
std::optional<ImRect> subjectOf(const CutText& cut) {
  const float tallestRow = px(64);
  for (const ImRect& box : frame.pointedAt) {
    if (box.GetHeight() <= tallestRow && box.Contains(cut.box.GetCenter())) return box;
  }
  return cut.box.Contains(ImGui::GetMousePos()) ? std::optional(cut.box) : std::nullopt;
}

void addWhole(const CutText& cut, std::optional<Tooltip>& tooltip) {
  const std::optional<ImRect> subject = subjectOf(cut);
  if (!subject) return;
  if (!tooltip) tooltip = Tooltip{*subject};
  const auto says = [&](const std::string& part) { return part.find(cut.whole) != std::string::npos; };
  if (says(tooltip->heading) || says(tooltip->text)) return;
  std::string& part = tooltip->heading.empty() ? tooltip->heading : tooltip->text;
  part += (part.empty() ? "" : "\n") + cut.whole;
}

float overlapOf(ImRect box, const ImRect& other) {
  box.ClipWithFull(other);
  return box.GetArea();
}

/// Top left corners, the best first. It goes across the subject's longer side, which leaves a row of things in view.
std::array<ImVec2, 4> cornersBeside(const ImRect& subject, ImVec2 size) {
  const float gap = px(6);
  const ImVec2 pointer = ImClamp(ImGui::GetMousePos(), subject.Min, subject.Max);
  // A mouse's arrow hangs below its tip.
  const ImVec2 below{pointer.x - px(20), std::max(subject.Max.y + gap, pointer.y + px(20))};
  const ImVec2 above{below.x, subject.Min.y - gap - size.y};
  const ImVec2 right{subject.Max.x + gap, pointer.y - px(10)};
  const ImVec2 left{subject.Min.x - gap - size.x, right.y};
  if (subject.GetHeight() > 2 * subject.GetWidth()) return {right, left, below, above};
  // A hand covers what is below its finger.
  if (ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen) return {above, below, right, left};
  return {below, above, right, left};
}

ImRect placeBeside(const ImRect& subject, ImVec2 size) {
  constexpr float kWeightOfSubject = 1000;
  const ImVec2 margin = px(4, 4);
  ImRect best;
  float least = FLT_MAX;
  for (const ImVec2 wanted : cornersBeside(subject, size)) {
    const ImVec2 corner = ImFloor(ImMax(margin, ImMin(wanted, ImGui::GetIO().DisplaySize - size - margin)));
    const ImRect box{corner, corner + size};
    float covered = kWeightOfSubject * overlapOf(box, subject);
    for (const ImRect& kept : frame.keptClear) covered += overlapOf(box, kept);
    if (covered >= least) continue;
    least = covered;
    best = box;
  }
  return best;
}

void show(const Tooltip& tooltip) {
  ImFont* font = fonts().text;
  const ImVec2 padding = px(10, 8);
  const float wanted = std::max(draw::widthOf(font, tooltip.heading), draw::widthOf(font, tooltip.text)) + 1;
  const float width = std::min({wanted, px(380), ImGui::GetIO().DisplaySize.x - px(28)});
  const float textTop = draw::wrappedHeight(font, tooltip.heading, width) + (tooltip.text.empty() ? 0 : px(6));
  const ImVec2 size{width, textTop + draw::wrappedHeight(font, tooltip.text, width)};
  const ImRect box = placeBeside(tooltip.subject, size + padding * 2);

  ImGui::SetNextWindowPos(box.Min);
  ImGui::SetNextWindowSize(box.GetSize());
  ImGui::Begin("tooltip", nullptr,
               ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  draw::paragraph({font, palette().text}, box.Min + padding, width, tooltip.heading);
  draw::paragraph({font, palette().muted}, box.Min + padding + ImVec2{0, textTop}, width, tooltip.text);
  landmarks::add("tooltip", box);
  landmarks::add("tooltip:" + tooltip.heading, box);
  ImGui::End();
}

}  // namespace

void ask(const ImRect& subject, std::string_view heading, std::string_view text) {
  frame.asked = {visiblePartOf(subject), std::string(heading), std::string(text)};
}

void notePointedAt(const ImRect& box) { frame.pointedAt.push_back(visiblePartOf(box)); }

ImRect lastPointedAt() {
  return frame.pointedAt.empty() ? ImRect{ImGui::GetMousePos(), ImGui::GetMousePos()} : frame.pointedAt.back();
}

void noteCutShort(const ImRect& box, std::string_view text) {
  constexpr size_t kMostBytes = 800;  // which fill a phone's screen
  const bool isInView = ImGui::GetCurrentWindowRead()->ClipRect.Contains(ImGui::GetMousePos());
  if (!isInView || !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return;
  if (text.size() <= kMostBytes) return frame.cutTexts.push_back({box, std::string(text)});
  frame.cutTexts.push_back({box, std::string(text.substr(0, startOfCharacter(text, kMostBytes))) + "…"});
}

void keepClear(const ImRect& box) { frame.keptClear.push_back(visiblePartOf(box)); }

void endFrame() {
  std::optional<Tooltip> tooltip = std::move(frame.asked);
  for (const CutText& cut : frame.cutTexts) addWhole(cut, tooltip);
  if (tooltip && !pointer::isLaidAside()) show(*tooltip);
  frame = {};
}

}  // namespace spillway::web::tooltips
