#include "web/ui/layout.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

void beginChild(const char* name, const ImRect& area, ImGuiWindowFlags flags) {
  ImGui::SetCursorScreenPos(area.Min);
  ImGui::BeginChild(name, ImMax(area.GetSize(), {1, 1}), ImGuiChildFlags_None, flags);
}

// The scroll position nearest to `scroll` that shows `area`, or at least its top left corner.
ImVec2 scrollShowing(const ImRect& area, ImVec2 scroll, ImVec2 viewSize) {
  return ImMax({0, 0}, ImMin(area.Min, ImMax(scroll, area.Max - viewSize)));
}

}  // namespace

std::pair<ImRect, ImRect> Splitter::split(const ImRect& area) {
  const float gap = px(6);
  const float room = area.GetSize()[axis_] - gap;
  const float least = std::min(px(110), room / 2);
  ImRect first = area;
  ImRect handle = area;
  ImRect second = area;
  first.Max[axis_] = handle.Min[axis_] = std::round(area.Min[axis_] + std::clamp(room * share_, least, room - least));
  second.Min[axis_] = handle.Max[axis_] = handle.Min[axis_] + gap;
  drag(area, handle);
  return {first, second};
}

void Splitter::drag(const ImRect& area, const ImRect& handle) {
  ImGui::SetCursorScreenPos(handle.Min);
  ImGui::InvisibleButton(name_, ImMax(handle.GetSize(), {1, 1}));
  landmarks::addLastItem(name_);
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;

  ImGui::SetMouseCursor(axis_ == ImGuiAxis_X ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  ImRect grip = handle;
  grip.Expand(-px(2));
  draw::fill(grip, palette().blue);
  if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) share_ = initial_;
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
    const float gap = handle.GetSize()[axis_];
    share_ = (ImGui::GetMousePos()[axis_] - gap / 2 - area.Min[axis_]) / (area.GetSize()[axis_] - gap);
  }
}

Panel::Panel(const char* name, std::string_view title, const ImRect& area) : header_(area), body_(area) {
  beginChild(name, area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  landmarks::add(name, area);
  header_.Max.y = body_.Min.y = area.Min.y + px(32);
  draw::fill(area, palette().panel, px(7));
  draw::fill(header_, palette().header, px(7), ImDrawFlags_RoundCornersTop);
  const ImVec2 titleAt{area.Min.x + px(12), header_.GetCenter().y};
  header_.Min.x = draw::text({fonts().text, palette().text}, titleAt, title) + px(10);
  header_.Max.x -= px(12);
}

Panel::~Panel() { ImGui::EndChild(); }

size_t Panel::drawTabs(std::initializer_list<std::string_view> titles, size_t open) {
  size_t chosen = open;
  size_t index = 0;
  float x = body_.Min.x + px(2);
  for (const std::string_view title : titles) {
    const ImRect tab{x, header_.Min.y, x + draw::widthOf(fonts().text, title) + px(20), header_.Max.y};
    const std::string name = "tab:" + std::string(title);
    ImGui::SetCursorScreenPos(tab.Min);
    if (ImGui::InvisibleButton(name.c_str(), tab.GetSize())) chosen = index;
    landmarks::add(name, tab, index == open);
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    const bool isLoud = index == open || ImGui::IsItemHovered();
    draw::textCentred({fonts().text, isLoud ? palette().text : palette().faint}, tab.GetCenter(), title);
    if (index == open) draw::fill({x + px(8), tab.Max.y - px(2), tab.Max.x - px(8), tab.Max.y}, palette().blue);
    x = tab.Max.x;
    ++index;
  }
  header_.Min.x = x + px(10);
  return chosen;
}

void Panel::placeInHeader(float width) {
  header_.Max.x -= width;
  ImGui::SetCursorScreenPos({header_.Max.x + px(8), header_.GetCenter().y - ImGui::GetFrameHeight() / 2});
}

void Panel::remark(std::string_view words, ImU32 colour) const {
  if (draw::widthOf(fonts().small, words) > header_.GetWidth()) return;
  draw::textBefore({fonts().small, colour}, {header_.Max.x, header_.GetCenter().y}, words);
}

void Panel::caption(std::string_view code, std::string_view words) const {
  const float wordsWidth = draw::widthOf(fonts().small, words) + px(10);
  const bool hasRoom = wordsWidth < header_.GetWidth() / 2;
  if (hasRoom) remark(words, palette().muted);
  const ImVec2 at{header_.Min.x, header_.GetCenter().y};
  draw::textWithin({fonts().code, palette().yellow}, at, header_.Max.x - (hasRoom ? wordsWidth : 0), code);
}

void Panel::explainEmptiness(std::string_view reason) const {
  const float width = std::min(draw::widthOf(fonts().text, reason) + 1, body_.GetWidth() - px(48));
  const ImVec2 size{width, draw::wrappedHeight(fonts().text, reason, width)};
  draw::paragraph({fonts().text, palette().faint}, body_.GetCenter() - size / 2, width, reason);
}

ScrollArea::ScrollArea(const char* name, const ImRect& area, ImVec2 contentSize, const std::optional<ImRect>& reveal) {
  ImGui::SetNextWindowContentSize(ImMax(contentSize, {1, 1}));
  beginChild(name, area, ImGuiWindowFlags_HorizontalScrollbar);
  ImGuiWindow& window = *ImGui::GetCurrentWindow();
  view_ = window.InnerRect;
  // Set directly, since SetScroll takes effect a frame late.
  if (reveal) {
    window.Scroll = ImMin(scrollShowing(*reveal, window.Scroll, view_.GetSize()), window.ScrollMax);
  }
  origin_ = ImFloor(view_.Min - window.Scroll);
}

ScrollArea::~ScrollArea() { ImGui::EndChild(); }

RowRange ScrollArea::visibleRows(float top, float rowHeight, size_t rowCount) const {
  const auto rowAt = [&](float y) { return static_cast<size_t>(std::max(0.0f, (y - origin_.y - top) / rowHeight)); };
  return {std::min(rowAt(view_.Min.y), rowCount), std::min(rowAt(view_.Max.y) + 1, rowCount)};
}

bool ScrollArea::isPointedAt(const ImRect& area) const {
  const ImVec2 pointer = ImGui::GetMousePos();
  return ImGui::IsWindowHovered() && view_.Contains(pointer) && area.Contains(pointer);
}

bool ScrollArea::isClicked(const ImRect& area) const {
  return ImGui::IsMouseClicked(ImGuiMouseButton_Left) && isPointedAt(area);
}

ImRect RowScroller::update(const ImRect& area, uint64_t rowsInView, uint64_t rowCount) {
  constexpr float kRowsPerNotch = 3;
  if (rowCount <= rowsInView) {
    first_ = 0;
    return area;
  }
  if (ImGui::IsWindowHovered()) partOfRow_ -= ImGui::GetIO().MouseWheel * kRowsPerNotch;
  float wholeRows = 0;
  partOfRow_ = std::modf(partOfRow_, &wholeRows);
  first_ = std::clamp<ImS64>(first_ + static_cast<ImS64>(wholeRows), 0, static_cast<ImS64>(rowCount - rowsInView));

  const ImRect bar{{area.Max.x - ImGui::GetStyle().ScrollbarSize, area.Min.y}, area.Max};
  ImGui::ScrollbarEx(bar, ImGui::GetID("rows"), ImGuiAxis_Y, &first_, static_cast<ImS64>(rowsInView),
                     static_cast<ImS64>(rowCount), ImDrawFlags_RoundCornersNone);
  landmarks::add("scrollbar", bar);
  return {area.Min, bar.GetBL()};
}

}  // namespace spillway::web
