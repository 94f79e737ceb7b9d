#include "web/passes/steps_view.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/rows.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

RowGrid stepGrid() { return {px(4), px(19), px(4)}; }

/// A row has a name, and then two sizes.
struct StepColumns {
  explicit StepColumns(const ImRect& row) : width(std::min(px(110), std::floor((row.GetWidth() - px(132)) / 2))) {
    nodes = {row.Min.x + px(132), row.GetCenter().y};
    bytes = nodes + ImVec2{width, 0};
  }

  float width;
  ImVec2 nodes;
  ImVec2 bytes;
};

/// A number on a bar. Node sizes and bytes have one scale, since the one is an estimate of the other.
void paintSize(ImVec2 at, uint32_t size, float perUnit, ImU32 colour) {
  const float width = std::round(perUnit * static_cast<float>(size));
  draw::fill({at - px(0, 7), at + ImVec2{width, px(8)}}, withAlpha(colour, 0.3f), px(2));
  draw::text({fonts().smallCode, palette().text}, at + px(4, 0), std::to_string(size));
}

/// Returns whether it was clicked.
bool paintChoice(const std::string& name, bool isChosen, const ImRect& box, const ScrollArea& scroll) {
  if (isChosen) draw::light(box);
  if (scroll.isPointedAt(box)) draw::offerClick(box);
  landmarks::add(name, box, isChosen);
  return scroll.isClicked(box);
}

void paintName(const ImRect& row, std::string_view name, ImU32 ink) {
  draw::textWithin({fonts().small, ink}, {row.Min.x + px(8), row.GetCenter().y}, StepColumns(row).nodes.x - px(4),
                   name);
}

void paintHeadings(PassesFeature& feature, const ScrollArea& scroll) {
  const ImRect row = stepGrid().boxOf(0, scroll);
  const StepColumns columns(row);
  const ImRect button{row.Min, {columns.nodes.x - px(8), row.Max.y}};
  if (paintChoice("decisions", feature.showsDecisions(), button, scroll)) feature.showDecisions();
  paintName(row, counted(feature.function().remarks.size(), "decision") + " →", palette().blue);
  draw::textWithin({fonts().small, palette().faint}, columns.nodes, columns.bytes.x, "node size");
  draw::textWithin({fonts().small, palette().faint}, columns.bytes, row.Max.x, "real bytes");
}

void paintStep(PassesFeature& feature, size_t index, uint32_t largest, const ScrollArea& scroll) {
  const PassReport& step = feature.history().steps()[index];
  const ImRect row = stepGrid().boxOf(index + 1, scroll);
  const bool isChosen = !feature.showsDecisions() && index == feature.history().chosen();
  if (paintChoice("pass:" + step.name, isChosen, row, scroll)) feature.showStep(index);
  paintName(row, step.name, palette().text);
  const StepColumns columns(row);
  const float perUnit = std::max(0.0f, columns.width - px(6)) / static_cast<float>(largest);
  paintSize(columns.nodes, step.nodeSize, perUnit, palette().violet);
  if (step.codeSize) paintSize(columns.bytes, *step.codeSize, perUnit, palette().blue);
  landmarks::add(fmt::format("size:{}={}/{}", step.name, step.nodeSize, step.codeSize.value_or(0)), row);
}

// The passes that did nothing are a paragraph below the rows.
ImVec2 idleCornerOf(PassesFeature& feature) {
  return {px(12), stepGrid().topOf(feature.history().steps().size() + 1) + px(3)};
}
float idleWidthIn(float width) { return width - px(28); }

}  // namespace

void drawSteps(PassesFeature& feature, const ImRect& area) {
  const std::vector<PassReport>& steps = feature.history().steps();
  uint32_t largest = 1;
  for (const PassReport& step : steps) largest = std::max({largest, step.nodeSize, step.codeSize.value_or(0)});

  const ScrollArea scroll("passes", area, {0, heightOfSteps(feature, area.GetWidth())});
  paintHeadings(feature, scroll);
  for (size_t index = 0; index < steps.size(); ++index) paintStep(feature, index, largest, scroll);
  draw::paragraph({fonts().small, palette().faint}, scroll.origin() + idleCornerOf(feature),
                  idleWidthIn(area.GetWidth()), feature.idlePasses());
}

float heightOfSteps(PassesFeature& feature, float width) {
  return idleCornerOf(feature).y + draw::wrappedHeight(fonts().small, feature.idlePasses(), idleWidthIn(width)) + px(4);
}

}  // namespace spillway::web
