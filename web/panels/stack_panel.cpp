#include "web/panels/stack_panel.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/render/slots.h"
#include "web/model/words.h"
#include "web/panels/colours.h"
#include "web/panels/paused_run.h"
#include "web/panels/reading_view.h"
#include "web/ui/draw.h"
#include "web/ui/explorer.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

float stackRowHeight() { return px(22); }

using explorer::isPointedAt;

ImRect cellIn(const ImRect& row) { return {row.Min + px(78, 1), row.Max - px(0, 1)}; }

/// Bytes whose writer the user has asked for.
struct Question {
  stepper::MemoryRange bytes;
  std::string name;
};

// Draws the rows of one active call.
class FramePainter {
 public:
  FramePainter(Workspace& workspace, size_t depth)
      : workspace_(workspace),
        session_(*workspace.session()),
        depth_(depth),
        frame_(session_.debugger().frameAt(depth)),
        isInnermost_(depth + 1 == session_.debugger().frameCount()) {}

  size_t depth() const { return depth_; }

  void paintHeading(const ImRect& box) const {
    const float y = box.GetCenter().y + px(1);
    const std::string& name = workspace_.document.listing()[frame_.place.function].name;
    const float right = draw::textBefore({fonts().small, palette().faint}, {box.Max.x - px(6), y},
                                         fmt::format("call {}", withCommas(depth_ + 1)));
    const float end =
        draw::textWithin({fonts().code, colourOf(sir::Role::Function)}, {box.Min.x + px(6), y}, right - px(8), name);
    const std::string_view doing = frame_.place.isInterpreted ? "interpreted," : isInnermost_ ? "is at" : "waits at";
    const std::string place = fmt::format("{} line {}", doing, frame_.place.line);
    draw::textWithin({fonts().small, frame_.place.isInterpreted ? palette().pink : palette().muted}, {end + px(8), y},
                     right - px(8), place);
    landmarks::add(fmt::format("call:{}:{}", depth_ + 1, name), box);

    if (frame_.place.isInterpreted) landmarks::add(fmt::format("interpreted:{}:{}", depth_ + 1, name), box);

    if (!isPointedAt(box)) return;
    const inspect::Place& at = frame_.place;
    workspace_.pointed = at.isInterpreted ? Subject{Subject::Is::Line, at.function, at.line}
                                          : Subject{Subject::Is::Instruction, at.function, at.index};
    if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
    at.isInterpreted ? workspace_.selectLine(at.line) : workspace_.select(*workspace_.pointed);
  }

  // The interpreter's values are not on the machine's stack, so their part stands in place of an address.
  void paintValue(uint32_t index, const ImRect& box) const {
    const inspect::InterpretedValue& value = frame_.values[index];
    const Reading reading = readValue(session_.debugger(), value, workspace_.showsHexadecimal);
    const ImRect cell = cellIn(box);
    draw::text({fonts().small, palette().pink}, {box.Min.x + px(6), box.GetCenter().y}, nameOf(value.part));
    draw::outline(cell, withAlpha(palette().pink, 0.4f), px(3));
    drawReading(reading, {cell.Min + px(10, 0), cell.Max - px(8, 0)}, palette().faint, std::string(nameOf(value.part)));

    if (!isPointedAt(box)) return;
    if (value.owner)
      workspace_.pointed = Subject{Subject::Is::Variable, value.owner->function, indexOf(value.owner->variable)};
    tooltip(reading.value, "The interpreter keeps it, apart from the machine's stack.");
  }

  std::optional<Question> paintCell(const StackRows::Row& row, const ImRect& box) const {
    const inspect::SlotState& state = slotAt(frame_, row.slot);
    const stepper::MemoryRange bytes = bytesOf(state, row.cell);
    const Reading reading = readCell(session_.debugger(), state, row.cell, workspace_.showsHexadecimal);
    const std::string address = addressText(bytes.address);
    const ImRect cell = cellIn(box);
    {
      const Dimmed dimmed(!state.isAllocated);
      paintGround(row, cell, bytes, address);
      drawReading(reading, {cell.Min + px(10, 0), cell.Max - px(8, 0)}, colourOf(state.slot->role), "cell:" + address);
    }
    paintAddress(bytes.address, box, cell.Min.x - px(5));

    if (!isPointedAt(box)) return std::nullopt;
    if (!frame_.place.isInterpreted) workspace_.pointed = Subject{Subject::Is::Slot, frame_.place.function, row.slot};
    const std::string heading = fmt::format("{}, {} at {:#x}: {}", render::roleOf(*state.slot),
                                            counted(bytes.size, "byte"), bytes.address, reading.value);
    const std::string why = state.isAllocated ? render::reasonFor(*state.slot, "\n") : std::string(kBelowRsp);
    if (!offerWriter(cell, heading, why)) return std::nullopt;
    return Question{bytes, reading.name.empty() ? "that slot" : reading.name};
  }

 private:
  static constexpr std::string_view kBelowRsp = "It is below rsp, so it is no part of the stack now.";

  // From rbp where the code does so, and otherwise from where rsp is now.
  std::string addressText(uint64_t address) const {
    const guest::Registers& registers = session_.now().registers();
    const bool isRbpSet = isInnermost_ && registers[Reg::Rbp] == session_.debugger().returnSlotOf(depth_) - 8;
    const Reg base = isRbpSet ? Reg::Rbp : Reg::Rsp;
    return fmt::format("{}{:+}", nameOf(base), static_cast<int64_t>(address - registers[base]));
  }

  void paintGround(const StackRows::Row& row, const ImRect& cell, stepper::MemoryRange bytes,
                   const std::string& address) const {
    const ImU32 colour = colourOf(slotAt(frame_, row.slot).slot->role);
    const Relatives& lit = workspace_.attention.lit();
    const bool isLit = isInnermost_ && !frame_.place.isInterpreted && lit.hasSlot(frame_.place.function, row.slot);
    draw::fill(cell, withAlpha(colour, isLit ? 0.24f : 0.09f), px(3));
    draw::fill({cell.Min, {cell.Min.x + px(4), cell.Max.y}}, colour);
    if (!frame_.place.isInterpreted && lit.hasReference(frame_.place.function, row.slot)) {
      draw::markReference(cell);
      landmarks::add("reference:" + address, cell);
    }
    if (!session_.now().lastWrite().range.overlaps(bytes) && !session_.now().hasJustWritten(bytes)) return;
    draw::markWritten(cell);
    landmarks::add("written:" + address, cell);
  }

  void paintAddress(uint64_t address, const ImRect& box, float right) const {
    const float y = box.GetCenter().y;
    if (address != session_.now().registers()[Reg::Rsp]) {
      draw::textWithin({fonts().smallCode, palette().faint}, {box.Min.x + px(6), y}, right, addressText(address));
      return;
    }
    const ImRect tag{box.Min.x + px(2), box.Min.y + px(2), right - px(16), box.Max.y - px(2)};
    const ImVec2 tip[] = {tag.GetTR(), {right, y}, tag.Max};
    draw::fill(tag, palette().yellow, px(3), ImDrawFlags_RoundCornersLeft);
    draw::polygon(tip, palette().yellow);
    draw::text({fonts().code, palette().ground}, {box.Min.x + px(6), y}, "rsp");
    landmarks::add("rsp", tag);
  }

  Workspace& workspace_;
  const DebugSession& session_;
  size_t depth_;
  inspect::FrameState frame_;
  bool isInnermost_;
};

// The run may move only once the rows are drawn, so the question is returned and not yet asked.
std::optional<Question> paintRows(Workspace& workspace, const ImRect& view, uint64_t first, uint64_t count) {
  const StackRows& rows = workspace.session()->stack();
  std::optional<FramePainter> painter;
  std::optional<Question> question;
  ImRect box{view.Min.x + px(6), view.Min.y + px(3), view.Max.x - px(6), view.Min.y + px(3) + stackRowHeight()};
  for (uint64_t index = first; index < std::min(first + count, rows.size()); ++index) {
    const StackRows::Row row = rows[index];
    if (!painter || painter->depth() != row.depth) painter.emplace(workspace, row.depth);
    if (row.isHeading) {
      painter->paintHeading(box);
    } else if (row.value) {
      painter->paintValue(*row.value, box);
    } else if (std::optional<Question> asked = painter->paintCell(row, box)) {
      question = std::move(asked);
    }
    box.TranslateY(stackRowHeight());
  }
  return question;
}

// Takes its room off the bottom of `body`.
void paintLegend(ImRect& body) {
  ImRect footer = body;
  footer.Min.y = body.Max.y = std::max(body.Min.y, body.Max.y - px(26));
  draw::fill(footer, palette().header, px(7), ImDrawFlags_RoundCornersBottom);
  const ImVec2 at{footer.Min.x + px(12), footer.GetCenter().y};
  draw::markWritten({at - px(0, 6), at + px(20, 6)});
  const float end = draw::text({fonts().small, palette().muted}, at + px(26, 0), "last write");
  draw::textWithin({fonts().small, palette().faint}, {end + px(16), at.y}, footer.Max.x - px(8),
                   "Click: who wrote this?");
}

}  // namespace

// Shows the innermost call down to its last row or, if it is too tall for that, its last write.
void StackPanel::follow(const DebugSession& session, uint64_t rowsInView) {
  const StackRows& rows = session.stack();
  const bool hasMoved = std::exchange(seenStep_, session.now().steps()) != session.now().steps();
  const bool hasGrown = std::exchange(seenRows_, rows.size()) != rows.size();
  if (!hasMoved && !hasGrown) return;

  const size_t innermost = session.debugger().frameCount() - 1;
  const uint64_t lowest = rows.size() - std::min(rowsInView, rows.size());
  if (rows.headingOf(innermost) >= lowest || hasGrown) scroller_.scrollTo(lowest);
  if (rows.headingOf(innermost) >= lowest || session.now().lastWrite().step != session.now().steps()) return;

  const std::optional<uint64_t> written =
      rows.rowHolding(session.now().lastWrite().range.address, session.debugger().frameAt(innermost));
  if (written && (*written < scroller_.first() || *written >= scroller_.first() + rowsInView)) {
    scroller_.scrollTo(*written - std::min(*written, rowsInView / 2));
  }
}

void StackPanel::draw(Workspace& workspace, const ImRect& area) {
  const DebugSession& session = *workspace.session();
  const Panel panel("frame", "Stack", area);
  if (!pausedRunFor(panel, workspace)) return;
  const size_t calls = session.debugger().frameCount();
  if (calls == 0) {
    return panel.explainEmptiness(
        fmt::format("{} has ended, and its frames are gone. Step back to see them.", session.callText()));
  }
  panel.remark(fmt::format("{} {} deep", withCommas(calls), calls == 1 ? "call" : "calls"), palette().muted);

  const Dimmed dimmed(workspace.document.hasErrors());
  ImRect body = panel.body();
  paintLegend(body);
  const auto rowsInView = static_cast<uint64_t>(std::max(1.0f, (body.GetHeight() - px(4)) / stackRowHeight()));
  follow(session, rowsInView);
  const ImRect view = scroller_.update(body, rowsInView, session.stack().size());
  if (std::optional<Question> question = paintRows(workspace, view, scroller_.first(), rowsInView)) {
    workspace.steer().seekLastWrite(question->bytes, std::move(question->name));
  }
}

}  // namespace spillway::web
