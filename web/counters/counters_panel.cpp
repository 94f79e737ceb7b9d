#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "web/counters/counter_sites.h"
#include "web/counters/counters_feature.h"
#include "web/document/words.h"
#include "web/parts/paused_run.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

// The counters, and their group's total.
constexpr float kCounterRows = kCounterNames.size() + 1;

/// The rows close up a little where that saves scrolling.
float counterRowHeight(const ImRect& body) {
  return std::clamp(std::floor((body.GetHeight() - px(6)) / kCounterRows), px(15), px(18));
}

void paintBar(const ImRect& track, uint64_t count, uint64_t most, ImU32 colour) {
  draw::fill(track, palette().header, px(2));
  if (count == 0) return;
  const auto share = static_cast<float>(static_cast<double>(count) / static_cast<double>(most));
  draw::fill({track.Min, {track.Min.x + std::max(px(2), std::round(track.GetWidth() * share)), track.Max.y}}, colour,
             px(2));
}

void paintGroup(const CounterGroup& group, const Counters& counts, const ImRect& row, const ScrollArea& scroll) {
  const uint64_t total = group.totalOf(counts);
  const float y = row.GetCenter().y;
  draw::text({fonts().smallCode, palette().blue}, {row.Min.x + px(6), y}, group.name);
  draw::textBefore({fonts().smallCode, total == 0 ? palette().faint : palette().blue}, {row.Max.x - px(6), y},
                   withCommas(total));
  landmarks::add(fmt::format("counters:{}={}", group.name, total), row);
  if (scroll.isPointedAt(row)) tooltip("Each object that compiled code allocates raises just one of the four below.");
}

void offerSeek(Workspace& workspace, Counter counter, Direction direction, const ImRect& box,
               const ScrollArea& scroll) {
  const bool isForwards = direction == Direction::Forwards;
  draw::icon(isForwards ? draw::Icon::Forwards : draw::Icon::Backwards, box.GetCenter(), palette().muted);
  landmarks::add(fmt::format("{}:{}", isForwards ? "forwards" : "backwards", nameOf(counter)), box);
  if (!scroll.isPointedAt(box)) return;
  draw::offerClick(box);
  tooltip(fmt::format(fmt::runtime(isForwards ? "Run until {} has gone up" : "Go back to just before {} last went up"),
                      nameOf(counter)));
  if (!scroll.isClicked(box)) return;
  workspace.run().seekCount(counter, direction);
  if (counter == Counter::Collections && workspace.run().session()) workspace.panels().open("heap");
}

void offerSites(Workspace& workspace, Counter counter, const ImRect& box, const ScrollArea& scroll) {
  if (!scroll.isPointedAt(box)) return;
  const std::vector<InstructionRef> sites = sitesOf(counter, workspace.document().listing());
  const std::optional<InstructionRef> next = nextSite(sites, workspace.attention().selectedInstruction());
  if (!next) return tooltip(meaningOf(counter), "No instruction of this program raises it.");

  draw::offerClick(box);
  tooltip(meaningOf(counter),
          fmt::format("{} can raise it. Each click goes to the next.", counted(sites.size(), "instruction")));
  if (scroll.isClicked(box)) workspace.select({Subject::Is::Instruction, next->function, next->index});
}

class CountersPanel final : public PanelView {
 public:
  void draw(Workspace& workspace, Panel& panel) override;
};

}  // namespace

void CountersPanel::draw(Workspace& workspace, Panel& panel) {
  if (workspace.document().listing().empty()) return panel.explainEmptiness("What compiled code counts is shown here.");
  const DebugSession* session = workspace.run().session();
  if (session && !pausedRunFor(panel, workspace)) return;
  const Dimmed dimmed(workspace.document().hasErrors());
  const Counters counts = session ? session->now().vm().counters(session->now().memory()) : Counters{};
  const uint64_t most = *std::max_element(counts.begin(), counts.end());
  panel.remark(session ? "up to this step" : "step a call to count", palette().faint);

  const float height = counterRowHeight(panel.body());
  const ScrollArea scroll("counters", panel.body(), {0, px(6) + height * kCounterRows});
  ImRect row{scroll.view().Min.x + px(6), scroll.origin().y + px(3), scroll.view().Max.x - px(48),
             scroll.origin().y + px(3) + height};
  paintGroup(kAllocations, counts, row, scroll);
  row.TranslateY(height);
  for (size_t index = 0; index < counts.size(); ++index) {
    const auto counter = static_cast<Counter>(index);
    const bool isGrouped = kAllocations.contains(counter);
    const float y = row.GetCenter().y;
    const float barEnd = row.Max.x - std::max(px(24), draw::widthOf(fonts().smallCode, withCommas(most))) - px(12);
    draw::text({fonts().smallCode, palette().text}, {row.Min.x + px(isGrouped ? 14 : 6), y}, nameOf(counter));
    paintBar({row.Min.x + px(106), y - px(5), barEnd, y + px(5)}, counts[index], most,
             isGrouped ? palette().blue : palette().violet);
    draw::textBefore({fonts().smallCode, counts[index] == 0 ? palette().faint : palette().text}, {row.Max.x - px(6), y},
                     withCommas(counts[index]));
    landmarks::add(fmt::format("counter:{}", nameOf(counter)), row);
    landmarks::add(fmt::format("counter:{}={}", nameOf(counter), counts[index]), row);
    offerSites(workspace, counter, row, scroll);
    offerSeek(workspace, counter, Direction::Backwards, {row.GetTR(), row.Max + px(21, 0)}, scroll);
    offerSeek(workspace, counter, Direction::Forwards, {row.GetTR() + px(21, 0), row.Max + px(42, 0)}, scroll);
    row.TranslateY(height);
  }
}

std::unique_ptr<View> viewOf(CountersFeature&) { return std::make_unique<CountersPanel>(); }

}  // namespace spillway::web
