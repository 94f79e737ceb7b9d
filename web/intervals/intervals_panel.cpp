#include "web/intervals/intervals_panel.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/render/places.h"
#include "core/render/spills.h"
#include "web/intervals/chart_view.h"
#include "web/intervals/intervals_feature.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/tooltips.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

constexpr std::string_view kLegend =
    "A solid bar is a register, and a dashed one the frame. A dot writes the value, a ring reads it, and a crossbar is "
    "a split.";

std::string describe(uint32_t index, const inspect::IntervalReport& intervals) {
  const inspect::SpillReport& spill = intervals.spills[index];
  return fmt::format("Spill {} of {}: {}, to {}. {}", index + 1, intervals.spills.size(), render::textOf(spill.holders),
                     render::textOf(spill.slot.address), render::textOf(spill.reason));
}

}  // namespace

void IntervalsPanel::follow(const Workspace& workspace) {
  const FunctionKey key{workspace.document().listed(), workspace.attention().function()};
  const inspect::FunctionReport& function = workspace.document().listing()[key.function];
  if (std::exchange(key_, key) != key) {
    intervals_ = inspect::reportOnIntervals(*key.compilation, key.function);
    lanes_ = lanesOf(intervals_);
    spill_ = 0;
    seenSelection_.reset();
    follower_.restart();
  }
  const InstructionRef selected = workspace.attention().selectedInstruction();
  if (std::exchange(seenSelection_, selected) != selected && selected.function == key.function)
    spill_ = spillConcerning(selected.index, function).value_or(spill_);
}

void IntervalsPanel::chooseSpill(Workspace& workspace, uint32_t spill) {
  spill_ = spill;
  workspace.select({Subject::Is::Instruction, key_.function, intervals_.spills[spill].reason.instruction});
  seenSelection_ = workspace.attention().selectedInstruction();
}

void IntervalsPanel::drawSpill(Workspace& workspace, ImRect& body) {
  const auto count = static_cast<uint32_t>(intervals_.spills.size());
  const std::string text = count == 0 ? fmt::format("Nothing is spilled. {}", kLegend) : describe(spill_, intervals_);
  const float left = count == 0 ? px(12) : px(70);
  const float width = body.GetWidth() - left - px(10);
  const float textHeight = draw::wrappedHeight(fonts().small, text, width);
  ImRect footer = body;
  footer.Min.y = body.Max.y = std::max(body.Min.y, body.Max.y - std::max(textHeight + px(8), px(count == 0 ? 24 : 38)));
  draw::fill(footer, palette().header, px(7), ImDrawFlags_RoundCornersBottom);
  draw::paragraph({fonts().small, count == 0 ? palette().muted : palette().text},
                  {footer.Min.x + left, footer.GetCenter().y - textHeight / 2}, width, text);
  landmarks::add(count == 0 ? "spill:none" : fmt::format("spill:{}", spill_), footer);
  tooltips::keepClear(footer);
  if (count == 0) return;

  ImGui::SetCursorScreenPos(ImFloor({footer.Min.x + px(6), footer.GetCenter().y - ImGui::GetFrameHeight() / 2}));
  if (iconButton("spill:previous", "", draw::Icon::Backwards)) chooseSpill(workspace, (spill_ + count - 1) % count);
  itemTooltip("The spill before", kLegend);
  ImGui::SameLine(0, px(4));
  if (iconButton("spill:next", "", draw::Icon::Forwards)) chooseSpill(workspace, (spill_ + 1) % count);
  itemTooltip("The next spill", kLegend);
}

void IntervalsPanel::draw(Workspace& workspace, Panel& panel) {
  const Listing& listing = workspace.document().listing();
  if (listing.empty()) return panel.explainEmptiness("Where each value lives, and for how long, is drawn here.");
  follow(workspace);
  const Dimmed dimmed(workspace.document().hasErrors());
  ImRect body = panel.body();
  drawSpill(workspace, body);

  std::optional<ImRect> reveal;
  if (const std::optional<uint32_t> row = follower_.instructionToReveal(workspace.attention(), body))
    reveal = ImRect{0, chartRowTop(*row) - chartRowTop(1), 0, chartRowTop(*row + 3)};
  const ScrollArea scroll("intervals", body, {width_, chartRowTop(listing[key_.function].instructions.size()) + px(4)},
                          reveal);
  const ChartResult result = drawIntervalsChart(workspace, intervals_, lanes_, scroll);
  width_ = result.width;
  if (result.clickedSpill) chooseSpill(workspace, *result.clickedSpill);
}

std::unique_ptr<View> viewOf(IntervalsFeature&) { return std::make_unique<IntervalsPanel>(); }

}  // namespace spillway::web
