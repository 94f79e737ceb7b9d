#include "web/stack/section_view.h"

#include <string>

#include <fmt/format.h>

#include "web/document/words.h"
#include "web/parts/colours.h"
#include "web/parts/reading_view.h"
#include "web/ui/draw.h"
#include "web/ui/explorer.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

// In a narrow panel, the addresses give up some of their room.
ImRect groundIn(const ImRect& row) { return {row.Min + px(row.GetWidth() < px(300) ? 62 : 78, 1), row.Max - px(0, 1)}; }
ImRect wordsIn(const ImRect& ground) { return {ground.Min + px(10, 0), ground.Max - px(8, 0)}; }

void paintRspTag(const ImRect& box, float right) {
  const float y = box.GetCenter().y;
  const ImRect tag{box.Min.x + px(2), box.Min.y + px(2), right - px(16), box.Max.y - px(2)};
  const ImVec2 tip[] = {tag.GetTR(), {right, y}, tag.Max};
  draw::fill(tag, palette().yellow, px(3), ImDrawFlags_RoundCornersLeft);
  draw::polygon(tip, palette().yellow);
  draw::text({fonts().code, palette().ground}, {box.Min.x + px(6), y}, "rsp");
  landmarks::add("rsp", tag);
}

void paintAddress(const StackCell& cell, const ImRect& box, float right) {
  if (cell.isAtRsp) return paintRspTag(box, right);
  draw::textWithin({fonts().smallCode, palette().faint}, {box.Min.x + px(6), box.GetCenter().y}, right, cell.address);
}

}  // namespace

SectionPainter::SectionPainter(Workspace& workspace, const StackRows& rows, size_t number)
    : workspace_(workspace), section_(workspace.run(), rows, number), lit_(workspace.litVariable()) {}

std::optional<WriterQuestion> SectionPainter::paint(const StackRows::Row& row, const ImRect& box) const {
  if (!row.isHeading && !row.value) return paintCell(section_.cellAt(row), box);
  row.value ? paintValue(section_.valueAt(*row.value), box) : paintHeading(box);
  return std::nullopt;
}

void SectionPainter::paintHeading(const ImRect& box) const {
  const float y = box.GetCenter().y + px(1);
  const std::string count = fmt::format("call {}", withCommas(number() + 1));
  const float right = draw::textBefore({fonts().small, palette().faint}, {box.Max.x - px(6), y}, count) - px(8);
  const float end =
      draw::textWithin({fonts().code, colourOf(front::Role::Function)}, {box.Min.x + px(6), y}, right, section_.name());
  draw::textWithin({fonts().small, section_.isInterpreted() ? palette().pink : palette().muted}, {end + px(8), y},
                   right, section_.place());
  landmarks::add(fmt::format("call:{}:{}", number() + 1, section_.name()), box);
  if (section_.isInterpreted()) landmarks::add(fmt::format("interpreted:{}:{}", number() + 1, section_.name()), box);

  if (!explorer::isPointedAt(box)) return;
  const Subject subject = section_.subject();
  workspace_.attention().hover(subject);
  if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
  section_.isInterpreted() ? workspace_.selectLine(subject.lineIn(workspace_.document().listing()))
                           : workspace_.select(subject);
}

void SectionPainter::paintValue(const StackValue& value, const ImRect& box) const {
  const ImRect ground = groundIn(box);
  draw::text({fonts().small, palette().pink}, {box.Min.x + px(6), box.GetCenter().y}, value.part);
  draw::outline(ground, withAlpha(palette().pink, 0.4f), px(3));
  if (lit_ && lit_ == value.variable) draw::markOwned(ground);
  drawReading(value.reading, wordsIn(ground), palette().faint, std::string(value.part));

  if (!explorer::isPointedAt(box)) return;
  if (value.variable) {
    const inspect::RunState& state = workspace_.run().paused()->state();
    workspace_.attention().hover(subjectOf(state, value.variable->depth, value.variable->variable));
  }
  tooltip(value.reading.value, "The interpreter keeps it, apart from the machine's stack.");
}

std::optional<WriterQuestion> SectionPainter::paintCell(const StackCell& cell, const ImRect& box) const {
  const ImRect ground = groundIn(box);
  {
    const Dimmed dimmed(!cell.slot->isAllocated);
    paintGround(cell, ground);
    drawReading(cell.reading, wordsIn(ground), colourOf(cell.slot->role()), "cell:" + cell.address);
  }
  paintAddress(cell, box, ground.Min.x - px(5));

  if (!explorer::isPointedAt(box)) return std::nullopt;
  workspace_.attention().hover(section_.subjectOf(cell));
  const Help help = section_.helpOn(cell);
  if (!offerWriter(ground, help.heading, help.text)) return std::nullopt;
  return WriterQuestion(cell);
}

void SectionPainter::paintGround(const StackCell& cell, const ImRect& ground) const {
  const ImU32 colour = colourOf(cell.slot->role());
  const Relatives& lit = workspace_.attention().lit();
  // A variable lights the slots that have it now, and not all that it ever uses.
  const bool isLit = lit_ ? lit_->isAmong(cell.slot->owners)
                          : section_.isAtHand() && lit.hasSlot(section_.function(), cell.slotNumber);
  draw::fill(ground, withAlpha(colour, isLit ? 0.24f : 0.09f), px(3));
  draw::fill({ground.Min, {ground.Min.x + px(4), ground.Max.y}}, colour);
  if (isLit && lit_) draw::markOwned(ground);
  if (isLit) landmarks::add("lit:cell:" + cell.address, ground);
  // A call that waits is at a safepoint of its own, whichever is selected.
  if (cell.slot->isRoot || (section_.isAtHand() && lit.hasReference(section_.function(), cell.slotNumber))) {
    draw::markReference(ground);
    landmarks::add("reference:" + cell.address, ground);
  }
  if (!cell.isLastWritten) return;
  draw::markWritten(ground);
  landmarks::add("written:" + cell.address, ground);
}

}  // namespace spillway::web
