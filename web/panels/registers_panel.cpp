#include "web/panels/registers_panel.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "web/panels/reading_view.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

constexpr size_t kRowsPerColumn = 8;

// In the order of stepper::kNamedFlags.
constexpr std::array<std::string_view, stepper::kNamedFlags.size()> kFlagMeanings = {
    "Carry: the result overflowed as an unsigned number",
    "Parity: the result's low byte has an even number of ones",
    "Adjust: there was a carry out of bit 3",
    "Zero: the result was zero",
    "Sign: the result's top bit is set",
    "Overflow: the result overflowed as a signed number"};

void paintFlag(const DebugSession& session, size_t index, bool hasChanged, const ImRect& box) {
  const auto& [flag, name] = stepper::kNamedFlags[index];
  const bool isDefined = (session.now().definedFlags() & flag) != 0;
  const std::string_view value = !isDefined ? "?" : (session.now().registers().flags & flag) != 0 ? "1" : "0";
  const float y = box.GetCenter().y;
  draw::fill(box, palette().panel, px(3));
  if (hasChanged) draw::markWritten(box);
  draw::text({fonts().smallCode, palette().muted}, {box.Min.x + px(6), y}, name);
  draw::textBefore({fonts().code, isDefined ? palette().text : palette().faint}, {box.Max.x - px(7), y}, value);
  landmarks::add(fmt::format("flag:{}={}", name, value), box);
  if (!ImGui::IsWindowHovered() || !box.Contains(ImGui::GetMousePos())) return;
  tooltip(kFlagMeanings[index], isDefined ? "" : "It is undefined here: a real CPU may leave either value in it.");
}

void drawHeader(Workspace& workspace, const Panel& panel, stepper::Flags changed) {
  const ImRect& header = panel.header();
  const float y = header.GetCenter().y;
  const std::string_view label = workspace.showsHexadecimal ? "Show own types" : "Show hex";
  ImGui::SetCursorScreenPos({header.Max.x + px(8) - buttonWidth(label), y - ImGui::GetFrameHeight() / 2});
  if (button("hex", label)) workspace.showsHexadecimal = !workspace.showsHexadecimal;
  itemTooltip("Show registers and the stack in their variables' types, or in hexadecimal", "Key: H");
  const float right = ImGui::GetItemRectMin().x - px(8);

  ImRect box{header.Min.x + px(8), y - px(10), header.Min.x + px(50), y + px(10)};
  for (size_t index = 0; index < stepper::kNamedFlags.size(); ++index) {
    paintFlag(*workspace.session(), index, (changed & stepper::kNamedFlags[index].flag) != 0, box);
    box.TranslateX(px(46));
  }
  if (workspace.session()->now().definedFlags() == stepper::kStatusFlags) return;
  draw::textWithin({fonts().small, palette().faint}, {box.Min.x + px(4), y}, right, "? is undefined");
}

// Returns whether it was clicked.
bool paintRegister(Workspace& workspace, const debug::RegisterState& state, bool hasChanged, const ImRect& box,
                   const ScrollArea& scroll) {
  const DebugSession& session = *workspace.session();
  const Reading reading = readRegister(session.debugger(), state, workspace.showsHexadecimal);
  const std::string_view name = nameOf(state.reg);
  draw::fill(box, reading.name.empty() ? palette().header : withAlpha(palette().blue, 0.14f), px(3));
  if (hasChanged) {
    draw::markWritten(box);
    landmarks::add(fmt::format("changed:{}", name), box);
  }
  const ImU32 ink = reading.name.empty() ? palette().faint : palette().blue;
  draw::text({fonts().code, ink}, {box.Min.x + px(6), box.GetCenter().y}, name);
  const float nameWidth = classOf(state.reg) == RegisterClass::Vector ? px(54) : px(40);
  drawReading(reading, {box.Min + ImVec2{nameWidth, 0}, box.Max - px(8, 0)}, palette().faint,
              fmt::format("register:{}", name));

  if (!scroll.isPointedAt(box)) return false;
  std::string detail;
  if (state.owner) {
    workspace.pointed = Subject{Subject::Is::Variable, state.owner->function, indexOf(state.owner->variable)};
    detail = fmt::format("It holds {} of {}, which is {}. ", reading.name,
                         workspace.document.listing()[state.owner->function].name, reading.value);
  }
  if (hasChanged) detail += fmt::format("It was {:#x}.", session.timeline().before()->registers()[state.reg]);
  return offerWriter(box, fmt::format("{} = {:#018x}", name, state.bits), detail);
}

// Few programs touch the upper eight vector registers, and their room is better spent on the others.
std::vector<debug::RegisterState> registersToShow(const debug::Debugger& debugger) {
  std::vector<debug::RegisterState> states = debugger.registers();
  const auto upper = states.end() - kRowsPerColumn;
  const auto isInUse = [](const debug::RegisterState& state) { return state.owner || state.bits != 0; };
  if (std::none_of(upper, states.end(), isInUse)) states.erase(upper, states.end());
  return states;
}

}  // namespace

void RegistersPanel::draw(Workspace& workspace, const Panel& panel) {
  if (!workspace.session()) return panel.explainEmptiness("Step through a call to see the registers and the flags.");
  const Dimmed dimmed(workspace.document.hasErrors());
  const stepper::Changes changes = workspace.session()->timeline().changes();
  drawHeader(workspace, panel, changes.flags);

  const std::vector<debug::RegisterState> states = registersToShow(workspace.session()->debugger());
  const ScrollArea scroll("registers", panel.body(), {0, height_});
  const float width = scroll.view().GetWidth() - px(4);
  const size_t columns = std::clamp<size_t>(static_cast<size_t>(width / px(230)), 1, states.size() / kRowsPerColumn);
  const size_t rows = (states.size() + columns - 1) / columns;
  const ImVec2 pitch{
      std::floor(width / static_cast<float>(columns)),
      std::clamp(std::floor((panel.body().GetHeight() - px(10)) / static_cast<float>(rows)), px(20), px(36))};
  height_ = pitch.y * static_cast<float>(rows) + px(8);

  std::optional<Reg> asked;
  for (size_t index = 0; index < states.size(); ++index) {
    const size_t column = index / rows;
    const ImVec2 at =
        scroll.origin() + px(6, 6) + pitch * ImVec2{static_cast<float>(column), static_cast<float>(index % rows)};
    const Reg reg = states[index].reg;
    if (paintRegister(workspace, states[index], changes.registers.contains(reg), {at, at + pitch - px(8, 2)}, scroll)) {
      asked = reg;
    }
  }
  if (asked) workspace.steer().seekLastWrite(*asked);
}

}  // namespace spillway::web
