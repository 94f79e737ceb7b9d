#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "web/document/words.h"
#include "web/levels/levels_feature.h"
#include "web/parts/assembly_view.h"
#include "web/parts/code_marks.h"
#include "web/parts/views.h"
#include "web/reference/help.h"
#include "web/ui/draw.h"
#include "web/ui/explorer.h"
#include "web/ui/landmarks.h"
#include "web/ui/rows.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

constexpr size_t kLevelCount = Levels::kNames.size();

float levelHeadingHeight() { return px(22); }
RowGrid levelGrid(float top) { return {top, px(18)}; }
float refusalWidth(float room) { return room - px(24); }

float heightOf(const Levels::Level& level, float width) {
  if (level.function) return levelGrid(0).topOf(level.function->instructions.size());
  return draw::wrappedHeight(fonts().small, level.refusal, refusalWidth(width)) + px(10);
}

float wantedWidthOf(const Levels::Level& level) {
  if (!level.function) return px(160);
  size_t longest = 0;
  for (const inspect::InstructionReport& instruction : level.function->instructions)
    longest = std::max(longest, instruction.text.size());
  return std::max(px(220), draw::widthOfCells(fonts().smallCode, longest) + px(52));
}

class LevelsPanel final : public PanelView {
 public:
  explicit LevelsPanel(LevelsFeature& feature) : feature_(feature) {}

  void draw(Workspace&, Panel& panel) override {
    if (const std::string why = feature_.whyEmpty(); !why.empty()) return panel.explainEmptiness(why);
    panel.caption(feature_.function().name, "");
    ImRect body = panel.body();
    body.Expand(-px(6, 4));
    body.GetWidth() >= px(540) ? drawSideBySide(body) : drawStacked(body);
    // That compiles anew, so it waits until nothing is being drawn from the old code.
    if (const std::optional<size_t> number = std::exchange(clicked_, std::nullopt)) feature_.choose(*number);
  }

 private:
  void drawSideBySide(const ImRect& body) {
    float wanted = 0;
    for (size_t number = 0; number < kLevelCount; ++number) wanted += wantedWidthOf(feature_.level(number));
    ImVec2 corner = body.Min;
    for (size_t number = 0; number < kLevelCount; ++number) {
      const float pitch = std::floor((body.GetWidth() + px(6)) * wantedWidthOf(feature_.level(number)) / wanted);
      const ImRect heading{corner, corner + ImVec2{pitch - px(6), levelHeadingHeight()}};
      corner.x += pitch;
      drawHeading(number, heading);
      const ImRect area{heading.GetBL() + px(0, 3), {heading.Max.x, body.Max.y}};
      const std::string name(Levels::kNames[number]);
      const ScrollArea scroll(name.c_str(), area, {0, heightOf(feature_.level(number), area.GetWidth())});
      drawCode(number, 0, area.GetWidth(), scroll);
    }
  }

  void drawStacked(const ImRect& body) {
    const ScrollArea scroll("levels", body, {0, stackHeight_});
    float top = 0;
    for (size_t number = 0; number < kLevelCount; ++number) {
      drawHeading(number, RowGrid{top, levelHeadingHeight()}.boxOf(0, scroll));
      top += levelHeadingHeight() + px(3);
      drawCode(number, top, body.GetWidth(), scroll);
      top += heightOf(feature_.level(number), body.GetWidth()) + px(6);
    }
    stackHeight_ = top;
  }

  void drawHeading(size_t number, const ImRect& box) {
    const Command command = feature_.commandToChoose(number);
    const float y = box.GetCenter().y;
    draw::fill(box, palette().header, px(3));
    if (feature_.isChosen(number)) draw::icon(draw::Icon::Tick, {box.Min.x + px(12), y}, palette().blue);
    const draw::Pen name{fonts().code, command.isEnabled ? palette().text : palette().faint};
    const draw::Pen detail{fonts().small, palette().muted};
    const float nameEnd = draw::text(name, {box.Min.x + px(24), y}, Levels::kNames[number]);
    const float left = draw::text(detail, {nameEnd + px(8), y}, Levels::kEncodings[number]) + px(10);
    const std::string size = feature_.level(number).size();
    const float right = box.Max.x - px(6);
    draw::textWithin(detail, {std::max(left, right - draw::widthOf(detail.font, size)), y}, right, size);
    landmarks::add(command.id, box, feature_.isChosen(number));

    if (!command.isEnabled || !explorer::isPointedAt(box)) return;
    draw::offerClick(box);
    tooltip(command.label);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) clicked_ = number;
  }

  void drawCode(size_t number, float top, float width, const ScrollArea& scroll) {
    const Dimmed dimmed(feature_.isStale());
    const Levels::Level& level = feature_.level(number);
    const std::string_view name = Levels::kNames[number];
    if (!level.function) {
      const ImVec2 corner = scroll.origin() + ImVec2{px(6), top + px(4)};
      const float bottom =
          draw::paragraph({fonts().small, palette().muted}, corner, refusalWidth(width), level.refusal);
      return landmarks::add(fmt::format("level:{}:refused", name), {corner, {scroll.view().Max.x, bottom}});
    }
    const RowGrid grid = levelGrid(top);
    const RowRange rows = grid.visibleIn(scroll, level.function->instructions.size());
    for (size_t row = rows.first; row < rows.end; ++row) {
      const inspect::InstructionReport& instruction = level.function->instructions[row];
      const ImRect box = grid.boxOf(row, scroll);
      drawInstruction(instruction, level.function->bytesOf(instruction), box, scroll);
      landmarks::add(fmt::format("level:{}:{}", name, level.function->mnemonicOf(instruction)), box);
    }
  }

  void drawInstruction(const inspect::InstructionReport& instruction, std::span<const uint8_t> bytes, const ImRect& box,
                       const ScrollArea& scroll) {
    Attention& attention = feature_.workspace().attention();
    if (attention.lit().lines.contains(instruction.line)) draw::light(box);
    const size_t digits = std::to_string(std::max(instruction.line, feature_.function().lastLine).number()).size();
    const float stripe = box.Min.x + px(8) + draw::widthOfCells(fonts().smallCode, digits);
    drawLineTag(instruction.line, box, stripe);
    drawAssemblyWithin(fonts().smallCode, {stripe + px(8), box.GetCenter().y}, box.Max.x, instruction.text);
    if (!scroll.isPointedAt(box)) return;
    attention.hover(Subject{Subject::Is::Line, feature_.functionId(), instruction.line.number()});
    tooltip(instruction.text, hexOf(bytes) + "\n" + helpOnInstruction(bytes).value_or(Help()).text);
  }

  LevelsFeature& feature_;
  std::optional<size_t> clicked_;
  float stackHeight_ = 0;  // as it was last drawn
};

}  // namespace

std::unique_ptr<View> viewOf(LevelsFeature& feature) { return std::make_unique<LevelsPanel>(feature); }

}  // namespace spillway::web
