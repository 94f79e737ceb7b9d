#include "web/code/code_panel.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/render/listing.h"
#include "core/render/places.h"
#include "core/render/safepoints.h"
#include "web/code/code_feature.h"
#include "web/code/jump_arrows_view.h"
#include "web/parts/assembly_view.h"
#include "web/parts/colours.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"
#include "web/workspace/roles.h"

namespace spillway::web {
namespace {

float codeRowHeight() { return px(20); }
float codeRowTop(size_t row) { return px(6) + codeRowHeight() * static_cast<float>(row); }

float cells(ImFont* font, size_t count) { return draw::cellWidth(font) * static_cast<float>(count); }

float byteGap() { return px(5); }
float widthOfBytes(size_t count) { return (cells(fonts().smallCode, 2) + byteGap()) * static_cast<float>(count); }

// Where the columns are, from the left of a row. Each function has its own, so one long instruction costs little.
struct Columns {
  Columns(const inspect::FunctionReport& function, const JumpArrows& arrows, float panelWidth) {
    constexpr size_t kUsualLength = 5;
    mostBytes = kUsualLength;
    size_t mostCharacters = 0;
    uint32_t lastLine = function.lastLine;
    for (const inspect::InstructionReport& instruction : function.instructions) {
      mostBytes = std::max<size_t>(mostBytes, instruction.length);
      mostCharacters = std::max(mostCharacters, instruction.text.size());
      lastLine = std::max(lastLine, instruction.line);
    }
    // On a phone the text matters more, and the Encoding tab has the rest of the bytes.
    if (panelWidth < px(420)) mostBytes = kUsualLength - 1;
    const size_t end = std::max(function.code.size(), function.dataOffset + function.data.size());
    stripe = px(23) + cells(fonts().smallCode, std::max<size_t>(2, fmt::formatted_size("{}", lastLine)));
    offsetEnd = stripe + px(10) + cells(fonts().smallCode, std::max<size_t>(2, fmt::formatted_size("{:x}", end)));
    bytes = offsetEnd + px(10) + widthOf(arrows);
    text = bytes + widthOfBytes(mostBytes) + px(8);
    textEnd = text + cells(fonts().code, mostCharacters) + px(8);
  }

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

std::string conventionOf(const inspect::FunctionReport& function) {
  std::string text;
  for (const inspect::ParameterReport& parameter : function.signature.parameters) {
    text += fmt::format("{}{} in {}", text.empty() ? "" : ", ", parameter.name, render::textOf(parameter.passage));
  }
  if (const std::optional<inspect::Passage>& result = function.signature.result)
    text += fmt::format("{}result in {}", text.empty() ? "" : "; ", render::textOf(*result));
  return text;
}

std::string remarkOn(const inspect::InstructionReport& instruction, FunctionId id, const Listing& listing) {
  if (!instruction.note.empty()) return render::textOf(instruction.note);
  if (instruction.target) {
    const std::string& label = listing[id].instructions[*instruction.target].label;
    return label.empty() ? "" : "→ " + label;
  }
  const FunctionId origin = listing.functionOn(instruction.line).value_or(id);
  return origin == id ? "" : "inlined " + listing.nameOf(origin);
}

// Draws the rows of one function.
class RowPainter {
 public:
  RowPainter(Workspace& workspace, const ScrollArea& scroll, const ListingRows& rows, FunctionId id,
             const JumpArrows& arrows)
      : workspace_(workspace),
        scroll_(scroll),
        rows_(rows),
        id_(id),
        function_(workspace.document().listing()[id]),
        arrows_(arrows),
        columns_(function_, arrows, scroll.view().GetWidth()) {}

  float width() const { return columns_.textEnd; }

  void paint(const ListingRows::Row& row, float top) {
    box_ = {scroll_.view().Min.x + px(2), top, scroll_.view().Max.x - px(2), top + codeRowHeight()};
    switch (row.is) {
      case ListingRows::Row::Is::Heading:
        return paintHeading();
      case ListingRows::Row::Is::Label:
        return paintLabel(function_.instructions[row.index]);
      case ListingRows::Row::Is::Instruction:
        return paintInstruction(row.index);
      case ListingRows::Row::Is::Safepoint:
        return paintSafepoint(row.index);
      case ListingRows::Row::Is::Data:
        return paintData(rows_.dataOf(row));
      case ListingRows::Row::Is::Blank:
        return;
    }
  }

  void paintArrows(RowRange rows) const {
    drawJumpArrows(arrows_, id_, workspace_,
                   {at(columns_.bytes - px(4)).x, scroll_.origin().y + codeRowTop(0), codeRowHeight(), rows_, rows});
  }

 private:
  ImVec2 at(float column) const { return {scroll_.origin().x + column, box_.GetCenter().y}; }

  void paintHeading() const {
    const float nameEnd = draw::text({fonts().code, colourOf(sir::Role::Function)}, at(px(12)), function_.name);
    const float sizeStart = draw::textBefore({fonts().small, palette().faint}, {box_.Max.x - px(10), at(0).y},
                                             counted(function_.code.size(), "byte"));
    const std::string convention = conventionOf(function_);
    draw::textWithin({fonts().small, palette().muted}, {nameEnd + px(12), at(0).y}, sizeStart - px(8), convention);
    landmarks::add("function:" + function_.name, box_);
    if (!scroll_.isPointedAt(box_)) return;
    workspace_.attention().hover(Subject{Subject::Is::Line, id_, function_.firstLine});
    if (nameEnd + px(20) + draw::widthOf(fonts().small, convention) > sizeStart) tooltip(convention);
  }

  void paintLabel(const inspect::InstructionReport& instruction) const {
    const ImVec2 start = at(columns_.text - cells(fonts().code, 2));
    draw::text({fonts().code, colourOf(sir::Role::Label)}, start, instruction.label + ":");
  }

  void paintOffset(size_t offset) const {
    draw::textBefore({fonts().smallCode, palette().faint}, at(columns_.offsetEnd), fmt::format("{:x}", offset));
  }

  void paintLine(uint32_t line, bool isLit) const {
    if (line == 0) return;
    const float x = at(columns_.stripe).x;
    const ImU32 ink = isLit ? palette().text : palette().faint;
    draw::textBefore({fonts().smallCode, ink}, at(columns_.stripe - px(5)), std::to_string(line));
    draw::fill({x, box_.Min.y + px(1), x + px(3), box_.Max.y - px(1)}, lineColour(line));
  }

  void paintFields(std::span<const uint8_t> bytes) const {
    ImVec2 next = at(columns_.bytes);
    const size_t shown = bytes.size() <= columns_.mostBytes ? bytes.size() : columns_.mostBytes - 1;
    for (const decode::Field& field : decode::fieldsOf(bytes)) {
      if (field.offset >= shown) break;
      next.x = drawField(next, bytes.subspan(field.offset, std::min<size_t>(field.size, shown - field.offset)),
                         colourOf(field.kind));
    }
    if (shown < bytes.size()) draw::text({fonts().smallCode, palette().muted}, next, "…");
  }

  void paintInstruction(uint32_t index) const {
    const inspect::InstructionReport& instruction = function_.instructions[index];
    const Relatives& lit = workspace_.attention().lit();
    const bool isLit = lit.hasInstruction(id_, index) || lit.wholeLine == instruction.line;
    const InstructionRef self{id_, index};
    const DebugSession* session = workspace_.run().session();
    const bool isHere = session && session->here() == self;
    if (isHere) {
      draw::spotlight(box_, colourOf(*session));
      landmarks::add(fmt::format("here:{}:{}", function_.name, index), box_);
    } else if (isLit) {
      draw::light(box_);
    }
    if (workspace_.attention().selectedInstruction() == self) {
      draw::outline(box_, isHere ? colourOf(*session) : palette().blue, px(3));
    }
    const ImRect margin{box_.Min, {at(columns_.stripe).x, box_.Max.y}};
    paintMargin(self, margin, isHere);
    paintLine(instruction.line, isLit);
    paintOffset(instruction.offset);
    paintFields(function_.bytesOf(instruction));
    const float textEnd = drawAssembly(fonts().code, at(columns_.text), instruction.text);
    const bool isHelping = offerAssemblyHelp(fonts().code, at(columns_.text), instruction.text,
                                             function_.bytesOf(instruction), workspace_.document().listed()->options());
    paintRemark(remarkOn(instruction, id_, workspace_.document().listing()), textEnd, !isHelping);

    landmarks::add(fmt::format("instruction:{}:{}", function_.name, index), box_, isLit);
    const Subject subject{Subject::Is::Instruction, id_, index};
    if (scroll_.isPointedAt(box_)) workspace_.attention().hover(subject);
    if (scroll_.isClicked(margin)) {
      workspace_.run().toggleBreakpoint(self);
    } else if (scroll_.isClicked(box_)) {
      workspace_.select(subject);
    }
  }

  void paintSafepoint(uint32_t call) const {
    const uint32_t number = *function_.instructions[call].safepoint;
    const inspect::SafepointReport& safepoint = function_.safepoints[number];
    const bool isSelected = workspace_.attention().selectedInstruction() == InstructionRef{id_, call};
    if (isSelected) draw::spotlight(box_, palette().green);
    draw::icon(draw::Icon::Diamond, at(columns_.bytes + px(4)), palette().green);
    const float end = draw::text({fonts().small, palette().green}, at(columns_.bytes + px(14)),
                                 fmt::format("{} safepoint", render::wordFor(safepoint.kind)));
    draw::textWithin({fonts().small, palette().muted}, {end + px(10), at(0).y}, box_.Max.x - px(6),
                     render::referencesOf(safepoint));
    landmarks::add(fmt::format("safepoint:{}:{}", function_.name, number), box_, isSelected);

    if (!scroll_.isPointedAt(box_)) return;
    draw::offerClick(box_);
    workspace_.attention().hover(Subject{Subject::Is::Instruction, id_, call});
    if (!scroll_.isClicked(box_)) return;
    workspace_.select(InstructionRef{id_, call});
    workspace_.panels().open("safepoint");
  }

  // A disc is the instruction's own breakpoint, and a ring is where a line's breakpoint takes effect.
  void paintMargin(InstructionRef self, const ImRect& margin, bool isHere) const {
    const Breakpoints& breakpoints = workspace_.run().breakpoints();
    const ImVec2 centre = at(px(10));
    if (breakpoints.isStartOfMarkedLine(self)) draw::icon(draw::Icon::Ring, centre, palette().red);
    if (breakpoints.isOn(self)) draw::icon(draw::Icon::Disc, centre, palette().red);
    if (scroll_.isPointedAt(margin)) {
      draw::icon(draw::Icon::Disc, centre, withAlpha(palette().red, 0.4f));
      ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    if (isHere) {
      const DebugSession& session = *workspace_.run().session();
      draw::icon(session.hasFailed() ? draw::Icon::Cross : draw::Icon::Arrow, at(columns_.stripe + px(1)),
                 colourOf(session));
    }
    landmarks::add(fmt::format("margin:{}:{}", function_.name, self.index), margin, breakpoints.isOn(self));
  }

  // In a column of their own where there is room, and else as far right as they can be.
  void paintRemark(std::string_view remark, float textEnd, bool mayShowTooltip = true) const {
    const float right = box_.Max.x - px(6);
    const float wanted = std::min(at(columns_.textEnd).x + px(8), right - draw::widthOf(fonts().small, remark));
    draw::textWithin({fonts().small, palette().muted}, {std::max(wanted, textEnd + px(10)), at(0).y}, right, remark);
    const bool isCut = !remark.empty() && wanted < textEnd + px(10);
    if (isCut && mayShowTooltip && scroll_.isPointedAt(box_)) tooltip(remark);
  }

  void paintData(const render::DataRow& row) const {
    if (row.table) return paintEntry(row);
    const float end = paintDataBytes(row);
    if (row.bytes.first == 0) paintRemark("constants", end);
  }

  float paintDataBytes(const render::DataRow& row) const {
    paintOffset(function_.dataOffset + row.bytes.first);
    return drawField(at(columns_.bytes), row.bytes.of(function_.data), palette().muted);
  }

  // An entry stands for the instruction that it leads to, and lights up with it.
  void paintEntry(const render::DataRow& row) const {
    const object::JumpTable& table = function_.contents.jumpTables[*row.table];
    const uint32_t target = table.entries[row.entry].instruction;
    const bool isLit = workspace_.attention().lit().hasInstruction(id_, target);
    if (isLit) draw::light(box_);
    paintDataBytes(row);
    const std::string text = render::textOfEntry(table, row.entry, function_);
    const float end = draw::text({fonts().code, colourOf(sir::Role::Label)}, at(columns_.text), text);
    if (row.entry == 0) paintRemark(fmt::format("jump table, line {}", function_.instructions[table.jump].line), end);
    landmarks::add(fmt::format("entry:{}:{}", function_.name, text), box_, isLit);

    const Subject subject{Subject::Is::Instruction, id_, target};
    if (scroll_.isPointedAt(box_)) workspace_.attention().hover(subject);
    if (scroll_.isClicked(box_)) workspace_.select(subject);
  }

  Workspace& workspace_;
  const ScrollArea& scroll_;
  const ListingRows& rows_;
  FunctionId id_;
  const inspect::FunctionReport& function_;
  const JumpArrows& arrows_;
  Columns columns_;
  ImRect box_;
};

void applyKeys(Workspace& workspace, ptrdiff_t rowsPerPage, ptrdiff_t allRows) {
  const Listing& listing = workspace.document().listing();
  const std::pair<ImGuiKey, ptrdiff_t> moves[] = {
      {ImGuiKey_UpArrow, -1},           {ImGuiKey_DownArrow, 1},   {ImGuiKey_PageUp, -rowsPerPage},
      {ImGuiKey_PageDown, rowsPerPage}, {ImGuiKey_Home, -allRows}, {ImGuiKey_End, allRows},
  };
  for (const auto& [key, steps] : moves) {
    if (!ImGui::IsKeyPressed(key)) continue;
    const InstructionRef next = listing.stepFrom(workspace.attention().selectedInstruction(), steps);
    workspace.select({Subject::Is::Instruction, next.function, next.index});
  }
}

void drawControls(Workspace& workspace, Panel& panel) {
  panel.placeInHeader(buttonWidth("Pin"));
  if (button("pin", "Pin")) workspace.find<Pinner>()->pinListing();
  itemTooltip("Pin this result", "Then edit, or change an option, and the Compare tab shows the difference.");

  const bool isAtt = workspace.document().syntax() == decode::Syntax::Att;
  const std::string_view name = isAtt ? "AT&T" : "Intel";
  panel.placeInHeader(menuButtonWidth(name) + px(6));
  if (!beginMenu("syntax", name)) return;
  if (menuItem("syntax=intel", "Intel", "add rax, [rsp+0x8]: the destination is first", !isAtt))
    workspace.setSyntax(decode::Syntax::Intel);
  if (menuItem("syntax=att", "AT&T", "add 0x8(%rsp), %rax: the destination is last", isAtt))
    workspace.setSyntax(decode::Syntax::Att);
  endMenu();
}

}  // namespace

void CodePanel::followListing(const Document& document) {
  if (std::exchange(shown_, document.listed()) == document.listed()) return;
  rows_ = ListingRows(document.listing(), rows_);
  arrows_.clear();
}

RowRange CodePanel::layOutView(ScrollArea& scroll) {
  const size_t first = scroll.visibleRows(codeRowTop(0), codeRowHeight(), rows_.size()).first;
  const size_t count = static_cast<size_t>(scroll.view().GetHeight() / codeRowHeight()) + 2;
  const ptrdiff_t shift = rows_.layOutView(first, count);
  scroll.shift(codeRowHeight() * static_cast<float>(shift));
  return {first + shift, std::min(first + shift + count, rows_.size())};
}

const JumpArrows& CodePanel::arrowsOf(const Document& document, FunctionId function) {
  const auto [entry, isNew] = arrows_.try_emplace(function);
  if (isNew) entry->second = JumpArrows::of(document.listing()[function]);
  return entry->second;
}

float CodePanel::paintRows(Workspace& workspace, const ScrollArea& scroll, RowRange visible) {
  float width = 0;
  for (size_t row = visible.first; row < visible.end;) {
    const FunctionId function = rows_[row].function;
    RowPainter painter(workspace, scroll, rows_, function, arrowsOf(workspace.document(), function));
    for (; row < visible.end && rows_[row].function == function; ++row)
      painter.paint(rows_[row], scroll.origin().y + codeRowTop(row));
    painter.paintArrows(visible);
    width = std::max(width, painter.width());
  }
  return width;
}

std::optional<ImRect> CodePanel::takeReveal(const Attention& attention, bool isPointerHere) {
  const Relatives& lit = attention.lit();
  if (std::exchange(seenAttention_, attention.revision()) == attention.revision()) return std::nullopt;
  // Rows must not slide away under the pointer.
  if (isPointerHere || lit.instructions.empty()) return std::nullopt;
  rows_.layOut(lit.function);
  const float top = codeRowTop(rows_.rowOf({lit.function, *lit.instructions.begin()}));
  const float bottom = codeRowTop(rows_.rowOf({lit.function, *lit.instructions.rbegin()}) + 1);
  return ImRect{0, top - codeRowTop(1), 0, bottom + codeRowTop(1)};
}

void CodePanel::draw(Workspace& workspace, Panel& panel) {
  const Document& document = workspace.document();
  const Listing& listing = document.listing();
  if (listing.empty()) {
    return panel.explainEmptiness(document.hasErrors() ? "The code appears once the source has no errors."
                                                       : "Write a function, or open an example.");
  }
  drawControls(workspace, panel);
  followListing(document);
  if (document.hasErrors()) {
    panel.remark("from before the error", palette().yellow);
  } else {
    panel.remark("as Zydis decodes it", palette().faint);
  }
  if (workspace.keys().goTo(KeyHolder::Listing))
    applyKeys(workspace, static_cast<ptrdiff_t>(panel.body().GetHeight() / codeRowHeight()) - 1, std::ssize(rows_));

  const bool isPointerHere = workspace.attention().isPointing() && panel.area().Contains(ImGui::GetMousePos());
  const std::optional<ImRect> reveal = takeReveal(workspace.attention(), isPointerHere);
  const Dimmed dimmed(document.hasErrors());
  ScrollArea scroll("rows", panel.body(), {width_, codeRowTop(rows_.size()) + px(6)}, reveal);
  width_ = paintRows(workspace, scroll, layOutView(scroll));
}

std::unique_ptr<View> viewOf(CodeFeature&) { return std::make_unique<CodePanel>(); }

}  // namespace spillway::web
