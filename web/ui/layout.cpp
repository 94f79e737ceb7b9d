#include "web/ui/layout.h"

#include <algorithm>
#include <cmath>

#include "web/ui/draw.h"
#include "web/ui/explorer.h"
#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/tabs.h"
#include "web/ui/theme.h"
#include "web/ui/touch.h"

namespace spillway::web {
namespace {

void beginChild(const char* name, const ImRect& area, ImGuiWindowFlags flags) {
  ImGui::SetCursorScreenPos(area.Min);
  ImGui::BeginChild(name, ImMax(area.GetSize(), {1, 1}), ImGuiChildFlags_None, flags);
}

// A panel's controls come after its title or tabs, which leave them the room that they took in the last frame.
float& controlsWidth() { return *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("controls")); }

// The scroll position nearest to `scroll` that shows `area`, or at least its top left corner.
ImVec2 scrollShowing(const ImRect& area, ImVec2 scroll, ImVec2 viewSize) {
  return ImMax({0, 0}, ImMin(area.Min, ImMax(scroll, area.Max - viewSize)));
}

}  // namespace

void Splitter::propose(float share) {
  if (share_ == initial_) share_ = share;
  initial_ = share;
}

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
  touch::letLastItemBeDragged();
  if (focus::stop(name_, handle)) {
    constexpr float kSharePerPress = 0.03f;
    share_ = focus::key() == ImGuiKey_Enter ? initial_ : ImSaturate(share_ + focus::arrow()[axis_] * kSharePerPress);
  }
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

Panel::Panel(const char* name, std::string_view title, const ImRect& area) : area_(area), header_(area), body_(area) {
  beginChild(name, area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  landmarks::add(name, area);
  header_.Max.y = body_.Min.y = area.Min.y + headerHeight();
  draw::fill(area, palette().panel, px(7));
  draw::fill(header_, palette().header, px(7), ImDrawFlags_RoundCornersTop);
  const ImVec2 titleAt{area.Min.x + px(12), header_.GetCenter().y};
  header_.Min.x =
      draw::textWithin({fonts().text, palette().text}, titleAt, area.Max.x - controlsWidth(), title) + px(10);
  header_.Max.x -= px(12);
}

float Panel::headerHeight() { return px(32); }

Panel::~Panel() {
  controlsWidth() = body_.Max.x - header_.Max.x;
  ImGui::EndChild();
}

size_t Panel::drawTabs(std::span<const Tab> tabs, size_t open) {
  const ImRect room{body_.Min.x + px(2), header_.Min.y, body_.Max.x - controlsWidth(), header_.Max.y};
  header_.Min.x = web::drawTabs("tab:", tabs, open, room) + px(10);
  return open;
}

void Panel::placeInHeader(float width) {
  header_.Max.x -= width + px(4);
  ImGui::SetCursorScreenPos({header_.Max.x + px(12), header_.GetCenter().y - ImGui::GetFrameHeight() / 2});
}

void Panel::remark(std::string_view words, ImU32 colour) const {
  if (draw::widthOf(fonts().small, words) > header_.GetWidth()) return;
  draw::textBefore({fonts().small, colour}, {header_.Max.x, header_.GetCenter().y}, words);
}

void Panel::caption(std::string_view code, std::string_view words) const {
  // An ellipsis alone would look like a button.
  if (header_.GetWidth() < px(40)) return;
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

ImRect takeFooter(ImRect& body, float height) {
  ImRect footer = body;
  footer.Min.y = body.Max.y = std::max(body.Min.y, body.Max.y - height);
  draw::fill(footer, palette().header, px(7), ImDrawFlags_RoundCornersBottom);
  return footer;
}

ScrollArea::ScrollArea(const char* name, const ImRect& area, ImVec2 contentSize, const std::optional<ImRect>& reveal) {
  ImGui::SetNextWindowContentSize(ImMax(contentSize, {1, 1}));
  beginChild(name, area, ImGuiWindowFlags_HorizontalScrollbar);
  ImGuiWindow& window = *ImGui::GetCurrentWindow();
  view_ = window.InnerRect;
  // Set directly, since SetScroll takes effect a frame late.
  if (reveal) window.Scroll = ImMin(scrollShowing(*reveal, window.Scroll, view_.GetSize()), window.ScrollMax);
  window.Scroll = ImClamp(window.Scroll + explorer::explore(name, view_), {0, 0}, window.ScrollMax);
  origin_ = ImFloor(view_.Min - window.Scroll);
}

ScrollArea::~ScrollArea() { ImGui::EndChild(); }

RowRange ScrollArea::visibleRows(float top, float rowHeight, size_t rowCount) const {
  const auto rowAt = [&](float y) { return static_cast<size_t>(std::max(0.0f, (y - origin_.y - top) / rowHeight)); };
  return {std::min(rowAt(view_.Min.y), rowCount), std::min(rowAt(view_.Max.y) + 1, rowCount)};
}

void ScrollArea::shift(float distance) {
  ImGui::GetCurrentWindow()->Scroll.y += distance;
  origin_.y -= distance;
}

void ScrollArea::revealColumns(float left, float right) {
  ImVec2& scroll = ImGui::GetCurrentWindow()->Scroll;
  scroll.x = scrollShowing({left, 0, right, 0}, scroll, view_.GetSize()).x;
  origin_.x = ImFloor(view_.Min.x - scroll.x);
}

bool ScrollArea::isPointedAt(const ImRect& area) const {
  return explorer::isPointedAt(area) && view_.Contains(ImGui::GetMousePos());
}

bool ScrollArea::isClicked(const ImRect& area) const {
  return isPointedAt(area) && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

FlowArea::FlowArea(const char* name, const ImRect& area) {
  ImGui::SetCursorScreenPos(area.Min);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(12, 8));
  ImGui::BeginChild(name, ImMax(area.GetSize(), {1, 1}), ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  window_ = ImGui::GetCurrentWindow();
  const float moved = explorer::explore("flow", area).y;
  if (moved != 0) ImGui::SetScrollY(ImGui::GetScrollY() + moved);
}

FlowArea::~FlowArea() { ImGui::EndChild(); }

float FlowArea::contentHeight() const {
  return window_->DC.CursorMaxPos.y - window_->DC.CursorStartPos.y + 2 * window_->WindowPadding.y;
}

void RowScroller::reveal(uint64_t row, uint64_t rowsInView) {
  if (row < first() || row >= first() + rowsInView) scrollTo(row < rowsInView ? 0 : row - rowsInView / 2);
}

ImRect RowScroller::update(const std::string& name, const std::string& barName, const ImRect& area, uint64_t rowsInView,
                           uint64_t rowCount) {
  constexpr float kRowsPerNotch = 3;
  const float moved = explorer::explore(name, area).y - touch::takePan();
  if (rowCount <= rowsInView) {
    first_ = 0;
    return area;
  }
  if (ImGui::IsWindowHovered()) partOfRow_ -= ImGui::GetIO().MouseWheel * kRowsPerNotch;
  partOfRow_ += moved * static_cast<float>(rowsInView) / std::max(1.0f, area.GetHeight());
  float wholeRows = 0;
  partOfRow_ = std::modf(partOfRow_, &wholeRows);
  first_ = std::clamp<ImS64>(first_ + static_cast<ImS64>(wholeRows), 0, static_cast<ImS64>(rowCount - rowsInView));

  const ImRect bar{{area.Max.x - ImGui::GetStyle().ScrollbarSize, area.Min.y}, area.Max};
  ImGui::ScrollbarEx(bar, ImGui::GetID("rows"), ImGuiAxis_Y, &first_, static_cast<ImS64>(rowsInView),
                     static_cast<ImS64>(rowCount), ImDrawFlags_RoundCornersNone);
  landmarks::add(barName, bar);
  return {area.Min, bar.GetBL()};
}

}  // namespace spillway::web
