#include "web/safepoint/safepoint_panel.h"

#include <algorithm>
#include <variant>

#include <fmt/format.h>

#include "core/inspect/run/safepoint_values.h"
#include "core/render/places.h"
#include "core/render/safepoints.h"
#include "core/render/state_tables.h"
#include "web/parts/colours.h"
#include "web/safepoint/safepoint_feature.h"
#include "web/ui/draw.h"
#include "web/ui/flow.h"
#include "web/ui/landmarks.h"
#include "web/ui/table.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

using ValueSource = inspect::SafepointValues::Source;
/// Where the values in the tables come from, if they have any.
using StateSource = std::optional<ValueSource>;

void paintChip(Flow& flow, std::string_view text, bool isReference) {
  const ImVec2 size{draw::widthOf(fonts().smallCode, text) + px(isReference ? 16 : 8), px(19)};
  const ImVec2 at = flow.place(size + px(0, 3), px(5));
  const ImRect box{at, at + size};
  draw::fill(box, palette().header, px(3));
  draw::textCentred({fonts().smallCode, isReference ? palette().text : palette().faint}, box.GetCenter(), text);
  if (!isReference) return;
  draw::markReference(box);
  landmarks::add(fmt::format("root:{}", text), box);
}

// Every general register is there, so that those that hold no reference can be seen too.
float paintReferenceMap(const inspect::SafepointReport& safepoint, ImVec2 at, float width) {
  Flow flow(at, width);
  const std::string_view title = safepoint.references.empty() ? "No references" : "References";
  draw::text({fonts().small, palette().muted},
             flow.place({draw::widthOf(fonts().small, title), px(22)}, px(12)) + px(0, 9), title);
  RegisterSet registers;
  for (const inspect::Location& reference : safepoint.references) {
    if (const auto* in = std::get_if<inspect::InRegister>(&reference)) registers.add(in->reg);
  }
  for (const Reg reg : RegisterSet::range(Reg::Rax, Reg::R15)) paintChip(flow, nameOf(reg), registers.contains(reg));
  for (const inspect::Location& reference : safepoint.references) {
    if (std::holds_alternative<inspect::InFrame>(reference)) paintChip(flow, render::textOf(reference), true);
  }
  return flow.bottom();
}

std::string_view explanationOf(const inspect::SafepointReport& safepoint, StateSource source) {
  if (source == ValueSource::Interpreter)
    return "Deoptimised: each register and slot has become a value of the interpreter's.";
  if (!safepoint.hasLocals)
    return "The interpreter never resumes here, so no locals are recorded. The collector needs only the references.";
  if (source == ValueSource::Machine)
    return "The run is at this safepoint. These are the values that the interpreter would be given.";
  return "Where the interpreter would find each value, the innermost frame first.";
}

Table tableOf(const render::StateTable& state, StateSource source) {
  const draw::Pen faint{fonts().small, palette().faint};
  const draw::Pen name{fonts().code, palette().text};
  const draw::Pen type{fonts().smallCode, colourOf(sir::Role::Type)};
  const draw::Pen place{fonts().code, palette().blue};
  const draw::Pen value{fonts().code, colourOf(sir::Role::Number)};
  std::vector<Table::Row> rows;
  for (const render::StateRow& row : state.rows) {
    if (source == ValueSource::Interpreter) {
      rows.push_back({{place, row.place}, {faint, "→"}, {faint, row.part}, {name, row.name}, {value, row.value}});
    } else {
      rows.push_back({{faint, row.part}, {name, row.name}, {type, row.type}, {place, row.place}, {value, row.value}});
    }
  }
  return {std::move(rows), px(330)};
}

void addLandmarks(const render::StateTable& state, const Table& table, StateSource source, ImVec2 topLeft) {
  for (size_t index = 0; index < state.rows.size(); ++index) {
    const render::StateRow& row = state.rows[index];
    const std::string name = fmt::format("{}:{}:{}", state.title, row.part, row.name);
    const ImRect box = table.boxOf(index, topLeft);
    landmarks::add(fmt::format("state:{}@{}", name, row.place), box);
    if (source)
      landmarks::add(fmt::format("{}:{}={}", source == ValueSource::Machine ? "held" : "became", name, row.value), box);
  }
}

void paintCard(Workspace& workspace, const render::StateTable& state, StateSource source, Flow& flow,
               const ScrollArea& scroll) {
  const Table table = tableOf(state, source);
  const std::string dead = state.dead.empty() ? "" : fmt::format("dead: {}", fmt::join(state.dead, ", "));
  const float headingWidth =
      draw::widthOf(fonts().code, state.title) + draw::widthOf(fonts().small, state.remark) + px(22);
  const ImVec2 size{std::max(table.size().x, headingWidth),
                    px(26) + table.size().y + (dead.empty() ? 0 : Table::rowHeight())};
  const ImVec2 at = flow.place(size + px(0, 6), px(8));
  const ImRect card{at, at + size};

  draw::fill(card, palette().header, px(4));
  const ImU32 ink = colourOf(state.line == 0 ? sir::Role::Type : sir::Role::Function);
  const float titleEnd = draw::text({fonts().code, ink}, at + px(6, 12), state.title);
  draw::text({fonts().small, palette().muted}, {titleEnd + px(8), at.y + px(12)}, state.remark);
  table.paint(at + px(0, 23));
  draw::textWithin({fonts().small, palette().faint}, {at.x + px(6), card.Max.y - px(12)}, card.Max.x - px(6), dead);
  landmarks::add("state:" + state.title, card);
  addLandmarks(state, table, source, at + px(0, 23));

  if (state.line == 0 || !scroll.isPointedAt(card)) return;
  draw::offerClick(card);
  workspace.attention().hover(
      Subject{Subject::Is::Line, workspace.attention().selectedInstruction().function, state.line});
  if (scroll.isClicked(card) && workspace.document().isListingCurrent()) workspace.attention().revealLine(state.line);
}

void offerSafepoints(Workspace& workspace, const Panel& panel, FunctionId id) {
  const inspect::FunctionReport& function = workspace.document().listing()[id];
  if (function.safepoints.empty()) {
    return panel.explainEmptiness(fmt::format(
        "{} has no safepoint: no call, allocation, guard or throw at which the runtime could look at its frame.",
        function.name));
  }
  panel.caption(function.name, counted(function.safepoints.size(), "safepoint"));
  const float pitch = px(22);
  const ScrollArea scroll("safepoints", panel.body(),
                          {0, px(12) + pitch * static_cast<float>(function.safepoints.size())});
  const RowRange rows = scroll.visibleRows(px(6), pitch, function.safepoints.size());
  for (size_t row = rows.first; row < rows.end; ++row) {
    const inspect::SafepointReport& safepoint = function.safepoints[row];
    const float top = scroll.origin().y + px(6) + pitch * static_cast<float>(row);
    const ImRect box{scroll.view().Min.x + px(6), top, scroll.view().Max.x - px(6), top + pitch};
    const ImVec2 at{box.Min.x, box.GetCenter().y};
    draw::icon(draw::Icon::Diamond, at + px(10, 0), palette().green);
    draw::text({fonts().text, palette().text}, at + px(24, 0),
               fmt::format("{} on line {}", render::wordFor(safepoint.kind),
                           function.instructions[safepoint.instruction].line));
    draw::textWithin({fonts().small, palette().muted}, at + px(190, 0), box.Max.x, render::referencesOf(safepoint));
    landmarks::add(fmt::format("offer:{}", row), box);
    if (scroll.isPointedAt(box)) draw::offerClick(box);
    if (scroll.isClicked(box)) workspace.select({Subject::Is::Instruction, id, safepoint.instruction});
  }
}

}  // namespace

void SafepointPanel::draw(Workspace& workspace, Panel& panel) {
  const Listing& listing = workspace.document().listing();
  if (listing.empty()) return panel.explainEmptiness("A safepoint's references and frames are shown here.");

  const Dimmed dimmed(workspace.document().hasErrors());
  InstructionRef shown = workspace.attention().explainedInstruction();
  if (!listing[shown].safepoint) shown = workspace.attention().selectedInstruction();
  if (!listing[shown].safepoint) return offerSafepoints(workspace, panel, shown.function);

  const inspect::SafepointReport& safepoint = listing[shown.function].safepoints[*listing[shown].safepoint];
  const DebugSession* session = workspace.run().paused();
  const auto values = session ? inspect::valuesAt(safepoint, shown.function, session->debugger()) : std::nullopt;
  const StateSource source = values ? StateSource(values->source) : std::nullopt;
  const std::vector<render::StateTable> tables =
      values ? render::tablesOf(safepoint, *values, session->state()) : render::tablesOf(safepoint);
  panel.remark(fmt::format("{} in {}, at {:#x}", render::wordFor(safepoint.kind), listing[shown.function].name,
                           safepoint.offset),
               palette().muted);

  const ScrollArea scroll("state", panel.body(), {0, height_});
  const float width = scroll.view().GetWidth() - px(24);
  ImVec2 at = scroll.origin() + px(12, 7);
  at.y = paintReferenceMap(safepoint, at, width) + px(2);
  const ImU32 ink = source == ValueSource::Interpreter ? palette().yellow : palette().muted;
  at.y = draw::paragraph({fonts().small, ink}, at, width, explanationOf(safepoint, source)) + px(6);
  Flow flow(at, width);
  for (const render::StateTable& table : tables) paintCard(workspace, table, source, flow, scroll);
  height_ = flow.bottom() - scroll.origin().y;
}

std::unique_ptr<View> viewOf(SafepointFeature&) { return std::make_unique<SafepointPanel>(); }

}  // namespace spillway::web
