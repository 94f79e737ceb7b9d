#include "web/code/listing_view.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/render/safepoints.h"
#include "web/code/jump_arrows_view.h"
#include "web/code/listing_words.h"
#include "web/document/words.h"
#include "web/parts/assembly_view.h"
#include "web/parts/code_marks.h"
#include "web/parts/colours.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/tooltips.h"

namespace spillway::web {
namespace {

float byteGap() { return px(5); }
float widthOfBytes(size_t count) {
  return (draw::widthOfCells(fonts().smallCode, 2) + byteGap()) * static_cast<float>(count);
}
float widthOfNumber(size_t digits) { return draw::widthOfCells(fonts().smallCode, std::max<size_t>(2, digits)); }

/// What the longest of a function's rows have.
struct Extremes {
  explicit Extremes(const inspect::FunctionReport& function) : lastLine(function.lastLine) {
    for (const inspect::InstructionReport& instruction : function.instructions) {
      bytes = std::max<size_t>(bytes, instruction.length);
      text = std::max(text, instruction.text.size());
      if (!instruction.isData) textOfCode = std::max(textOfCode, instruction.text.size());
      lastLine = std::max(lastLine, instruction.line);
      if (!instruction.note.empty()) textWithNote = std::max(textWithNote, instruction.text.size());
    }
  }

  /// With room for a short note, such as "reload sum". A row of data only repeats its bytes, and may run on.
  float textWidth(ImFont* font) const {
    return std::max(draw::widthOfCells(font, textOfCode) + px(8),
                    textWithNote == 0 ? 0 : draw::widthOfCells(font, textWithNote) + px(92));
  }

  size_t bytes = 0;
  size_t text = 0;
  size_t textOfCode = 0;
  size_t textWithNote = 0;
  Line lastLine;
};

// From the left of a row. Each function has its own, so one long instruction costs little. Where room is short the
// bytes give way first, since the Encoding tab has them, and then the text gets smaller.
struct Columns {
  Columns(const inspect::FunctionReport& function, const JumpArrows& arrows, float panelWidth) {
    constexpr size_t kFewestBytes = 4;
    constexpr size_t kUsualBytes = 5;
    const Extremes longest(function);
    const size_t end = std::max(function.code.size(), function.dataOffset + function.data.size());
    stripe = px(23) + widthOfNumber(fmt::formatted_size("{}", longest.lastLine.number()));
    offsetEnd = stripe + px(10) + widthOfNumber(fmt::formatted_size("{:x}", end));
    bytes = offsetEnd + px(10) + widthOf(arrows);

    const float roomForBytes = panelWidth - bytes - px(8) - longest.textWidth(fonts().code);
    const auto fitting = static_cast<size_t>(std::max(0.0f, roomForBytes) / widthOfBytes(1));
    mostBytes = std::clamp(fitting, kFewestBytes, std::max(longest.bytes, kUsualBytes));
    font = fitting < kFewestBytes ? fonts().smallCode : fonts().code;
    text = bytes + widthOfBytes(mostBytes) + px(8);
    textEnd = text + draw::widthOfCells(font, longest.text) + px(8);
  }

  ImFont* font;  // of the text
  size_t mostBytes;
  float stripe;
  float offsetEnd;
  float bytes;
  float text;
  float textEnd;
};

// The line under a field's bytes shows where it ends without the help of its colour.
float drawField(ImVec2 at, std::span<const uint8_t> bytes, ImU32 ink) {
  const float end = at.x + widthOfBytes(bytes.size());
  draw::fill({at.x, at.y + px(7), end - byteGap(), at.y + px(7) + px(1)}, withAlpha(ink, 0.5f));
  for (const uint8_t byte : bytes)
    at.x = draw::text({fonts().smallCode, ink}, at, fmt::format("{:02x}", byte)) + byteGap();
  return end;
}

class RowPainter {
 public:
  RowPainter(CodeFeature& feature, const ScrollArea& scroll, FunctionId id, const Columns& columns, const ImRect& box)
      : feature_(feature),
        workspace_(feature.workspace()),
        scroll_(scroll),
        id_(id),
        function_(workspace_.document().listing()[id]),
        columns_(columns),
        box_(box) {}

  void paint(const ListingRows::Row& row, const ListingRows& rows) const {
    switch (row.is) {
      case ListingRows::Row::Is::Heading:
        return paintHeading();
      case ListingRows::Row::Is::Label:
        return paintLabel(function_.instructions[row.index].label);
      case ListingRows::Row::Is::Instruction:
        return paintInstruction({id_, row.index});
      case ListingRows::Row::Is::Safepoint:
        return paintSafepoint({id_, row.index});
      case ListingRows::Row::Is::Data:
        return paintData(rows.dataOf(row));
      case ListingRows::Row::Is::Blank:
        return;
    }
  }

 private:
  float middle() const { return box_.GetCenter().y; }
  ImVec2 at(float column) const { return {scroll_.origin().x + column, middle()}; }
  bool isSelected(InstructionRef instruction) const {
    return workspace_.attention().selectedInstruction() == instruction;
  }
  Subject subjectFor(uint32_t instruction) const { return {Subject::Is::Instruction, id_, instruction}; }

  void paintHeading() const {
    const std::string size = counted(function_.code.size(), "byte");
    const float right =
        draw::textBefore({fonts().small, palette().faint}, {box_.Max.x - px(10), middle()}, size) - px(8);
    const draw::Pen name{fonts().code, colourOf(front::Role::Function)};
    const float nameEnd = draw::textWithin(name, {box_.Min.x + px(10), middle()}, right, function_.name);
    draw::textWithin({fonts().small, palette().muted}, {nameEnd + px(12), middle()}, right,
                     captionOf(function_, workspace_.document()));
    landmarks::add("function:" + function_.name, box_);
    if (scroll_.isPointedAt(box_))
      workspace_.attention().hover(Subject{Subject::Is::Line, id_, function_.firstLine.number()});
  }

  void paintLabel(const std::string& label) const {
    const ImVec2 start = at(columns_.text - draw::widthOfCells(columns_.font, 2));
    draw::textWithin({columns_.font, colourOf(front::Role::Label)}, start, box_.Max.x, label + ":");
  }

  void paintInstruction(InstructionRef self) const {
    const inspect::InstructionReport& instruction = function_.instructions[self.index];
    const Relatives& lit = workspace_.attention().lit();
    const bool isLit = lit.hasInstruction(id_, self.index) || lit.wholeLine == instruction.line;
    const ImRect margin{box_.Min, {at(columns_.stripe).x, box_.Max.y}};
    paintGround(self, isLit);
    paintBreakpoint(self, margin);
    drawLineNumber(instruction.line, box_, margin.Max.x, isLit);
    paintStripeOrArrow(self);
    paintOffset(instruction.offset);
    paintBytes(instruction);
    paintText(self);
    landmarks::add(fmt::format("instruction:{}:{}", function_.name, self.index), box_, isLit);

    if (scroll_.isClicked(margin)) {
      workspace_.run().toggleBreakpoint(self);
    } else {
      standFor(subjectFor(self.index), box_, scroll_, workspace_);
    }
  }

  void paintGround(InstructionRef self, bool isLit) const {
    const DebugSession* run = runAt(workspace_, self);
    if (run) {
      draw::spotlight(box_, colourOf(*run));
      landmarks::add(fmt::format("here:{}:{}", function_.name, self.index), box_);
    } else if (isLit) {
      draw::light(box_);
    }
    if (isSelected(self)) draw::outline(box_, run ? colourOf(*run) : palette().blue, px(3));
  }

  // A disc is the instruction's own breakpoint, and a ring is where a line's breakpoint takes effect.
  void paintBreakpoint(InstructionRef self, const ImRect& margin) const {
    const Breakpoints& breakpoints = workspace_.run().breakpoints();
    const ImVec2 centre = at(px(10));
    if (breakpoints.isStartOfMarkedLine(self)) draw::icon(draw::Icon::Ring, centre, palette().red);
    if (breakpoints.isOn(self)) draw::icon(draw::Icon::Disc, centre, palette().red);
    if (scroll_.isPointedAt(margin)) {
      draw::icon(draw::Icon::Disc, centre, withAlpha(palette().red, 0.4f));
      ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    landmarks::add(fmt::format("margin:{}:{}", function_.name, self.index), margin, breakpoints.isOn(self));
  }

  // The arrow takes the stripe's place, which leaves the margin to a breakpoint.
  void paintStripeOrArrow(InstructionRef self) const {
    const DebugSession* run = runAt(workspace_, self);
    if (!run) return drawLineStripe(function_.instructions[self.index].line, box_, at(columns_.stripe).x);
    const ImVec2 centre = at(columns_.stripe + px(1));
    draw::icon(run->hasFailed() ? draw::Icon::Cross : draw::Icon::Arrow, centre, colourOf(*run));
    landmarks::add("arrow:code", {centre - px(4, 4), centre + px(6, 4)});
  }

  void paintOffset(size_t offset) const {
    draw::textBefore({fonts().smallCode, palette().faint}, at(columns_.offsetEnd), fmt::format("{:x}", offset));
  }

  void paintBytes(const inspect::InstructionReport& instruction) const {
    const std::span<const uint8_t> bytes = function_.bytesOf(instruction);
    ImVec2 next = at(columns_.bytes);
    const size_t shown = bytes.size() <= columns_.mostBytes ? bytes.size() : columns_.mostBytes - 1;
    if (instruction.isData) {
      next.x = drawField(next, bytes.first(shown), palette().muted);
    } else {
      for (const decode::Field& field : decode::fieldsOf(bytes)) {
        if (field.offset >= shown) break;
        const size_t size = std::min<size_t>(field.size, shown - field.offset);
        next.x = drawField(next, bytes.subspan(field.offset, size), colourOf(field.kind));
      }
    }
    if (shown == bytes.size()) return;
    draw::text({fonts().smallCode, palette().muted}, next, "…");
    tooltips::noteCutShort({at(columns_.bytes).x, box_.Min.y, at(columns_.text).x, box_.Max.y}, hexOf(bytes));
  }

  void paintText(InstructionRef self) const {
    const inspect::InstructionReport& instruction = function_.instructions[self.index];
    const Document& document = workspace_.document();
    const float end = drawAssembly(columns_.font, at(columns_.text), instruction.text);
    if (!instruction.isData) {
      offerAssemblyHelp(columns_.font, at(columns_.text), instruction.text, function_.bytesOf(instruction),
                        function_.isAssembly ? nullptr : &document.listed()->options());
    }
    paintRemark(remarkOn(self, document.listing()), end);
  }

  // In a column of their own where there is room, and else as far right as they can be.
  void paintRemark(std::string_view remark, float textEnd) const {
    const float right = box_.Max.x - px(6);
    const float wanted = std::min(at(columns_.textEnd).x + px(8), right - draw::widthOf(fonts().small, remark));
    draw::textWithin({fonts().small, palette().muted}, {std::max(wanted, textEnd + px(10)), middle()}, right, remark);
  }

  void paintSafepoint(InstructionRef call) const {
    const uint32_t number = *function_.instructions[call.index].safepoint;
    const inspect::SafepointReport& safepoint = function_.safepoints[number];
    if (isSelected(call)) draw::spotlight(box_, palette().green);
    draw::icon(draw::Icon::Diamond, at(columns_.bytes + px(4)), palette().green);
    const float end = draw::text({fonts().small, palette().green}, at(columns_.bytes + px(14)), titleOf(safepoint));
    draw::textWithin({fonts().small, palette().muted}, {end + px(10), middle()}, box_.Max.x - px(6),
                     render::referencesOf(safepoint));
    landmarks::add(fmt::format("safepoint:{}:{}", function_.name, number), box_, isSelected(call));

    if (!scroll_.isPointedAt(box_)) return;
    draw::offerClick(box_);
    workspace_.attention().hover(subjectFor(call.index));
    if (scroll_.isClicked(box_)) feature_.openSafepoint(call);
  }

  void paintData(const render::DataRow& row) const {
    const float entryEnd = row.table ? paintEntry(function_.contents.jumpTables[*row.table], row.entry) : 0;
    paintOffset(function_.dataOffset + row.bytes.first);
    const float bytesEnd = drawField(at(columns_.bytes), row.bytes.of(function_.data), palette().muted);
    paintRemark(remarkOn(row, function_), std::max(entryEnd, bytesEnd));
  }

  // An entry stands for the instruction that it leads to, and lights up with it.
  float paintEntry(const object::JumpTable& table, uint32_t entry) const {
    const uint32_t target = table.entries[entry].instruction;
    const bool isLit = workspace_.attention().lit().hasInstruction(id_, target);
    const std::string text = render::textOfEntry(table, entry, function_);
    if (isLit) draw::light(box_);
    landmarks::add(fmt::format("entry:{}:{}", function_.name, text), box_, isLit);
    standFor(subjectFor(target), box_, scroll_, workspace_);
    return draw::text({columns_.font, colourOf(front::Role::Label)}, at(columns_.text), text);
  }

  CodeFeature& feature_;
  Workspace& workspace_;
  const ScrollArea& scroll_;
  FunctionId id_;
  const inspect::FunctionReport& function_;
  const Columns& columns_;
  ImRect box_;
};

}  // namespace

RowGrid listingGrid() { return {px(6), px(20), px(2)}; }

float drawListingRows(CodeFeature& feature, const ListingRows& rows, RowRange range, const JumpArrows& arrows,
                      const ScrollArea& scroll) {
  const RowGrid grid = listingGrid();
  const FunctionId id = rows[range.first].function;
  const Columns columns(feature.workspace().document().listing()[id], arrows, scroll.view().GetWidth());
  for (size_t row = range.first; row < range.end; ++row)
    RowPainter(feature, scroll, id, columns, grid.boxOf(row, scroll)).paint(rows[row], rows);
  const ImVec2 corner = scroll.origin() + ImVec2{columns.bytes - px(4), grid.top};
  drawJumpArrows(arrows, id, feature.workspace(), {corner.x, corner.y, grid.height, rows, range});
  return columns.textEnd;
}

}  // namespace spillway::web
