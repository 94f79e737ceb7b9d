#include "web/parts/sheet_view.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "web/parts/phrase_view.h"
#include "web/parts/sheet_layout.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

void explainCommand(const Command& command, bool isLabelShown) {
  const std::string key = command.key.empty() ? "" : "Key: " + command.key;
  if (isLabelShown && command.hint.empty() && key.empty()) return;
  if (isLabelShown && !command.hint.empty()) return itemTooltip(command.hint, key);
  itemTooltip(command.label, command.hint + (command.hint.empty() || key.empty() ? "" : "\n") + key);
}

bool isFacePressed(const Command& command, std::string_view face, std::optional<draw::Icon> icon) {
  ImGui::BeginDisabled(!command.isEnabled);
  const bool isPressed = icon                ? iconButton(command.id, face, *icon)
                         : command.isPrimary ? primaryButton(command.id, face)
                                             : button(command.id, face);
  ImGui::EndDisabled();
  explainCommand(command, face == command.label);
  return isPressed;
}

bool beginPrimaryMenu(const Command& command) {
  if (primaryButton(command.id, command.label)) ImGui::OpenPopup(command.id.c_str());
  return beginPopover(command.id.c_str());
}

bool isHeading(const Part& part) { return part.is == Part::Is::Heading || part.is == Part::Is::Subheading; }

/// Columns keep a long menu in view in a low window.
size_t columnCountOf(const Part& menu) {
  constexpr size_t kMostInColumn = 16;
  const float width = ImGui::GetIO().DisplaySize.x;
  const size_t most = width > px(1200) ? 3 : width > px(900) ? 2 : 1;
  return std::clamp<size_t>((menu.parts.size() + kMostInColumn - 1) / kMostInColumn, 1, most);
}

/// Where an even share would start it, or at a heading just before that or soon after.
size_t startOfColumn(const Part& menu, size_t column, size_t count) {
  const size_t share = (menu.parts.size() + count - 1) / count;
  const size_t even = column * share;
  for (size_t index = even - 1; column > 0 && index < std::min(even + share / 2, menu.parts.size()); ++index) {
    if (isHeading(menu.parts[index])) return index;
  }
  return even;
}

/// Names what has been drawn in `box`, and lights it if it is current.
void markPart(const Part& part, const ImRect& box) {
  if (part.isOn) draw::spotlight({box.Min - px(4, 1), box.Max + px(0, 1)}, palette().blue);
  if (!part.command.id.empty()) landmarks::add(part.command.id, box, part.isOn);
}

}  // namespace

SheetView::SheetView(Workspace& workspace, Describe describe) : workspace_(workspace), describe_(std::move(describe)) {}

SheetView::~SheetView() = default;

void SheetView::drawAll() { drawParts(whole(), ImGui::GetContentRegionAvail().x); }

void SheetView::draw(std::string_view id, float width) {
  if (const Part* part = find(id)) drawPart(*part, width > 0 ? width : wantedWidth(*part));
}

void SheetView::drawBriefly(std::string_view id, std::string_view label, std::optional<draw::Icon> icon) {
  const Part* part = find(id);
  if (part && isFacePressed(part->command, label, icon)) press({part->command.id});
}

void SheetView::drawMenuAsIcon(std::string_view id, draw::Icon icon) {
  const Part* menu = find(id);
  if (!menu) return;
  ImGui::BeginDisabled(!menu->command.isEnabled);
  fillMenu(*menu, beginIconMenu(menu->command.id, icon));
  ImGui::EndDisabled();
}

void SheetView::drawValueAlone(std::string_view id) {
  if (const Part* choice = find(id)) fillMenu(*choice, beginMenu(choice->command.id, choice->value));
}

void SheetView::drawInHeader(Panel& panel, std::string_view id) {
  if (!find(id)) return;
  panel.placeInHeader(widthOf(id));
  draw(id);
}

float SheetView::widthOf(std::string_view id) {
  const Part* part = find(id);
  return part ? wantedWidth(*part) : 0;
}

const Part* SheetView::find(std::string_view id) { return whole().find(id); }

void SheetView::press(const Press& press) {
  Sheet sheet(bookmarks_, press);
  describe_(sheet);
}

const Part& SheetView::whole() {
  if (std::exchange(describedFrame_, ImGui::GetFrameCount()) != ImGui::GetFrameCount())
    describe_(sheet_.emplace(bookmarks_));
  return sheet_->whole();
}

void SheetView::drawPart(const Part& part, float width) {
  switch (part.is) {
    case Part::Is::Button:
    case Part::Is::Toggle:
      return drawButton(part);
    case Part::Is::Copyable:
      return copyField(part.value, width);
    case Part::Is::Field:
      return drawField(part, width);
    case Part::Is::Choice:
    case Part::Is::Menu:
      return drawMenu(part);
    case Part::Is::Slider:
    case Part::Is::Editor:
      return;
    case Part::Is::Item:
      ImGui::BeginDisabled(!part.command.isEnabled);
      if (menuItem(part.command.id, part.command.label, part.command.hint, part.isOn)) press({part.command.id});
      return ImGui::EndDisabled();
    case Part::Is::Fold:
      drawButton(part);
      return drawParts(part, width);
    default:
      return drawContent(part, width);
  }
}

void SheetView::drawContent(const Part& part, float width) {
  if (part.words.empty() && part.parts.empty()) return;
  const Tone outerTone = std::exchange(tone_, part.tone == Tone::Plain ? tone_ : part.tone);
  ImGui::BeginGroup();
  switch (part.is) {
    case Part::Is::Group:
      drawParts(part, width);
      break;
    case Part::Is::Line:
    case Part::Is::Row:
      drawLine(part, width);
      break;
    case Part::Is::List:
      drawList(part, width);
      break;
    case Part::Is::Table:
      drawTable(part, width);
      break;
    case Part::Is::Code:
      drawCode(part, width);
      break;
    default:
      drawWords(part, width);
  }
  ImGui::EndGroup();
  markPart(part, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
  tone_ = outerTone;
}

void SheetView::drawParts(const Part& whole, float width) {
  for (const Part& part : whole.parts) {
    if (part.is == Part::Is::Heading && &part != whole.parts.data()) ImGui::Dummy(px(0, 4));
    drawPart(part, width);
  }
}

void SheetView::drawWords(const Part& part, float width) {
  const ImU32 ink = colourOf(tone_, part.is == Part::Is::Subheading ? palette().blue : palette().text);
  const Phrase::Piece* pressed = drawPhrase(part.words, {fontOf(part), ink}, width);
  if (pressed && pressed->is == Phrase::Piece::Is::Action) press({pressed->target});
  if (pressed && pressed->is == Phrase::Piece::Is::Link) workspace_.host().openInNewTab(pressed->target);
}

void SheetView::drawCode(const Part& part, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::SetCursorScreenPos(corner + ImVec2{codeMargin(), 0});
  drawWords(part, width - codeMargin());
  draw::fill({corner, {corner.x + px(2), ImGui::GetItemRectMax().y}}, palette().border);
}

void SheetView::drawLine(const Part& line, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImVec2 next = corner;
  float bottom = corner.y;
  for (const Part& part : line.parts) {
    const float wanted = wantedWidth(part);
    if (wanted == 0) continue;
    const float least = hasControl(part) ? wanted : std::min(wanted, width / 2);
    if (next.x > corner.x && next.x + least > corner.x + width) next = {corner.x, bottom + px(4)};
    const ImRect box = drawAt(part, next + ImVec2{0, dropIn(line, part)}, corner.x + width - next.x);
    next.x = box.Max.x + gapInLine();
    bottom = std::max(bottom, box.Max.y);
  }
}

void SheetView::drawList(const Part& list, float width) {
  ImVec2 next = ImGui::GetCursorScreenPos();
  for (const Part& part : list.parts) {
    const ImVec2 dot = next + ImVec2{px(3), (hasControl(part) ? ImGui::GetFrameHeight() : fonts().text->FontSize) / 2};
    draw::fill({dot - px(0, 2), dot + px(4, 2)}, palette().faint, px(2));
    next.y = drawAt(part, next + ImVec2{bulletWidth(), 0}, width - bulletWidth()).Max.y + px(3);
  }
}

void SheetView::drawTable(const Part& table, float width) {
  const std::vector<float> widths = columnWidths(table, width);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const Tone outerTone = tone_;
  float top = corner.y;
  for (const Part& row : table.parts) {
    const bool isHeadings = &row == table.parts.data();
    tone_ = isHeadings ? Tone::Quiet : row.tone == Tone::Plain ? outerTone : row.tone;
    ImRect box{corner.x, top, corner.x + width, top};
    float left = corner.x;
    for (size_t column = 0; column < row.parts.size(); ++column) {
      const Part& cell = row.parts[column];
      box.Add(drawAt(cell, {left, top + dropIn(row, cell)}, widths[column] - gapBetweenColumns()));
      left += widths[column];
    }
    markPart(row, box);
    draw::fill({box.GetBL() + px(0, 2), box.Max + px(0, 3)}, withAlpha(palette().border, isHeadings ? 1 : 0.4f));
    top = box.Max.y + px(5);
  }
}

ImRect SheetView::drawAt(const Part& part, ImVec2 corner, float width) {
  ImGui::SetCursorScreenPos(corner);
  ImGui::BeginGroup();
  drawPart(part, width);
  ImGui::EndGroup();
  return {corner, ImMax(corner, ImGui::GetItemRectMax())};
}

void SheetView::drawButton(const Part& part) {
  const bool isPressed = isFacePressed(part.command, faceOf(part.command), iconOf(part));
  if (part.isOn) landmarks::addLastItem("lit:" + part.command.id);
  if (isPressed) press({part.command.id});
}

void SheetView::drawField(const Part& part, float width) {
  const Command& command = part.command;
  auto kept =
      std::find_if(fields_.begin(), fields_.end(), [&](const TextField& field) { return field.name() == command.id; });
  if (kept == fields_.end()) kept = fields_.emplace(kept, command.id, command.label);
  std::string text = part.value;
  const TextField::Result typed = kept->draw(workspace_, text, width);
  if (text.empty()) explainCommand(command, true);
  if (typed.isEdited || typed.isEntered) press({command.id, std::move(text), typed.isEntered});
}

void SheetView::drawMenu(const Part& menu) {
  const Command& command = menu.command;
  ImGui::BeginDisabled(!command.isEnabled);
  fillMenu(menu, command.isPrimary ? beginPrimaryMenu(command) : beginMenu(command.id, command.label, menu.value));
  ImGui::EndDisabled();
}

void SheetView::fillMenu(const Part& menu, bool isOpen) {
  const Command& command = menu.command;
  if (!isOpen) {
    if (menu.isOn) bookmarks_[command.id].isFlipped = false;
    explainCommand(command, true);
  } else if (menu.is == Part::Is::Choice || menu.isOn) {
    drawItems(menu);
  } else {
    // It has just opened, and ImGui takes its size from this frame.
    press({command.id});
    Sheet opened(bookmarks_);
    describe_(opened);
    if (const Part* filled = opened.whole().find(command.id)) drawItems(*filled);
  }
  if (isOpen) endMenu();
}

void SheetView::drawItems(const Part& menu) {
  const size_t columns = columnCountOf(menu);
  const bool isSplit =
      columns > 1 && ImGui::BeginTable("columns", static_cast<int>(columns), ImGuiTableFlags_SizingFixedFit);
  for (size_t index = 0, column = 0; index < menu.parts.size(); ++index) {
    const Part& part = menu.parts[index];
    if (isSplit && index == startOfColumn(menu, column, columns)) {
      ImGui::TableNextColumn();
      ++column;
    }
    isHeading(part) ? menuHeading(part.words.text()) : drawPart(part, widthInMenu(380));
  }
  if (isSplit) ImGui::EndTable();
}

}  // namespace spillway::web
