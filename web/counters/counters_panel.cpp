#include <algorithm>
#include <cmath>
#include <memory>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "web/counters/counter_sites.h"
#include "web/counters/counters_feature.h"
#include "web/document/words.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

// The counters, and their group's total.
constexpr float kCounterRows = kCounterNames.size() + 1;

/// The rows close up where that saves scrolling, and spread out for fingers where there is room.
float counterRowHeight(const ImRect& body) {
  return std::clamp(std::floor((body.GetHeight() - px(6)) / kCounterRows), px(15), px(30));
}

float seekButtonWidth() { return px(26); }

class CounterPainter {
 public:
  CounterPainter(CountersFeature& feature, const ScrollArea& scroll)
      : feature_(feature),
        scroll_(scroll),
        counts_(feature.counts()),
        most_(*std::max_element(counts_.begin(), counts_.end())) {}

  void paintTotal(const ImRect& row) const {
    const uint64_t total = kAllocations.totalOf(counts_);
    draw::text({fonts().smallCode, palette().blue}, {row.Min.x + px(6), row.GetCenter().y}, kAllocations.name);
    paintCount(total, row, palette().blue);
    landmarks::add(fmt::format("counters:{}={}", kAllocations.name, total), row);
    if (scroll_.isPointedAt(row)) tooltip(CountersFeature::kMeaningOfAllocations);
  }

  void paintCounter(Counter counter, const ImRect& row) const {
    const uint64_t count = counts_[static_cast<size_t>(counter)];
    const bool isGrouped = kAllocations.contains(counter);
    draw::text({fonts().smallCode, palette().text}, {row.Min.x + px(isGrouped ? 14 : 6), row.GetCenter().y},
               nameOf(counter));
    paintBar(count, row, isGrouped ? palette().blue : palette().violet);
    paintCount(count, row, palette().text);
    landmarks::add(fmt::format("counter:{}", nameOf(counter)), row);
    landmarks::add(fmt::format("counter:{}={}", nameOf(counter), count), row);
    if (scroll_.isPointedAt(row)) offerSites(counter, row);
    const ImVec2 button{seekButtonWidth(), 0};
    offerSeek(counter, Direction::Backwards, {row.GetTR(), row.Max + button});
    offerSeek(counter, Direction::Forwards, {row.GetTR() + button, row.Max + button * 2});
  }

 private:
  static void paintCount(uint64_t count, const ImRect& row, ImU32 ink) {
    draw::textBefore({fonts().smallCode, count == 0 ? palette().faint : ink}, {row.Max.x - px(6), row.GetCenter().y},
                     withCommas(count));
  }

  void paintBar(uint64_t count, const ImRect& row, ImU32 colour) const {
    const float y = row.GetCenter().y;
    const float right = row.Max.x - std::max(px(24), draw::widthOf(fonts().smallCode, withCommas(most_))) - px(12);
    ImRect bar{row.Min.x + px(106), y - px(5), right, y + px(5)};
    if (bar.GetWidth() < px(8)) return;
    draw::fill(bar, palette().header, px(2));
    if (count == 0) return;
    const auto share = static_cast<float>(static_cast<double>(count) / static_cast<double>(most_));
    bar.Max.x = bar.Min.x + std::max(px(2), std::round(bar.GetWidth() * share));
    draw::fill(bar, colour, px(2));
  }

  void offerSites(Counter counter, const ImRect& row) const {
    const size_t sites = sitesOf(counter, feature_.workspace().document().listing()).size();
    if (sites == 0) return tooltip(meaningOf(counter), "No instruction of this program raises it.");
    draw::offerClick(row);
    tooltip(meaningOf(counter),
            fmt::format("{} can raise it. Each click goes to the next.", counted(sites, "instruction")));
    if (scroll_.isClicked(row)) feature_.selectNextSite(counter);
  }

  void offerSeek(Counter counter, Direction direction, const ImRect& box) const {
    const Command command = CountersFeature::seekCommand(counter, direction);
    const bool isForwards = direction == Direction::Forwards;
    draw::icon(isForwards ? draw::Icon::Forwards : draw::Icon::Backwards, box.GetCenter(), palette().muted);
    landmarks::add(command.id, box);
    if (!scroll_.isPointedAt(box)) return;
    draw::offerClick(box);
    tooltip(command.label);
    if (scroll_.isClicked(box)) feature_.seek(counter, direction);
  }

  CountersFeature& feature_;
  const ScrollArea& scroll_;
  Counters counts_;
  uint64_t most_;
};

class CountersPanel final : public PanelView {
 public:
  explicit CountersPanel(CountersFeature& feature) : feature_(feature) {}

  void draw(Workspace& workspace, Panel& panel) override {
    if (!feature_.whyEmpty().empty()) return panel.explainEmptiness(feature_.whyEmpty());
    const Dimmed dimmed(workspace.document().hasErrors());
    panel.remark(feature_.scope(), palette().faint);

    const float height = counterRowHeight(panel.body());
    const ScrollArea scroll("counters", panel.body(), {0, px(6) + height * kCounterRows});
    const CounterPainter painter(feature_, scroll);
    const float top = scroll.origin().y + px(3);
    ImRect row{scroll.view().Min.x + px(6), top, scroll.view().Max.x - px(6) - 2 * seekButtonWidth(), top + height};
    painter.paintTotal(row);
    for (size_t index = 0; index < kCounterNames.size(); ++index) {
      row.TranslateY(height);
      painter.paintCounter(static_cast<Counter>(index), row);
    }
  }

 private:
  CountersFeature& feature_;
};

}  // namespace

std::unique_ptr<View> viewOf(CountersFeature& feature) { return std::make_unique<CountersPanel>(feature); }

}  // namespace spillway::web
