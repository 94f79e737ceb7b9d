#include "web/ui/tabs.h"

#include <algorithm>
#include <vector>

#include "web/ui/draw.h"
#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

constexpr std::string_view kMore = "More";

class TabStrip {
 public:
  TabStrip(const std::string& prefix, std::span<const Tab> tabs, size_t open, const ImRect& room)
      : prefix_(prefix), tabs_(tabs), open_(open), chosen_(open), room_(room) {
    for (size_t index = 0; index < tabs.size(); ++index) {
      if (!tabs[index].isUnderMore || index == open) offered_.push_back(index);
    }
    shown_ = offered_;
    isMenuBrief_ = width() > room.GetWidth();
    while (shown_.size() > 1 && width() > room.GetWidth()) shown_.erase(shown_.end() - (shown_.back() == open ? 2 : 1));
  }

  size_t chosen() const { return chosen_; }

  float draw() {
    float x = room_.Min.x;
    for (const size_t index : shown_) x = drawTab(index, x);
    if (hasMenu()) drawMenu(x);
    return room_.Min.x + width();
  }

 private:
  bool hasMenu() const { return shown_.size() < tabs_.size(); }
  float menuWidth() const { return px(4) + (isMenuBrief_ ? px(24) : menuButtonWidth(kMore)); }
  std::string nameOf(size_t index) const { return prefix_ + std::string(tabs_[index].title); }

  // Short titles are all as wide, so that "Tests" can become "Errors" without moving the tabs after it.
  float widthOf(size_t index) const {
    return std::max(draw::widthOf(fonts().text, tabs_[index].title), px(42)) + px(14);
  }

  float width() const {
    float sum = hasMenu() ? menuWidth() : 0;
    for (const size_t index : shown_) sum += widthOf(index);
    return sum;
  }

  float drawTab(size_t index, float x) {
    const ImRect box{x, room_.Min.y, x + widthOf(index), room_.Max.y};
    ImGui::SetCursorScreenPos(box.Min);
    if (ImGui::InvisibleButton(nameOf(index).c_str(), box.GetSize())) chosen_ = index;
    landmarks::add(nameOf(index), box, index == open_);
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    const bool isLoud = index == open_ || ImGui::IsItemHovered();
    const ImU32 ink = isLoud ? palette().text : palette().faint;
    draw::textCentred({fonts().text, tabs_[index].hasError ? palette().red : ink}, box.GetCenter(), tabs_[index].title);
    if (index == open_) {
      draw::fill({x + px(6), box.Max.y - px(2), box.Max.x - px(6), box.Max.y}, palette().blue);
      if (focus::stop(prefix_ + "strip", box)) followKey();
    } else if (!tabs_[index].purpose.empty()) {
      itemTooltip(tabs_[index].purpose);
    }
    return box.Max.x;
  }

  void followKey() {
    const size_t count = offered_.size();
    const size_t at = std::find(offered_.begin(), offered_.end(), open_) - offered_.begin();
    if (focus::key() == ImGuiKey_LeftArrow) chosen_ = offered_[(at + count - 1) % count];
    if (focus::key() == ImGuiKey_RightArrow) chosen_ = offered_[(at + 1) % count];
    if (focus::key() == ImGuiKey_Home) chosen_ = offered_.front();
    if (focus::key() == ImGuiKey_End) chosen_ = offered_.back();
  }

  void drawMenu(float x) {
    const std::string name = nameOfMore(tabs_.front());
    ImGui::SetCursorScreenPos({x + px(4), ImFloor(room_.GetCenter().y - ImGui::GetFrameHeight() / 2)});
    if (!(isMenuBrief_ ? beginIconMenu(name, draw::Icon::Dots) : beginMenu(name, kMore))) return;
    for (size_t index = 0; index < tabs_.size(); ++index) {
      const bool isShown = std::find(shown_.begin(), shown_.end(), index) != shown_.end();
      if (!isShown && menuItem(nameOf(index), tabs_[index].title, tabs_[index].purpose, false)) chosen_ = index;
    }
    endMenu();
  }

  const std::string& prefix_;
  std::span<const Tab> tabs_;
  size_t open_;
  size_t chosen_;
  ImRect room_;
  std::vector<size_t> offered_;  // would be in the row, if it had room
  std::vector<size_t> shown_;
  bool isMenuBrief_ = false;
};

}  // namespace

std::string nameOfMore(const Tab& first) { return "more:" + std::string(first.title); }

float drawTabs(const std::string& prefix, std::span<const Tab> tabs, size_t& open, const ImRect& room) {
  TabStrip strip(prefix, tabs, open, room);
  const float end = strip.draw();
  open = strip.chosen();
  return end;
}

}  // namespace spillway::web
