#include "web/intervals/lane_view.h"

#include <algorithm>

#include <fmt/format.h>

#include "web/intervals/interval_words.h"
#include "web/parts/colours.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/lines.h"
#include "web/ui/tooltips.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

using Tense = inspect::Holders::Tense;

ImU32 inkOf(const inspect::StayReport& stay) {
  return stay.isInRegister() ? palette().blue : colourOf(SlotRole::Spill);
}

class LanePainter {
 public:
  LanePainter(IntervalsFeature& feature, const Lane& lane, const ChartArea& area)
      : feature_(feature), lane_(lane), area_(area), axis_(area.left() + px(7)) {}

  void paintTitle() const {
    const ImRect& title = area_.title();
    const draw::Pen pen{fonts().smallCode, lane_.isNamed() ? palette().text : palette().faint};
    draw::textWithin(pen, {title.Min.x + px(3), title.GetCenter().y}, title.Max.x - px(2), lane_.title);
    landmarks::add("lane:" + lane_.name, title);
    if (!lane_.isNamed() || !area_.isPointedAt(title)) return;
    feature_.workspace().attention().hover(subject());
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) feature_.workspace().select(subject());
  }

  void paintBars() const {
    const inspect::StayReport* previous = nullptr;
    for (const Lane::Bar& bar : lane_.barsWithin(area_.top(), area_.bottom())) {
      const bool followsOn = previous && previous->to == bar.stay.from && previous->location == bar.stay.location;
      const ImRect box{area_.left(), area_.yOf(bar.stay.from), area_.right(), area_.yOf(bar.stay.to)};
      paintBar(bar, box);
      if (!followsOn) paintPlace(bar);
      if (area_.isPointedAt(box)) answerPointer(bar, box);
      previous = &bar.stay;
    }
  }

  void paintUses() const {
    for (const inspect::UseReport& use : lane_.usesWithin(area_.top(), area_.bottom())) {
      const ImVec2 centre{axis_, area_.yOf(use.at)};
      draw::dot(centre, px(4), palette().text);
      if (!use.writes) draw::dot(centre, px(4) * 0.62f, palette().panel);
    }
  }

 private:
  Subject subject() const { return {Subject::Is::Variable, feature_.functionId(), indexOf(lane_.variable)}; }

  void paintBar(const Lane::Bar& bar, const ImRect& box) const {
    const inspect::StayReport& stay = bar.stay;
    const bool isExplained = stay.spill && stay.spill == feature_.explainedSpill();
    if (isExplained) draw::fill(box, withAlpha(inkOf(stay), 0.12f), px(3));
    const ImRect stroke{axis_ - px(2), box.Min.y, axis_ + px(2), box.Max.y};
    const ImU32 ink = withAlpha(inkOf(stay), stay.holders.tense == Tense::Present ? 1.0f : 0.4f);
    stay.isInRegister() ? draw::fill(stroke, ink) : draw::dashes(stroke, ink);
    if (bar.isSplit) draw::fill({axis_ - px(6), box.Min.y - px(1), axis_ + px(6), box.Min.y + px(1)}, palette().text);
    const std::string_view sort = stay.holders.tense == Tense::Past ? "earlier" : "stay";
    landmarks::add(fmt::format("{}:{}@{}", sort, lane_.name, bar.place), box, isExplained);
    if (isExplained) landmarks::add("spill:bar", box);
  }

  // It stays in view while its bar does, and gives way to the next one.
  void paintPlace(const Lane::Bar& bar) const {
    const inspect::StayReport& stay = bar.stay;
    const float ceiling = area_.title().Max.y;
    float y = std::max(area_.yOf(stay.from) + px(7), ceiling + px(8));
    for (const Lane::Bar& later : lane_.barsWithin(stay.to, std::max(stay.to, area_.top()) + 3)) {
      if (later.stay.location != stay.location) y = std::min(y, area_.yOf(later.stay.from) - px(5));
    }
    if (y < std::max(area_.yOf(stay.from), ceiling + px(5))) return;
    draw::text({fonts().smallCode, inkOf(stay)}, {axis_ + px(8), y}, bar.place);
  }

  void answerPointer(const Lane::Bar& bar, const ImRect& box) const {
    draw::offerClick(box);
    if (lane_.isNamed()) feature_.workspace().attention().hover(subject());
    // The tooltip goes beside the whole lane, to leave the rest of the value's life in view.
    const ImRect wholeLane{area_.title().Min, {area_.right(), area_.belowTitles().Max.y}};
    tooltips::ask(wholeLane, whereaboutsOf(lane_, bar), reasonFor(bar, feature_.report()));
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) feature_.chooseBar(bar);
  }

  IntervalsFeature& feature_;
  const Lane& lane_;
  const ChartArea& area_;
  float axis_;
};

}  // namespace

void drawLane(IntervalsFeature& feature, const Lane& lane, const ChartArea& area) {
  const LanePainter painter(feature, lane, area);
  painter.paintTitle();
  const ChartArea::Clip clip(area.belowTitles());
  painter.paintBars();
  painter.paintUses();
}

}  // namespace spillway::web
