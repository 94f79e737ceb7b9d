#include "web/stack/stack_panel.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/render/slots.h"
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

class SectionPainter {
 public:
  SectionPainter(Workspace& workspace, const StackRows& rows, size_t number)
      : workspace_(workspace),
        session_(*workspace.run().session()),
        state_(session_.state()),
        number_(number),
        depth_(rows.depthOf(number)),
        frame_(state_.frames()[depth_]),
        call_(state_.activationOf(depth_)),
        section_(session_.debugger(), depth_),
        isInnermost_(number + 1 == rows.sectionCount()),
        lit_(workspace.litVariable()) {}

  size_t number() const { return number_; }

  void paintHeading(const ImRect& box) const {
    const float y = box.GetCenter().y + px(1);
    const std::string& name = state_.functionOf(depth_).name;
    const float right = draw::textBefore({fonts().small, palette().faint}, {box.Max.x - px(6), y},
                                         fmt::format("call {}", withCommas(number_ + 1)));
    const float end =
        draw::textWithin({fonts().code, colourOf(sir::Role::Function)}, {box.Min.x + px(6), y}, right - px(8), name);
    draw::textWithin({fonts().small, frame_.isInterpreted() ? palette().pink : palette().muted}, {end + px(8), y},
                     right - px(8), placeText());
    landmarks::add(fmt::format("call:{}:{}", number_ + 1, name), box);
    if (frame_.isInterpreted()) landmarks::add(fmt::format("interpreted:{}:{}", number_ + 1, name), box);

    if (!isPointedAt(box)) return;
    workspace_.attention().hover(frame_.isInterpreted()
                                     ? Subject{Subject::Is::Line, frame_.function, frame_.line.line}
                                     : Subject{Subject::Is::Instruction, frame_.function, call_.code.instruction});
    if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
    frame_.isInterpreted() ? workspace_.selectLine(frame_.line.line)
                           : workspace_.select(*workspace_.attention().hovered());
  }

  // The interpreter's values are not on the machine's stack, so their part stands in place of an address.
  void paintValue(uint32_t index, const ImRect& box) const {
    const inspect::InterpretedValue& value = section_.values[index];
    const Reading reading = readValue(state_, depth_, value, workspace_.run().showsHexadecimal());
    const std::string part(render::nameOf(value.part));
    const ImRect cell = cellIn(box);
    draw::text({fonts().small, palette().pink}, {box.Min.x + px(6), box.GetCenter().y}, part);
    draw::outline(cell, withAlpha(palette().pink, 0.4f), px(3));
    if (lit_ == RunVariable{depth_, frame_.function, value.variable}) draw::markOwned(cell);
    drawReading(reading, {cell.Min + px(10, 0), cell.Max - px(8, 0)}, palette().faint, part);

    if (!isPointedAt(box)) return;
    if (value.variable != kNo<VariableId>) workspace_.attention().hover(subjectOf(state_, depth_, value.variable));
    tooltip(reading.value, "The interpreter keeps it, apart from the machine's stack.");
  }

  std::optional<Question> paintCell(const StackRows::Row& row, const ImRect& box) const {
    const inspect::SlotState& slot = section_.slotAt(row.slot);
    const guest::MemoryRange bytes = bytesOf(slot, row.cell);
    const Reading reading = readCell(state_, slot, row.cell, workspace_.run().showsHexadecimal());
    const std::string address = addressText(bytes.address);
    const ImRect cell = cellIn(box);
    {
      const Dimmed dimmed(!slot.isAllocated);
      paintGround(row, cell, bytes, address);
      drawReading(reading, {cell.Min + px(10, 0), cell.Max - px(8, 0)}, colourOf(slot.slot->role), "cell:" + address);
    }
    paintAddress(bytes.address, box, cell.Min.x - px(5));

    if (!isPointedAt(box)) return std::nullopt;
    if (!slot.owners.empty()) {
      workspace_.attention().hover(subjectOf(state_, slot.owners.back()));
    } else if (!frame_.isInterpreted()) {
      workspace_.attention().hover(Subject{Subject::Is::Slot, frame_.function, row.slot});
    }
    const std::string heading = fmt::format("{}, {} at {:#x}: {}", render::roleOf(*slot.slot),
                                            counted(bytes.size, "byte"), bytes.address, reading.value);
    if (!offerWriter(cell, heading, explain(slot, reading, row.cell))) return std::nullopt;
    return Question{bytes, reading.names.empty() ? "that slot" : reading.name()};
  }

 private:
  std::string placeText() const {
    if (frame_.isInterpreted()) return fmt::format("interpreted, line {}", frame_.line.line);
    const std::string inlined = call_.frames.count == 1 ? "" : ", in " + state_.functionOf(call_.frames.end() - 1).name;
    return fmt::format("{} at line {}{}", isInnermost_ ? "is" : "waits", frame_.line.line, inlined);
  }

  std::string explain(const inspect::SlotState& slot, const Reading& reading, uint32_t index) const {
    if (!slot.isAllocated) return "It is below rsp, so it is no part of the stack now.";
    std::string text;
    if (reading.isKnown && !slot.owners.empty())
      text += fmt::format("It holds {}.\n", wordsForOwners(state_, slot.owners));
    if (const inspect::Cell cell = inspect::cellOf(state_, slot, index); !reading.isKnown && cell.isWritten())
      text += fmt::format("Its bits, {:#x}, are left from earlier, and mean nothing now.\n", cell.bits);
    if (slot.isRoot) text += "It is a root: the collector keeps its object, and writes the new address here.\n";
    return text + render::reasonFor(*slot.slot, "\n");
  }

  // From rbp where the code does so, and otherwise from where rsp is now.
  std::string addressText(uint64_t address) const {
    const guest::Registers& registers = session_.now().registers();
    const bool isRbpSet = isInnermost_ && registers[Reg::Rbp] == call_.returnSlot - 8;
    const Reg base = isRbpSet ? Reg::Rbp : Reg::Rsp;
    return fmt::format("{}{:+}", nameOf(base), static_cast<int64_t>(address - registers[base]));
  }

  void paintGround(const StackRows::Row& row, const ImRect& cell, stepper::MemoryRange bytes,
                   const std::string& address) const {
    const inspect::SlotState& slot = section_.slotAt(row.slot);
    const ImU32 colour = colourOf(slot.slot->role);
    const Relatives& lit = workspace_.attention().lit();
    const bool isAtHand = isInnermost_ && !frame_.isInterpreted();
    // A variable lights the slots that have it now, and not all that it ever uses.
    const bool isLit = lit_ ? lit_->isAmong(slot.owners) : isAtHand && lit.hasSlot(frame_.function, row.slot);
    draw::fill(cell, withAlpha(colour, isLit ? 0.24f : 0.09f), px(3));
    draw::fill({cell.Min, {cell.Min.x + px(4), cell.Max.y}}, colour);
    if (isLit && lit_) draw::markOwned(cell);
    if (isLit) landmarks::add("lit:cell:" + address, cell);
    // A call that waits is at a safepoint of its own, whichever is selected.
    if (slot.isRoot || (isAtHand && lit.hasReference(frame_.function, row.slot))) {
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
  const inspect::RunState& state_;
  size_t number_;
  size_t depth_;
  const inspect::Frame& frame_;
  const inspect::Activation& call_;
  StackSection section_;
  bool isInnermost_;
  std::optional<RunVariable> lit_;
};

// The run may move only once the rows are drawn, so the question is returned and not yet asked.
std::optional<Question> paintRows(Workspace& workspace, const StackRows& rows, const ImRect& view, uint64_t first,
                                  uint64_t count) {
  std::optional<SectionPainter> painter;
  std::optional<Question> question;
  ImRect box{view.Min.x + px(6), view.Min.y + px(3), view.Max.x - px(6), view.Min.y + px(3) + stackRowHeight()};
  for (uint64_t index = first; index < std::min(first + count, rows.size()); ++index) {
    const StackRows::Row row = rows[index];
    if (!painter || painter->number() != row.section) painter.emplace(workspace, rows, row.section);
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
  const StackRows& rows = feature_.rows();
  const bool hasMoved = std::exchange(seenStep_, session.now().steps()) != session.now().steps();
  const bool hasGrown = std::exchange(seenRows_, rows.size()) != rows.size();
  if (!hasMoved && !hasGrown) return;

  const size_t innermost = rows.sectionCount() - 1;
  const uint64_t lowest = rows.size() - std::min(rowsInView, rows.size());
  if (rows.headingOf(innermost) >= lowest || hasGrown) scroller_.scrollTo(lowest);
  if (rows.headingOf(innermost) >= lowest || session.now().lastWrite().step != session.now().steps()) return;

  const std::optional<uint64_t> written = rows.rowHolding(session.now().lastWrite().range.address);
  if (written) scroller_.reveal(*written, rowsInView);
}

void StackPanel::followPointer(const Workspace& workspace, bool isPointerHere, uint64_t rowsInView) {
  const std::optional<RunVariable> lit = workspace.litVariable();
  // Rows must not slide away under the pointer.
  if (std::exchange(seenLit_, lit) == lit || isPointerHere || !lit) return;
  const DebugSession& session = *workspace.run().session();
  const VariableList::Entry* variable = session.variables().find(*lit);
  if (variable == nullptr) return;
  for (const inspect::Storage& place : variable->locations) {
    const auto row = place.is == inspect::Storage::Is::Stack ? feature_.rows().rowHolding(place.address) : std::nullopt;
    if (row) return scroller_.reveal(*row, rowsInView);
  }
}

void StackPanel::draw(Workspace& workspace, Panel& panel) {
  const DebugSession& session = *workspace.run().session();
  if (!pausedRunFor(panel, workspace)) return;
  const size_t calls = feature_.rows().sectionCount();
  if (calls == 0) {
    return panel.explainEmptiness(
        fmt::format("{} has ended, and its frames are gone. Step back to see them.", session.callText()));
  }
  panel.remark(fmt::format("{} {} deep", withCommas(calls), calls == 1 ? "call" : "calls"), palette().muted);

  const Dimmed dimmed(workspace.document().hasErrors());
  ImRect body = panel.body();
  paintLegend(body);
  const auto rowsInView = static_cast<uint64_t>(std::max(1.0f, (body.GetHeight() - px(4)) / stackRowHeight()));
  follow(session, rowsInView);
  followPointer(workspace, panel.area().Contains(ImGui::GetMousePos()), rowsInView);
  const ImRect view = scroller_.update("rows", "scrollbar", body, rowsInView, feature_.rows().size());
  if (std::optional<Question> question = paintRows(workspace, feature_.rows(), view, scroller_.first(), rowsInView)) {
    workspace.run().steer().seekLastWrite(question->bytes, std::move(question->name));
  }
}

std::unique_ptr<View> viewOf(StackFeature& feature) { return std::make_unique<StackPanel>(feature); }

}  // namespace spillway::web
