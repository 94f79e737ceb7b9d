#include "web/intervals/chart_view.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/render/listing.h"
#include "core/render/places.h"
#include "core/render/spills.h"
#include "web/parts/assembly_view.h"
#include "web/parts/colours.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/lines.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

float chartRowHeight() { return px(18); }
float headerHeight() { return px(22); }
float pressureWidth() { return px(78); }
float cells(size_t count) { return draw::cellWidth(fonts().smallCode) * static_cast<float>(count); }

float widthOf(const Lane& lane) {
  constexpr size_t kLongestTitle = 9;
  const float title = std::min(draw::widthOf(fonts().smallCode, lane.title), cells(kLongestTitle));
  return std::max(title + px(8), cells(lane.longestPlace) + px(19));
}

using Tense = inspect::Holders::Tense;

std::string whereaboutsOf(const Lane& lane, const Lane::Bar& bar) {
  if (lane.variable == kNo<LocalId>) return "A temporary is in " + bar.place;
  if (bar.stay.holders.tense == Tense::Future) return fmt::format("What will be {} is in {}", lane.title, bar.place);
  if (bar.stay.holders.tense == Tense::Past) return fmt::format("An earlier {} is in {}", lane.title, bar.place);
  return fmt::format("{} is in {}", lane.title, bar.place);
}

void drawUse(ImVec2 centre, bool writes) {
  draw::dot(centre, px(4), palette().text);
  if (!writes) draw::dot(centre, px(4) * 0.62f, palette().panel);
}

class Chart {
 public:
  Chart(Workspace& workspace, const inspect::IntervalReport& intervals, const ScrollArea& scroll)
      : workspace_(workspace),
        intervals_(intervals),
        scroll_(scroll),
        id_(workspace.attention().function()),
        function_(workspace.document().listing()[id_]),
        rows_(scroll.visibleRows(chartRowTop(0), chartRowHeight(), function_.instructions.size())),
        header_(scroll.view().Min, {scroll.view().Max.x, scroll.view().Min.y + headerHeight()}),
        x_(scroll.origin().x) {}

  ChartResult draw(const std::vector<Lane>& lanes) {
    draw::fill(header_, palette().header);
    paintRows();
    for (const inspect::PressureReport& pressure : intervals_.pressure) paintPressure(pressure);
    float wanted = x_ - scroll_.origin().x;
    for (const Lane& lane : lanes) wanted += widthOf(lane);
    // With more lanes than fit, only those with something in view take room.
    const bool allFit = wanted <= scroll_.view().GetWidth();
    for (const Lane& lane : lanes) {
      if (allFit || !lane.barsWithin(top(), bottom()).empty()) paintLane(lane);
    }
    result_.width = x_ - scroll_.origin().x;
    return result_;
  }

 private:
  /// While it lives, nothing is drawn over the header.
  struct BelowHeader {
    explicit BelowHeader(const Chart& chart) {
      ImGui::PushClipRect(chart.header_.GetBL(), chart.scroll_.view().Max, true);
    }
    BelowHeader(const BelowHeader&) = delete;
    BelowHeader& operator=(const BelowHeader&) = delete;
    ~BelowHeader() { ImGui::PopClipRect(); }
  };

  Tick top() const { return topOf(static_cast<uint32_t>(rows_.first)); }
  Tick bottom() const { return topOf(static_cast<uint32_t>(rows_.end)); }
  float yOf(Tick tick) const {
    return std::floor(scroll_.origin().y + chartRowTop(0) + chartRowHeight() * static_cast<float>(tick) / 2);
  }
  ImRect belowHeader(const ImRect& box) const { return {ImMax(box.Min, {box.Min.x, header_.Max.y}), box.Max}; }
  bool isPointedAt(const ImRect& box) const {
    return box.Max.y > header_.Max.y && scroll_.isPointedAt(belowHeader(box));
  }
  bool isClicked(const ImRect& box) const { return box.Max.y > header_.Max.y && scroll_.isClicked(belowHeader(box)); }

  void paintRows() {
    constexpr size_t kLongestText = 34;
    size_t longest = 0;
    for (const inspect::InstructionReport& instruction : function_.instructions)
      longest = std::max(longest, instruction.text.size());
    const float stripe = x_ + px(10) + cells(std::to_string(function_.lastLine).size());
    const float right =
        stripe + px(16) + std::min(cells(std::min(longest, kLongestText)), scroll_.view().GetWidth() * 0.4f);
    draw::textWithin({fonts().smallCode, colourOf(sir::Role::Function)}, {x_ + px(8), header_.GetCenter().y}, right,
                     function_.name);
    const BelowHeader clip(*this);
    for (auto row = static_cast<uint32_t>(rows_.first); row < rows_.end; ++row) paintRow(row, stripe, right);
    x_ = right;
  }

  void paintRow(uint32_t row, float stripe, float right) const {
    const inspect::InstructionReport& instruction = function_.instructions[row];
    const ImRect box{scroll_.view().Min.x + px(2), yOf(topOf(row)), scroll_.view().Max.x - px(2), yOf(topOf(row + 1))};
    const float y = yOf(middleOf(row));
    const DebugSession* session = workspace_.run().session();
    const bool isLit = workspace_.attention().lit().hasInstruction(id_, row);
    if (session && session->here() == InstructionRef{id_, row}) {
      draw::spotlight(box, colourOf(*session));
    } else if (isLit) {
      draw::light(box);
    }
    if (!instruction.label.empty() || row == intervals_.inlineCount)
      draw::fill({box.Min, {box.Max.x, box.Min.y + px(1)}}, palette().border);
    draw::textBefore({fonts().smallCode, palette().faint}, {stripe - px(4), y}, std::to_string(instruction.line));
    draw::fill({stripe, box.Min.y + px(1), stripe + px(3), box.Max.y - px(1)}, lineColour(instruction.line));
    if (draw::widthOf(fonts().smallCode, instruction.text) <= right - stripe - px(16)) {
      drawAssembly(fonts().smallCode, {stripe + px(8), y}, instruction.text);
    } else {
      draw::textWithin({fonts().smallCode, palette().text}, {stripe + px(8), y}, right - px(6), instruction.text);
    }
    if (row >= intervals_.inlineCount) {
      const std::string remark =
          instruction.note.empty() ? "out of line" : "out of line: " + render::textOf(instruction.note);
      draw::text({fonts().small, palette().faint}, {right + px(4), y}, remark);
    }

    const ImRect text{box.Min, {right, box.Max.y}};
    const Subject subject{Subject::Is::Instruction, id_, row};
    landmarks::add(fmt::format("intervals:{}", row), text, isLit);
    if (isPointedAt(text)) workspace_.attention().hover(subject);
    if (isClicked(text)) workspace_.select(subject);
  }

  // A curve that grows to the right, with a dashed line where the registers run out.
  void paintPressure(const inspect::PressureReport& pressure) {
    const uint32_t peak = pressure.peak;
    const float left = x_ + px(22);
    const float unit = (pressureWidth() - px(32)) / static_cast<float>(std::max(peak, pressure.available));
    const auto xOf = [&](uint32_t count) { return left + std::round(unit * static_cast<float>(count)); };
    const std::string_view name = render::adjectiveFor(pressure.registerClass);
    const ImRect title{x_, header_.Min.y, x_ + pressureWidth(), header_.Max.y};
    draw::text({fonts().small, palette().muted}, {x_ + px(2), title.GetCenter().y},
               fmt::format("{} {}", pressure.available, name));
    landmarks::add(fmt::format("pressure:{}={}/{}", name, peak, pressure.available), title);
    if (scroll_.isPointedAt(title)) {
      tooltip(fmt::format("Pressure: at most {} live, for {} {} registers", peak, pressure.available, name),
              "How many values are live after each instruction. Beyond the dashed line, some must be in the frame.");
    }

    const BelowHeader clip(*this);
    for (auto row = static_cast<uint32_t>(rows_.first); row < std::min<size_t>(rows_.end, intervals_.inlineCount);
         ++row) {
      const uint32_t live = pressure.live[row];
      const ImU32 ink = live > pressure.available ? palette().red : palette().teal;
      const ImRect bar{left, yOf(topOf(row)), xOf(live), yOf(topOf(row + 1))};
      draw::fill(bar, withAlpha(ink, 0.25f));
      draw::line({xOf(row == 0 ? live : pressure.live[row - 1]), bar.Min.y}, bar.GetTR(), ink, px(1));
      draw::line(bar.GetTR(), bar.Max, ink, px(1));
      draw::textBefore({fonts().smallCode, live > pressure.available ? ink : palette().muted},
                       {left - px(4), yOf(middleOf(row))}, std::to_string(live));
    }
    const float limit = xOf(pressure.available);
    draw::dashes({limit, yOf(0), limit + px(1), yOf(topOf(intervals_.inlineCount))}, palette().muted);
    x_ = title.Max.x;
  }

  void paintLane(const Lane& lane) {
    const ImRect title{x_, header_.Min.y, x_ + widthOf(lane), header_.Max.y};
    x_ = title.Max.x;
    if (!title.Overlaps(scroll_.view())) return;
    const bool isNamed = lane.variable != kNo<LocalId>;
    draw::textWithin({fonts().smallCode, isNamed ? palette().text : palette().faint},
                     {title.Min.x + px(3), title.GetCenter().y}, title.Max.x - px(3), lane.title);
    landmarks::add("lane:" + lane.name, title);
    if (isNamed && scroll_.isPointedAt(title)) {
      workspace_.attention().hover(subjectOf(lane));
      if (draw::widthOf(fonts().smallCode, lane.title) > title.GetWidth() - px(6)) tooltip(lane.title);
    }
    if (isNamed && scroll_.isClicked(title)) workspace_.select(subjectOf(lane));

    const BelowHeader clip(*this);
    const inspect::StayReport* previous = nullptr;
    for (const Lane::Bar& bar : lane.barsWithin(top(), bottom())) {
      const bool followsOn = previous && previous->to == bar.stay.from && previous->location == bar.stay.location;
      if (!followsOn) paintLocation(lane, bar, title.Min.x + px(15));
      paintBar(lane, bar, {title.Min.x, yOf(bar.stay.from), title.Max.x, yOf(bar.stay.to)});
      previous = &bar.stay;
    }
    for (const inspect::UseReport& use : lane.usesWithin(top(), bottom()))
      drawUse({title.Min.x + px(7), yOf(use.at)}, use.writes);
  }

  Subject subjectOf(const Lane& lane) const { return {Subject::Is::Variable, id_, indexOf(lane.variable)}; }
  static ImU32 inkOf(const inspect::StayReport& stay) {
    return stay.isInRegister() ? palette().blue : colourOf(SlotRole::Spill);
  }

  // It stays in view while its bar does, and gives way to the next one.
  void paintLocation(const Lane& lane, const Lane::Bar& bar, float x) const {
    const inspect::StayReport& stay = bar.stay;
    float y = std::max(yOf(stay.from) + px(7), header_.Max.y + px(8));
    for (const Lane::Bar& later : lane.barsWithin(stay.to, std::max(stay.to, top()) + 3)) {
      if (later.stay.location != stay.location) y = std::min(y, yOf(later.stay.from) - px(5));
    }
    if (y >= std::max(yOf(stay.from), header_.Max.y + px(5)))
      draw::text({fonts().smallCode, inkOf(stay)}, {x, y}, bar.place);
  }

  void paintBar(const Lane& lane, const Lane::Bar& bar, const ImRect& box) {
    const inspect::StayReport& stay = bar.stay;
    const ImRect stroke{box.Min.x + px(7) - px(2), box.Min.y, box.Min.x + px(7) + px(2), box.Max.y};
    const ImU32 ink = withAlpha(inkOf(stay), stay.holders.tense == Tense::Present ? 1.0f : 0.4f);
    stay.isInRegister() ? draw::fill(stroke, ink) : draw::dashes(stroke, ink);
    if (bar.isSplit)
      draw::fill({box.Min.x + px(1), box.Min.y - px(1), box.Min.x + px(13), box.Min.y + px(1)}, palette().text);
    landmarks::add(
        fmt::format("{}:{}@{}", stay.holders.tense == Tense::Past ? "earlier" : "stay", lane.name, bar.place), box);
    if (!isPointedAt(box)) return;
    draw::offerClick(box);
    if (lane.variable != kNo<LocalId>) workspace_.attention().hover(subjectOf(lane));
    tooltip(whereaboutsOf(lane, bar), stay.spill ? render::textOf(intervals_.spills[*stay.spill].reason) : "");
    if (!isClicked(box)) return;
    result_.clickedSpill = stay.spill;
    if (!stay.spill) workspace_.select({Subject::Is::Instruction, id_, instructionOf(stay.from)});
  }

  Workspace& workspace_;
  const inspect::IntervalReport& intervals_;
  const ScrollArea& scroll_;
  FunctionId id_;
  const inspect::FunctionReport& function_;
  RowRange rows_;
  ImRect header_;  // it stays at the top
  float x_;        // where the next column goes
  ChartResult result_;
};

}  // namespace

float chartRowTop(size_t row) { return headerHeight() + px(5) + chartRowHeight() * static_cast<float>(row); }

ChartResult drawIntervalsChart(Workspace& workspace, const inspect::IntervalReport& intervals,
                               const std::vector<Lane>& lanes, const ScrollArea& scroll) {
  return Chart(workspace, intervals, scroll).draw(lanes);
}

}  // namespace spillway::web
