#include "web/intervals/chart_view.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/render/listing.h"
#include "core/render/spills.h"
#include "web/intervals/chart_columns.h"
#include "web/intervals/interval_words.h"
#include "web/intervals/lane_view.h"
#include "web/parts/assembly_view.h"
#include "web/parts/code_marks.h"
#include "web/parts/colours.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/lines.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

float chartCells(size_t count) { return std::ceil(draw::widthOfCells(fonts().smallCode, count)); }
float pressureWidth() { return px(72); }

// A curve that grows to the right, with a dashed line where the registers run out.
void drawPressure(const inspect::PressureReport& pressure, uint32_t inlineCount, const ChartArea& area) {
  const std::string_view name = render::adjectiveFor(pressure.registerClass);
  const ImRect& title = area.title();
  draw::text({fonts().small, palette().muted}, {title.Min.x + px(2), title.GetCenter().y},
             fmt::format("{} {}", pressure.available, name));
  landmarks::add(fmt::format("pressure:{}={}/{}", name, pressure.peak, pressure.available), title);
  if (area.isPointedAt(title)) {
    tooltip(summaryOf(pressure),
            "How many values are live after each instruction. Beyond the dashed line, some must be in the frame.");
  }

  const ChartArea::Clip clip(area.belowTitles());
  const float left = area.left() + px(22);
  const float unit = (area.right() - px(8) - left) / static_cast<float>(std::max(pressure.peak, pressure.available));
  const auto xOf = [&](uint32_t count) { return left + std::round(unit * static_cast<float>(count)); };
  for (uint32_t row = instructionOf(area.top()); row < std::min(instructionOf(area.bottom()), inlineCount); ++row) {
    const uint32_t live = pressure.live[row];
    const bool isOver = live > pressure.available;
    const ImU32 ink = isOver ? palette().red : palette().teal;
    const ImRect bar{left, area.yOf(topOf(row)), xOf(live), area.yOf(topOf(row + 1))};
    draw::fill(bar, withAlpha(ink, 0.25f));
    draw::line({xOf(row == 0 ? live : pressure.live[row - 1]), bar.Min.y}, bar.GetTR(), ink, px(1));
    draw::line(bar.GetTR(), bar.Max, ink, px(1));
    draw::textBefore({fonts().smallCode, isOver ? ink : palette().muted}, {left - px(4), bar.GetCenter().y},
                     std::to_string(live));
  }
  const float limit = xOf(pressure.available);
  draw::dashes({limit, area.yOf(0), limit + px(1), area.yOf(topOf(inlineCount))}, palette().muted);
}

/// The instructions stay at the left, and the pressure and the lanes scroll sideways past them.
class Chart {
 public:
  Chart(IntervalsFeature& feature, ScrollArea& scroll)
      : feature_(feature),
        function_(feature.function()),
        report_(feature.report()),
        scroll_(scroll),
        rows_(chartGrid().visibleIn(scroll, function_.instructions.size())) {
    size_t longestText = 0;
    Line lastLine;
    for (const inspect::InstructionReport& instruction : function_.instructions) {
      longestText = std::max(longestText, instruction.text.size());
      lastLine = std::max(lastLine, instruction.line);
    }
    stripe_ = px(11) + chartCells(std::to_string(lastLine.number()).size());
    const float pressures = pressureWidth() * static_cast<float>(report_.pressure.size());
    const float room = scroll.view().GetWidth() - stripe_ - px(16) - pressures;
    const ChartArea whole = areaAt(0, 0);
    columns_ = ChartColumns::of(feature.lanes(), whole.top(), whole.bottom(), longestText, cellsIn(room, longestText));
    textEnd_ = stripe_ + px(16) + chartCells(columns_.textWidth);
    lanesLeft_ = textEnd_ + pressures;
  }

  void revealSpill(uint32_t spill) {
    const ChartArea whole = areaAt(0, 0);
    const auto isIts = [spill](const Lane::Bar& bar) { return bar.stay.spill == spill; };
    float left = lanesLeft_;
    for (const auto& [lane, width] : columns_.lanes) {
      const std::span<const Lane::Bar> bars = lane->barsWithin(whole.top(), whole.bottom());
      const float right = left + chartCells(width);
      if (std::any_of(bars.begin(), bars.end(), isIts)) return scroll_.revealColumns(left - textEnd_, right);
      left = right;
    }
  }

  float draw() const {
    const ImRect& view = scroll_.view();
    draw::fill({view.Min, {view.Max.x, view.Min.y + ChartArea::headerHeight()}}, palette().header);
    const ChartArea text(scroll_, rows_, view.Min.x, textEnd_);
    paintRows(text);

    const ChartArea::Clip clip({text.title().GetTR(), view.Max});
    float left = textEnd_;
    for (const inspect::PressureReport& pressure : report_.pressure) {
      drawPressure(pressure, report_.inlineCount, areaAt(left, pressureWidth()));
      left += pressureWidth();
    }
    for (const auto& [lane, width] : columns_.lanes) {
      const ChartArea area = areaAt(left, chartCells(width));
      if (area.title().Overlaps(view)) drawLane(feature_, *lane, area);
      left += chartCells(width);
    }
    return left;
  }

 private:
  // However little room there is, a short instruction is to be read.
  static size_t cellsIn(float room, size_t longestText) {
    constexpr size_t kFewest = 42;
    const auto cells = static_cast<size_t>(std::max(0.0f, room) / chartCells(1));
    return std::max(cells, std::min(kFewest, 2 * longestText));
  }

  ChartArea areaAt(float left, float width) const { return {scroll_, rows_, scroll_.origin().x + left, width}; }

  void paintRows(const ChartArea& area) const {
    const ImVec2 at{area.left() + px(8), area.title().GetCenter().y};
    draw::textWithin({fonts().smallCode, colourOf(front::Role::Function)}, at, area.right(), function_.name);
    const ChartArea::Clip clip(area.belowTitles());
    for (auto row = static_cast<uint32_t>(rows_.first); row < rows_.end; ++row)
      paintRow({feature_.functionId(), row}, area);
  }

  void paintRow(InstructionRef self, const ChartArea& area) const {
    Workspace& workspace = feature_.workspace();
    const inspect::InstructionReport& instruction = function_.instructions[self.index];
    const ImRect box = chartGrid().boxOf(self.index, scroll_);
    const bool isLit = workspace.attention().lit().hasInstruction(self.function, self.index);
    if (const DebugSession* run = runAt(workspace, self)) {
      draw::spotlight(box, colourOf(*run));
    } else if (isLit) {
      draw::light(box);
    }
    if (!instruction.label.empty() || self.index == report_.inlineCount)
      draw::fill({box.Min, {box.Max.x, box.Min.y + px(1)}}, palette().border);
    const float stripe = area.left() + stripe_;
    drawLineTag(instruction.line, box, stripe);
    drawAssemblyWithin(fonts().smallCode, {stripe + px(8), box.GetCenter().y}, area.right() - px(6), instruction.text);
    if (self.index >= report_.inlineCount) paintWhyOutOfLine(instruction.note, {{area.right(), box.Min.y}, box.Max});

    const ImRect text{box.Min, {area.right(), box.Max.y}};
    landmarks::add(fmt::format("intervals:{}", self.index), text, isLit);
    if (area.isPointedAt(text))
      standFor({Subject::Is::Instruction, self.function, self.index}, text, scroll_, workspace);
  }

  static void paintWhyOutOfLine(const inspect::Note& note, const ImRect& box) {
    const std::string remark = note.empty() ? "out of line" : "out of line: " + render::textOf(note);
    draw::textWithin({fonts().small, palette().faint}, {box.Min.x + px(4), box.GetCenter().y}, box.Max.x, remark);
  }

  IntervalsFeature& feature_;
  const inspect::FunctionReport& function_;
  const inspect::IntervalReport& report_;
  ScrollArea& scroll_;
  RowRange rows_;
  ChartColumns columns_;

  // From the left of the content.
  float stripe_;
  float textEnd_;
  float lanesLeft_;
};

}  // namespace

RowGrid chartGrid() { return {ChartArea::headerHeight() + px(5), px(18), px(2)}; }

float drawIntervalsChart(IntervalsFeature& feature, ScrollArea& scroll, bool revealsSpill) {
  Chart chart(feature, scroll);
  if (revealsSpill && feature.explainedSpill()) chart.revealSpill(*feature.explainedSpill());
  return chart.draw();
}

}  // namespace spillway::web
