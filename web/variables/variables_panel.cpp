#include "web/variables/variables_panel.h"

#include <algorithm>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/render/values.h"
#include "web/document/words.h"
#include "web/parts/colours.h"
#include "web/parts/paused_run.h"
#include "web/parts/reading_view.h"
#include "web/run/variable_words.h"
#include "web/ui/draw.h"
#include "web/ui/explorer.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"
#include "web/variables/variables_feature.h"

namespace spillway::web {
namespace {

float variableRowHeight() { return px(21); }

class VariablePainter {
 public:
  explicit VariablePainter(Workspace& workspace)
      : workspace_(workspace),
        session_(*workspace.run().session()),
        state_(session_.state()),
        lit_(workspace.litVariable()) {}

  void paintHeading(size_t depth, const ImRect& box) const {
    const inspect::Frame& frame = state_.frames()[depth];
    const std::string& name = state_.functionOf(depth).name;
    const float y = box.GetCenter().y;
    draw::fill({box.Min + px(0, 1), box.Max - px(0, 1)}, palette().header, px(3));
    const float right = draw::textBefore({fonts().small, palette().faint}, {box.Max.x - px(6), y},
                                         fmt::format("depth {}", withCommas(depth + 1))) -
                        px(8);
    float x = draw::textWithin({fonts().code, colourOf(sir::Role::Function)}, {box.Min.x + px(6), y}, right, name);
    if (frame.is != inspect::Frame::Is::Compiled) {
      const ImU32 ink = frame.isInterpreted() ? palette().pink : palette().violet;
      x = draw::textWithin({fonts().small, ink}, {x + px(8), y}, right, render::nameOf(frame.is));
    }
    draw::textWithin({fonts().small, palette().muted}, {x + px(8), y}, right, placeOfFrame(depth));
    landmarks::add(fmt::format("frame:{}:{}", depth + 1, name), box);
    landmarks::add(fmt::format("frame:{}:{}={}@{}", depth + 1, name, render::nameOf(frame.is), frame.line.line), box);

    if (!explorer::isPointedAt(box)) return;
    workspace_.attention().hover(Subject{Subject::Is::Line, hostOf(depth), frame.line.line});
    if (const Help help = helpOnFrame(state_, depth); !help.text.empty()) tooltip(help.heading, help.text);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) workspace_.selectLine(frame.line.line);
  }

  void paintVariable(size_t depth, const VariableList::Entry& variable, const ImRect& box) const {
    const std::string key = fmt::format("{}:{}", depth + 1, variable.declared->name);
    const bool isLit = lit_ == RunVariable{depth, state_.frames()[depth].function, variable.variable};
    const ImRect ground{box.Min + px(0, 1), box.Max};
    if (isLit) draw::light(ground);
    if (variable.hasChanged) {
      draw::markWritten(ground);
      landmarks::add("changed:" + key, box);
    }
    landmarks::add("value:" + key, box, isLit);

    ImRect rest{box.Min + px(14, 0), box.Max - px(10, 0)};
    paintDeclaration(variable, rest);
    paintPlaces(variable, key, rest);
    paintValue(variable, key, rest);

    if (!explorer::isPointedAt(box)) return;
    workspace_.attention().hover(subjectOf(state_, depth, variable.variable));
    const Help help = helpOnVariable(session_, variable, workspace_.run().showsHexadecimal());
    tooltip(help.heading, help.text);
    if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
    workspace_.select(*workspace_.attention().hovered());
    // The source stays where the run is, and does not go to the variable's first instruction.
    workspace_.attention().takeLineToReveal();
  }

 private:
  /// The function whose code a frame runs.
  FunctionId hostOf(size_t depth) const {
    const inspect::Frame& frame = state_.frames()[depth];
    return frame.isInterpreted() ? frame.function : state_.activationOf(depth).code.function;
  }

  std::string placeOfFrame(size_t depth) const {
    const uint32_t line = state_.frames()[depth].line.line;
    if (depth + 1 < state_.frames().size()) return fmt::format("waits at line {}", line);
    if (session_.hasFailed()) return fmt::format("failed at line {}", line);
    const bool isAhead = state_.stop() && state_.stop()->isAhead();
    return fmt::format("is at line {}{}", line, isAhead ? ", ahead of its turn" : "");
  }

  // These take their room off `rest`. The values line up, but a long name may push its own along.
  void paintDeclaration(const inspect::VariableState& variable, ImRect& rest) const {
    const float y = rest.GetCenter().y;
    const float column = rest.Min.x + std::min(px(112), rest.GetWidth() * 0.3f);
    const ImU32 ink = variable.isHeld() ? palette().text : palette().faint;
    const float end =
        draw::textWithin({fonts().code, ink}, {rest.Min.x, y}, rest.GetCenter().x, variable.declared->name) + px(7);
    const std::string type = state_.program().typeNameOf(*variable.declared);
    if (end + draw::widthOf(fonts().small, type) < column - px(4))
      draw::text({fonts().small, palette().faint}, {end, y}, type);
    rest.Min.x = std::max(column, end);
  }

  void paintPlaces(const inspect::VariableState& variable, const std::string& key, ImRect& rest) const {
    const std::vector<std::string> places = render::locationTexts(state_, variable);
    const std::string text = fmt::format("{}", fmt::join(places, ", "));
    const float left = std::max(rest.GetCenter().x, rest.Max.x - draw::widthOf(fonts().smallCode, text));
    draw::textWithin({fonts().smallCode, palette().blue}, {left, rest.GetCenter().y}, rest.Max.x, text);
    landmarks::add(fmt::format("places:{}={}", key, fmt::join(places, ",")), rest);
    if (!places.empty()) rest.Max.x = left - px(10);
  }

  void paintValue(const inspect::VariableState& variable, const std::string& key, const ImRect& rest) const {
    const std::string value = render::textOf(state_, variable, workspace_.run().showsHexadecimal());
    const float y = rest.GetCenter().y;
    const bool isLong = draw::widthOf(fonts().code, value) > rest.GetWidth();
    const draw::Pen pen = variable.isHeld() ? draw::Pen{isLong ? fonts().smallCode : fonts().code, palette().text}
                                            : draw::Pen{fonts().small, inkFor(variable.presence)};
    const float end = draw::textWithin(pen, {rest.Min.x, y}, rest.Max.x, value);
    draw::textWithin({fonts().small, palette().muted}, {end + px(8), y}, rest.Max.x, contentsOf(session_, variable));
    landmarks::add(fmt::format("value:{}={}", key, value), rest);
  }

  static ImU32 inkFor(inspect::Presence presence) {
    return presence == inspect::Presence::Gone ? palette().violet : palette().faint;
  }

  Workspace& workspace_;
  const DebugSession& session_;
  const inspect::RunState& state_;
  std::optional<RunVariable> lit_;
};

// The list covers the Output tab, so it has the end of that at hand.
void paintLastPrinted(Workspace& workspace, const ImRect& box) {
  const std::string_view output = workspace.run().session()->now().output();
  landmarks::add(fmt::format("printed:{}", output.size()), box);
  if (output.empty()) return;
  constexpr size_t kLongestShown = 200;
  const std::string_view lines = output.substr(0, output.size() - (output.ends_with('\n') ? 1 : 0));
  const std::string line = printable(lines.substr(lines.rfind('\n') + 1, kLongestShown));
  const float end =
      draw::textWithin({fonts().small, palette().faint}, {box.Min.x + px(4), box.GetCenter().y}, box.Max.x, "printed");
  draw::textWithin({fonts().smallCode, palette().text}, {end + px(7), box.GetCenter().y}, box.Max.x, line);
  if (!explorer::isPointedAt(box)) return;
  draw::offerClick(box);
  tooltip("The last line that was printed", "Click to see all of the output.");
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) workspace.panels().open("output");
}

void drawVariablesFooter(Workspace& workspace, const ImRect& footer) {
  draw::fill(footer, palette().header, px(7), ImDrawFlags_RoundCornersBottom);
  const float top = footer.GetCenter().y - ImGui::GetFrameHeight() / 2;
  const float left = footer.Min.x + px(8);
  const float right = footer.Max.x - px(4) - hexButtonWidth(workspace);
  ImGui::SetCursorScreenPos({right, top});
  drawHexButton(workspace, "variables:hex");
  if (workspace.run().paused()) paintLastPrinted(workspace, {left, top, right - px(8), top + ImGui::GetFrameHeight()});
}

}  // namespace

// Shows the innermost frame, and in it the first variable that has changed.
void VariablesPanel::followRun(const DebugSession& session, uint64_t rowsInView) {
  const std::pair position(session.now().steps(), session.intendedStop());
  if (std::exchange(seenPosition_, position) == position) return;
  const size_t frames = session.state().frames().size();
  if (std::exchange(seenFrames_, frames) != frames) scroller_.scrollTo(0);
  const std::span<const VariableList::Entry> entries = session.variables().entriesAt(frames - 1);
  const auto changed = std::find_if(entries.begin(), entries.end(), [](const auto& each) { return each.hasChanged; });
  if (changed != entries.end()) scroller_.reveal(1 + static_cast<uint64_t>(changed - entries.begin()), rowsInView);
}

void VariablesPanel::followPointer(const Workspace& workspace, bool isPointerHere, uint64_t rowsInView) {
  const std::optional<RunVariable> lit = workspace.litVariable();
  // Rows must not slide away under the pointer.
  if (std::exchange(seenLit_, lit) == lit || isPointerHere || !lit) return;
  if (const std::optional<uint64_t> row = workspace.run().session()->variables().rowOf(*lit))
    scroller_.reveal(*row, rowsInView);
}

void VariablesPanel::drawList(Workspace& workspace, const Panel& panel, const ImRect& area) {
  const DebugSession& session = *workspace.run().session();
  if (session.state().frames().empty())
    return panel.explainEmptiness(
        fmt::format("{} {}. Step back to see its variables.", session.callText(), session.ending()));

  const Dimmed dimmed(workspace.document().hasErrors());
  const VariableList& list = session.variables();
  const auto rowsInView = static_cast<uint64_t>(std::max(1.0f, (area.GetHeight() - px(3)) / variableRowHeight()));
  followRun(session, rowsInView);
  followPointer(workspace, area.Contains(ImGui::GetMousePos()), rowsInView);
  const ImRect view = scroller_.update("variables", "variables:scrollbar", area, rowsInView, list.size());

  const VariablePainter painter(workspace);
  ImRect box{view.Min + px(6, 2), {view.Max.x - px(6), view.Min.y + px(2) + variableRowHeight()}};
  for (uint64_t index = scroller_.first(); index < std::min(scroller_.first() + rowsInView, list.size()); ++index) {
    const auto [depth, entry] = list[index];
    entry ? painter.paintVariable(depth, list.entriesAt(depth)[*entry], box) : painter.paintHeading(depth, box);
    box.TranslateY(variableRowHeight());
  }
  // Its heading may be far above.
  const VariableList::Row top = list[scroller_.first()];
  if (top.entry)
    panel.caption(session.state().functionOf(top.depth).name, fmt::format("depth {}", withCommas(top.depth + 1)));
}

void VariablesPanel::draw(Workspace& workspace, Panel& panel) {
  ImRect list = panel.body();
  ImRect footer = list;
  footer.Min.y = list.Max.y = std::max(list.Min.y, list.Max.y - px(32));
  if (pausedRunFor(panel, workspace, "Step through a call to see its variables, and where each one is."))
    drawList(workspace, panel, list);
  if (workspace.run().session()) drawVariablesFooter(workspace, footer);
}

std::unique_ptr<View> viewOf(VariablesFeature&) { return std::make_unique<VariablesPanel>(); }

}  // namespace spillway::web
