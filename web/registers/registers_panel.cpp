#include "web/registers/registers_panel.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "web/parts/paused_run.h"
#include "web/parts/reading_view.h"
#include "web/registers/lanes_view.h"
#include "web/registers/registers_feature.h"
#include "web/run/variable_words.h"
#include "web/ui/draw.h"
#include "web/ui/explorer.h"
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
  draw::fill(box, palette().header, px(3));
  if (hasChanged) draw::markWritten(box);
  draw::text({fonts().smallCode, palette().muted}, {box.Min.x + px(6), y}, name);
  draw::textBefore({fonts().code, isDefined ? palette().text : palette().faint}, {box.Max.x - px(7), y}, value);
  landmarks::add(fmt::format("flag:{}={}", name, value), box);
  if (!explorer::isPointedAt(box)) return;
  tooltip(kFlagMeanings[index], isDefined ? "" : "It is undefined here: a real CPU may leave either value in it.");
}

void drawFlags(const DebugSession& session, stepper::Flags changed, ImVec2 at) {
  ImRect box{at, at + px(42, 19)};
  for (size_t index = 0; index < stepper::kNamedFlags.size(); ++index) {
    paintFlag(session, index, (changed & stepper::kNamedFlags[index].flag) != 0, box);
    box.TranslateX(px(46));
  }
  const bool areDefined = session.now().definedFlags() == stepper::kStatusFlags;
  const std::string_view remark = session.now().vm().isInterpreting()
                                      ? "The interpreter is running. The registers wait for compiled code."
                                  : areDefined ? ""
                                               : "? is undefined";
  draw::text({fonts().small, palette().faint}, {box.Min.x + px(4), box.GetCenter().y}, remark);
}

// Draws the registers, and notes the one whose writer the user asks for.
class RegisterPainter {
 public:
  RegisterPainter(Workspace& workspace, RegisterSet changed, const ScrollArea& scroll)
      : workspace_(workspace),
        session_(*workspace.run().session()),
        changed_(changed),
        lit_(workspace.litVariable()),
        scroll_(scroll) {}

  std::optional<Reg> asked() const { return asked_; }

  /// Returns the y below it.
  float paintLanes(const inspect::RegisterState& state, const LaneReading& reading, ImVec2 at, float width) {
    const float labelWidth = px(172);
    const float lanesWidth = width - labelWidth - px(6);
    const ImRect box{at, at + ImVec2{width, heightOfLanes(reading.lanes, lanesWidth)}};
    const float y = at.y + px(10);
    const std::string name = reading.name();
    paintGround(state, reading.registerName, !name.empty(), box, y);
    const float right = at.x + labelWidth - px(6);
    const float nameEnd = draw::textWithin({fonts().code, palette().text}, {at.x + px(54), y}, right, name);
    draw::textWithin({fonts().small, palette().faint}, {nameEnd + (name.empty() ? 0 : px(6)), y}, right, reading.role);
    drawLanes(reading.lanes, classOf(state.reg) == RegisterClass::Mask,
              {at + ImVec2{labelWidth, 0}, box.Max - px(6, 0)},
              name.empty() ? std::vector{reading.registerName} : reading.names);
    if (scroll_.isPointedAt(box)) offer(state, box, fmt::format("{}, with number 0 first", reading.registerName));
    return box.Max.y + px(2);
  }

  /// In columns, which fill `area` if it has room for them. Returns the y below them.
  float paintGrid(const std::vector<inspect::RegisterState>& states, const ImRect& area) {
    const size_t mostColumns = (states.size() + kRowsPerColumn - 1) / kRowsPerColumn;
    const size_t columns = std::clamp<size_t>(static_cast<size_t>(area.GetWidth() / px(230)), 1, mostColumns);
    const size_t rows = std::max(kRowsPerColumn, (states.size() + columns - 1) / columns);
    const ImVec2 pitch{std::floor((area.GetWidth() + px(8)) / static_cast<float>(columns)),
                       std::clamp(std::floor(area.GetHeight() / static_cast<float>(rows)), px(20), px(30))};
    for (size_t index = 0; index < states.size(); ++index) {
      const size_t column = index / rows;
      const ImVec2 at = area.Min + pitch * ImVec2{static_cast<float>(column), static_cast<float>(index % rows)};
      paintScalar(states[index], {at, at + pitch - px(8, 2)});
    }
    return area.Min.y + pitch.y * static_cast<float>(rows);
  }

 private:
  void paintGround(const inspect::RegisterState& state, std::string_view name, bool isOwned, const ImRect& box,
                   float y) const {
    draw::fill(box, isOwned ? withAlpha(palette().blue, 0.14f) : palette().header, px(3));
    const bool isLit = lit_ && lit_->isAmong(state.owners);
    if (isLit) draw::markOwned(box);
    landmarks::add(fmt::format("register:{}", name), box, isLit);
    if (workspace_.attention().lit().referenceRegisters.contains(state.reg)) {
      draw::markReference(box);
      landmarks::add(fmt::format("reference:{}", name), box);
    }
    if (changed_.contains(state.reg)) {
      draw::markWritten(box);
      landmarks::add(fmt::format("changed:{}", name), box);
    }
    draw::text({fonts().code, isOwned ? palette().blue : palette().faint}, {box.Min.x + px(6), y}, name);
  }

  void paintScalar(const inspect::RegisterState& state, const ImRect& box) {
    const Reading reading = readRegister(session_.debugger(), state, workspace_.run().showsHexadecimal());
    const std::string_view name = nameOf(state.reg);
    paintGround(state, name, !reading.names.empty(), box, box.GetCenter().y);
    const float nameWidth = classOf(state.reg) == RegisterClass::Vector ? px(54) : px(40);
    drawReading(reading, {box.Min + ImVec2{nameWidth, 0}, box.Max - px(8, 0)}, palette().faint,
                fmt::format("register:{}", name));
    if (scroll_.isPointedAt(box)) offer(state, box, fmt::format("{} = {:#018x}", name, state.bits[0]));
  }

  void offer(const inspect::RegisterState& state, const ImRect& box, std::string_view heading) {
    std::string detail;
    if (!state.owners.empty()) {
      workspace_.attention().hover(subjectOf(session_.state(), state.owners.back()));
      detail = fmt::format("It holds {}, which is {}. ", wordsForOwners(session_.state(), state.owners),
                           readRegister(session_.debugger(), state, workspace_.run().showsHexadecimal()).value);
    }
    if (changed_.contains(state.reg) && !isVector(state.type))
      detail += fmt::format("It was {:#x}.", session_.timeline().before()->registers()[state.reg]);
    if (offerWriter(box, heading, detail)) asked_ = state.reg;
  }

  Workspace& workspace_;
  const DebugSession& session_;
  RegisterSet changed_;
  std::optional<RunVariable> lit_;
  const ScrollArea& scroll_;
  std::optional<Reg> asked_;
};

// Few programs touch the registers above xmm7, and their room is better spent on the others.
bool isWorthShowing(const inspect::RegisterState& state) {
  return state.reg <= Reg::Xmm7 || !state.owners.empty() || state.bits[0] != 0;
}

}  // namespace

void RegistersPanel::draw(Workspace& workspace, Panel& panel) {
  if (!pausedRunFor(panel, workspace, "Step through a call to see the registers and the flags.")) return;
  const DebugSession& session = *workspace.run().session();
  const Dimmed dimmed(workspace.document().hasErrors());
  const stepper::Changes changes = session.timeline().changes();
  panel.placeInHeader(hexButtonWidth(workspace) + px(4));
  drawHexButton(workspace, "hex");

  const ScrollArea scroll("registers", panel.body(), {0, height_});
  const float width = scroll.view().GetWidth() - px(12);
  drawFlags(session, changes.flags, scroll.origin() + px(6, 5));
  ImVec2 at = scroll.origin() + px(6, 28);
  RegisterPainter painter(workspace, changes.registers, scroll);
  std::vector<inspect::RegisterState> scalars;
  for (const inspect::RegisterState& state : inspect::registersIn(session.state())) {
    if (const std::optional<LaneReading> lanes =
            readLanes(session.debugger(), state, workspace.run().showsHexadecimal())) {
      at.y = painter.paintLanes(state, *lanes, at, width);
    } else if (isWorthShowing(state)) {
      scalars.push_back(state);
    }
  }
  const float bottom = scroll.origin().y + panel.body().GetHeight() - px(4);
  height_ = painter.paintGrid(scalars, {at, {at.x + width, bottom}}) + px(2) - scroll.origin().y;
  if (painter.asked()) workspace.run().steer().seekLastWrite(*painter.asked());
}

std::unique_ptr<View> viewOf(RegistersFeature&) { return std::make_unique<RegistersPanel>(); }

}  // namespace spillway::web
