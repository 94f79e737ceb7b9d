#include "web/allocator/sweep_view.h"

#include <algorithm>
#include <optional>
#include <vector>

#include <fmt/format.h>

#include "web/allocator/register_hues_view.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/layout.h"
#include "web/ui/widgets.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

/// Where things are in the chart, from its top left corner.
struct SweepScale {
  float names = px(72);
  float ruler = px(18);
  float row = px(17);
  float instruction = 0;

  float xOf(regalloc::Position position) const {
    return names + instruction * static_cast<float>(position) / static_cast<float>(regalloc::earlyOf(1));
  }
  float topOf(size_t index) const { return ruler + row * static_cast<float>(index); }
};

class SweepPainter {
 public:
  SweepPainter(AllocatorFeature& feature, const ScrollArea& scroll, const SweepScale& scale)
      : feature_(feature),
        sweep_(feature.sweep()),
        run_(feature.walk().run()),
        scan_(feature.walk().scan()),
        scroll_(scroll),
        scale_(scale) {}

  void paint() const {
    const RowRange rows = scroll_.visibleRows(scale_.ruler, scale_.row, sweep_.rows.size());
    for (size_t row = rows.first; row < rows.end; ++row) paintRow(row);
    paintRuler();
    const float x = scroll_.origin().x + scale_.xOf(scan_.position());
    const ImRect line{x - px(1), scroll_.view().Min.y + scale_.ruler - px(3), x + px(1), scroll_.view().Max.y};
    if (x >= scroll_.view().Min.x + scale_.names) draw::fill(line, palette().text);
    landmarks::add(fmt::format("scan:at={}", regalloc::instructionAt(scan_.position())), line);
  }

 private:
  using Is = inspect::ScanReplay::Is;

  void paintRow(size_t row) const {
    const float top = scroll_.origin().y + scale_.topOf(row);
    const ImRect box{scroll_.view().Min.x, top, scroll_.view().Max.x, top + scale_.row};
    const bool isLit = row == sweep_.litRow && feature_.walk().lastScanStep() != nullptr;
    if (isLit) draw::light(box);
    for (const inspect::IntervalId id : sweep_.rows[row]) paintInterval(id, box);
    const ImRect title{box.Min, {box.Min.x + scale_.names - px(2), box.Max.y}};
    draw::fill(title, isLit ? palette().raised : palette().panel);
    draw::textWithin({fonts().smallCode, palette().text}, {title.Min.x + px(6), title.GetCenter().y}, title.Max.x,
                     run_.values[scan_.intervals()[sweep_.rows[row][0]].vreg].name);
  }

  ImU32 hueOf(Reg reg) const {
    const std::vector<Reg>& all = run_.record.registers;
    const auto isAlike = [&](Reg each) { return classOf(each) == classOf(reg); };
    return hueOfRegister(
        static_cast<size_t>(std::count_if(all.begin(), std::find(all.begin(), all.end(), reg), isAlike)));
  }

  void paintInterval(inspect::IntervalId id, const ImRect& row) const {
    constexpr std::string_view kStates[] = {"unhandled", "active", "inactive", "in the frame", "handled"};
    const inspect::ScanReplay::Interval& interval = scan_.intervals()[id];
    const Is state = scan_.stateOf(id);
    const std::string& name = run_.values[interval.vreg].name;
    const std::string_view place = !interval.isPlaced ? "" : interval.reg == Reg::None ? "frame" : nameOf(interval.reg);
    const ImU32 hue = !interval.isPlaced          ? palette().faint
                      : interval.reg == Reg::None ? palette().red
                                                  : hueOf(interval.reg);
    for (const regalloc::Range range : scan_.rangesOf(id)) {
      const float left = scroll_.origin().x + scale_.xOf(range.from);
      const ImRect bar{left, row.Min.y + px(2),
                       std::max(left + px(3), scroll_.origin().x + scale_.xOf(range.to) - px(1)), row.Max.y - px(1)};
      if (!bar.Overlaps(scroll_.view())) continue;
      if (interval.isPlaced) draw::fill(bar, withAlpha(hue, state == Is::Active ? 1 : 0.18f), px(3));
      if (state != Is::Handled) draw::outline(bar, hue, px(3));
      const float x = std::max(bar.Min.x, scroll_.view().Min.x + scale_.names) + px(3);
      if (x + draw::widthOf(fonts().smallCode, place) <= bar.Max.x)
        draw::text({fonts().smallCode, state == Is::Active ? palette().panel : palette().muted}, {x, bar.GetCenter().y},
                   place);
      landmarks::add(fmt::format("scan:{}={}", name, kStates[static_cast<size_t>(state)]), bar);
      if (!scroll_.isPointedAt(bar)) continue;
      tooltip(fmt::format("{}: {}", name, kStates[static_cast<size_t>(state)]),
              fmt::format("Instructions {} to {}{}{}", regalloc::instructionAt(range.from),
                          regalloc::instructionAt(range.to - 1), place.empty() ? "" : ": ", place));
    }
  }

  void paintRuler() const {
    const ImRect ruler{scroll_.view().Min, {scroll_.view().Max.x, scroll_.view().Min.y + scale_.ruler}};
    draw::fill(ruler, palette().panel);
    const auto first = static_cast<uint32_t>(std::max(0.0f, (ruler.Min.x - scroll_.origin().x) / scale_.instruction));
    const float widest = draw::widthOf(fonts().small, std::to_string(run_.instructions.size())) + px(4);
    const uint32_t stride = widest <= scale_.instruction ? 1 : 5;
    for (uint32_t index = first; index < run_.instructions.size(); ++index) {
      const float left = scroll_.origin().x + scale_.xOf(regalloc::earlyOf(index));
      if (left > ruler.Max.x) break;
      const ImRect cell{left, ruler.Min.y, left + scale_.instruction, ruler.Max.y};
      if (index % stride == 0)
        draw::textCentred({fonts().small, palette().faint}, cell.GetCenter(), std::to_string(index));
      if (!scroll_.isPointedAt(cell)) continue;
      tooltip(fmt::format("Instruction {}", index), run_.instructions[index].text);
      const Line line = run_.instructions[index].line;
      if (line.exists())
        feature_.workspace().attention().hover(Subject{Subject::Is::Line, feature_.functionId(), line.number()});
    }
  }

  AllocatorFeature& feature_;
  const Sweep& sweep_;
  const AllocatorRun& run_;
  const inspect::ScanReplay& scan_;
  const ScrollArea& scroll_;
  const SweepScale& scale_;
};

}  // namespace

void drawSweep(AllocatorFeature& feature, const ImRect& area, bool revealsStep) {
  const Sweep& sweep = feature.sweep();
  const auto count = static_cast<uint32_t>(feature.walk().run().instructions.size());
  SweepScale scale;
  scale.instruction = std::clamp((area.GetWidth() - scale.names - px(18)) / static_cast<float>(count), px(14), px(48));
  std::optional<ImRect> reveal;
  if (revealsStep) {
    const float x = scale.xOf(feature.walk().scan().position());
    reveal = ImRect{x - scale.names - px(20), scale.topOf(sweep.litRow) - scale.ruler - scale.row,
                    x + area.GetWidth() / 3, scale.topOf(sweep.litRow + 2)};
  }
  const ScrollArea scroll("sweep", area, {scale.xOf(regalloc::earlyOf(count)), scale.topOf(sweep.rows.size()) + px(4)},
                          reveal);
  SweepPainter(feature, scroll, scale).paint();
}

}  // namespace spillway::web
