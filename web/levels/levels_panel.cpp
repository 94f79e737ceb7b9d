#include "web/levels/levels_panel.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/program/options.h"
#include "web/levels/levels_feature.h"
#include "web/parts/assembly_view.h"
#include "web/parts/colours.h"
#include "web/reference/help.h"
#include "web/ui/draw.h"
#include "web/ui/explorer.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

constexpr std::array<std::string_view, Levels::kNames.size()> kEncodings = {"SSE", "VEX", "EVEX"};

float levelRowHeight() { return px(18); }

/// Returns whether it was clicked.
bool paintHeading(size_t number, const Levels::Level& level, bool isChosen, const ImRect& box) {
  const float y = box.GetCenter().y;
  draw::fill(box, palette().header, px(3));
  if (isChosen) draw::icon(draw::Icon::Tick, {box.Min.x + px(12), y}, palette().blue);
  const float end = draw::text({fonts().code, palette().text}, {box.Min.x + px(24), y}, Levels::kNames[number]);
  const float left = draw::text({fonts().small, palette().muted}, {end + px(8), y}, kEncodings[number]) + px(10);
  if (level.function) {
    const std::string size = fmt::format("{}, {} B", counted(level.function->instructions.size(), "instruction"),
                                         level.function->code.size());
    draw::textWithin({fonts().small, palette().muted},
                     {std::max(left, box.Max.x - px(7) - draw::widthOf(fonts().small, size)), y}, box.Max.x - px(5),
                     size);
  }
  landmarks::add(fmt::format("level:{}", Levels::kNames[number]), box, isChosen);
  if (!explorer::isPointedAt(box)) return false;
  draw::offerClick(box);
  tooltip(fmt::format("Set cpu={}", Levels::kNames[number]));
  return ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

void paintInstruction(Workspace& workspace, const inspect::FunctionReport& function, size_t index, const ImRect& box,
                      const ScrollArea& scroll) {
  const inspect::InstructionReport& instruction = function.instructions[index];
  const float y = box.GetCenter().y;
  if (workspace.attention().lit().lines.contains(instruction.line)) draw::light(box);
  draw::textBefore({fonts().smallCode, palette().faint}, {box.Min.x + px(20), y}, std::to_string(instruction.line));
  draw::fill({box.Min + px(23, 1), {box.Min.x + px(26), box.Max.y - px(1)}}, lineColour(instruction.line));
  drawAssembly(fonts().smallCode, {box.Min.x + px(31), y}, instruction.text);
  if (!scroll.isPointedAt(box)) return;
  workspace.attention().hover(Subject{Subject::Is::Line, workspace.attention().function(), instruction.line});
  const std::span<const uint8_t> bytes = function.bytesOf(instruction);
  tooltip(instruction.text,
          fmt::format("{:02x}\n{}", fmt::join(bytes, " "), helpOnInstruction(bytes).value_or(Help()).text));
}

void paintCode(Workspace& workspace, std::string_view name, const Levels::Level& level, const ImRect& area) {
  if (!level.function) {
    draw::paragraph({fonts().small, palette().muted}, area.Min + px(6, 6), area.GetWidth() - px(12), level.refusal);
    return landmarks::add(fmt::format("level:{}:refused", name), area);
  }
  const std::vector<inspect::InstructionReport>& instructions = level.function->instructions;
  size_t longest = 0;
  for (const inspect::InstructionReport& instruction : instructions)
    longest = std::max(longest, instruction.text.size());
  const ImVec2 size{px(34) + draw::cellWidth(fonts().smallCode) * static_cast<float>(longest),
                    levelRowHeight() * static_cast<float>(instructions.size())};
  const ScrollArea scroll(std::string(name).c_str(), area, size);
  const RowRange rows = scroll.visibleRows(0, levelRowHeight(), instructions.size());
  for (size_t row = rows.first; row < rows.end; ++row) {
    const ImVec2 at = scroll.origin() + ImVec2{0, levelRowHeight() * static_cast<float>(row)};
    const ImRect box{at, {scroll.view().Max.x, at.y + levelRowHeight()}};
    paintInstruction(workspace, *level.function, row, box, scroll);
    landmarks::add(fmt::format("level:{}:{}", name, level.function->mnemonicOf(instructions[row])), box);
  }
}

}  // namespace

void LevelsPanel::draw(Workspace& workspace, Panel& panel) {
  const Document& document = workspace.document();
  if (document.hasErrors() || document.listing().empty())
    return panel.explainEmptiness(
        "A function's code for each x86-64 level is shown here, once the source has no errors.");

  const FunctionId function = workspace.attention().function();
  panel.caption(document.listing()[function].name, "");
  const auto& levels = levels_.of(document.compilation(), function, document.syntax());
  const float pitch = std::floor((panel.body().GetWidth() - px(6)) / static_cast<float>(levels.size()));
  std::optional<size_t> chosen;
  for (size_t number = 0; number < levels.size(); ++number) {
    const ImVec2 at = panel.body().Min + ImVec2{px(6) + pitch * static_cast<float>(number), px(5)};
    const ImRect heading{at, at + ImVec2{pitch - px(6), px(22)}};
    const bool isChosen = static_cast<size_t>(document.compilation()->options().cpu) == number;
    if (paintHeading(number, levels[number], isChosen, heading)) chosen = number;
    paintCode(workspace, Levels::kNames[number], levels[number],
              {heading.GetBL() + px(0, 3), {heading.Max.x, panel.body().Max.y - px(3)}});
  }
  if (chosen) workspace.setOption("cpu", Levels::kNames[*chosen]);
}

std::unique_ptr<View> viewOf(LevelsFeature&) { return std::make_unique<LevelsPanel>(); }

}  // namespace spillway::web
