#include "web/ui/tabs.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "web/ui/draw.h"
#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

class TabStrip {
 public:
  TabStrip(const std::string& prefix, std::span<const std::string_view> titles, size_t open, const ImRect& room)
      : prefix_(prefix), titles_(titles), open_(open), chosen_(open), room_(room), shown_(titles.size()) {
    std::iota(shown_.begin(), shown_.end(), 0);
    // The tabs move closer before they take the room of the words beside them.
    const float spare = (room.GetWidth() - width() - px(200)) / static_cast<float>(titles.size());
    padding_ = std::clamp(std::floor(spare), px(14), px(20));
    if (width() > room.GetWidth()) hideSome();
  }

  size_t chosen() const { return chosen_; }

  float draw() {
    float x = room_.Min.x;
    for (const size_t index : shown_) x = drawTab(index, x);
    return shown_.size() == titles_.size() ? x : drawMenu(x);
  }

 private:
  static float menuWidth() { return px(28); }
  std::string nameOf(size_t index) const { return prefix_ + std::string(titles_[index]); }
  float widthOf(size_t index) const { return draw::widthOf(fonts().text, titles_[index]) + padding_; }

  float width() const {
    return std::accumulate(shown_.begin(), shown_.end(), 0.0f,
                           [&](float sum, size_t tab) { return sum + widthOf(tab); });
  }

  void hideSome() {
    while (shown_.size() > 1 && width() + menuWidth() > room_.GetWidth()) {
      shown_.erase(shown_.end() - (shown_.back() == open_ ? 2 : 1));
    }
  }

  float drawTab(size_t index, float x) {
    const ImRect tab{x, room_.Min.y, x + widthOf(index), room_.Max.y};
    ImGui::SetCursorScreenPos(tab.Min);
    if (ImGui::InvisibleButton(nameOf(index).c_str(), tab.GetSize())) chosen_ = index;
    landmarks::add(nameOf(index), tab, index == open_);
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    const bool isLoud = index == open_ || ImGui::IsItemHovered();
    draw::textCentred({fonts().text, isLoud ? palette().text : palette().faint}, tab.GetCenter(), titles_[index]);
    if (index != open_) return tab.Max.x;

    draw::fill({x + px(6), tab.Max.y - px(2), tab.Max.x - px(6), tab.Max.y}, palette().blue);
    if (focus::stop(prefix_ + "strip", tab)) followKey();
    return tab.Max.x;
  }

  void followKey() {
    const size_t last = titles_.size() - 1;
    if (focus::key() == ImGuiKey_LeftArrow) chosen_ = open_ == 0 ? last : open_ - 1;
    if (focus::key() == ImGuiKey_RightArrow) chosen_ = open_ == last ? 0 : open_ + 1;
    if (focus::key() == ImGuiKey_Home) chosen_ = 0;
    if (focus::key() == ImGuiKey_End) chosen_ = last;
  }

  float drawMenu(float x) {
    ImGui::SetCursorScreenPos({x + px(2), room_.GetCenter().y - ImGui::GetFrameHeight() / 2});
    if (!beginIconMenu(prefix_ + "more", draw::Icon::Dots)) return x + menuWidth();
    for (size_t index = 0; index < titles_.size(); ++index) {
      const bool isShown = std::find(shown_.begin(), shown_.end(), index) != shown_.end();
      if (!isShown && menuItem(nameOf(index), titles_[index], {}, false)) chosen_ = index;
    }
    endMenu();
    return x + menuWidth();
  }

  const std::string& prefix_;
  std::span<const std::string_view> titles_;
  size_t open_;
  size_t chosen_;
  ImRect room_;
  std::vector<size_t> shown_;
  float padding_ = 0;
};

}  // namespace

float drawTabs(const std::string& prefix, std::span<const std::string_view> titles, size_t& open, const ImRect& room) {
  TabStrip strip(prefix, titles, open, room);
  const float end = strip.draw();
  open = strip.chosen();
  return end;
}

}  // namespace spillway::web
