#include "web/panels/find_bar.h"

#include <algorithm>

#include <fmt/format.h>

#include "web/editor/characters.h"
#include "web/model/words.h"
#include "web/ui/draw.h"
#include "web/ui/editor_keys.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

bool isStepPressed() { return ImGui::IsKeyPressed(ImGuiKey_F3) || isShortcutPressed(ImGuiKey_G); }

std::string countOf(const Search& search, const Editor& editor) {
  const std::optional<size_t> place = search.placeOf(editor.selection());
  if (search.matches().empty()) return "none";
  if (!place) return withCommas(search.matches().size()) + " found";
  return fmt::format("{} of {}", withCommas(*place + 1), withCommas(search.matches().size()));
}

}  // namespace

bool FindBar::isAskedFor() { return isShortcutPressed(ImGuiKey_F) || isStepPressed(); }

void FindBar::open(const Editor& editor) {
  const std::string_view selected = editor.buffer().slice(editor.selection().range());
  const bool isNew = !selected.empty() && !(isOpen_ && search_.placeOf(editor.selection()));
  if (isNew && selected.find('\n') == std::string_view::npos) query_.open(selected);
  query_.selectAll();
  isOpen_ = hasKeyboard_ = true;
}

void FindBar::step(Editor& editor, bool isForwards) {
  isOpen_ = true;
  search_.follow(editor.buffer(), query_.text());
  if (search_.matches().empty()) return;
  const TextRange selected = editor.selection().range();
  const TextRange match = isForwards ? search_.firstFrom(selected.end) : search_.lastBefore(selected.begin);
  editor.select({match.begin, match.end});
}

// A match that still fits the longer query stays selected.
void FindBar::editQuery(Editor& editor) {
  const std::string before = query_.text();
  applyEditorKeys(query_, 1);
  if (const size_t end = query_.text().find('\n'); end != std::string::npos) query_.amend(query_.text().substr(0, end));
  if (query_.text() == before) return;
  editor.select(Selection::at(editor.selection().range().begin));
  step(editor, true);
}

bool FindBar::takeKeys(Editor& editor) {
  const bool hadKeyboard = hasKeyboard_;
  if (isShortcutPressed(ImGuiKey_F) || (isStepPressed() && query_.text().empty())) {
    open(editor);
  } else if (isStepPressed() || (hasKeyboard_ && ImGui::IsKeyPressed(ImGuiKey_Enter))) {
    step(editor, !ImGui::GetIO().KeyShift);
  } else if (ImGui::IsKeyPressed(ImGuiKey_Escape)) {
    close();
  } else if (hasKeyboard_ && ImGui::IsKeyPressed(ImGuiKey_Tab)) {
    leave();
  } else if (hasKeyboard_) {
    editQuery(editor);
  }
  return hadKeyboard || isAskedFor();
}

bool FindBar::drawField(const ImRect& box, bool showCaret) {
  const auto widthUpTo = [&](size_t offset) { return draw::widthOf(fonts().code, query_.buffer().slice({0, offset})); };
  const Selection selection = query_.selection();
  const float left = std::min(box.Min.x + px(8), box.Max.x - px(8) - widthUpTo(selection.caret));
  const auto boxOf = [&](TextRange range) {
    return ImRect{left + widthUpTo(range.begin), box.Min.y + px(4), left + widthUpTo(range.end) + px(1),
                  box.Max.y - px(4)};
  };
  draw::fill(box, palette().ground, px(5));
  draw::outline(box, showCaret ? palette().blue : palette().border, px(5));
  ImGui::PushClipRect(box.Min + px(2, 0), box.Max - px(2, 0), true);
  if (showCaret) draw::fill(boxOf(selection.range()), ImGui::GetColorU32(ImGuiCol_TextSelectedBg));
  draw::text({fonts().code, palette().text}, {left, box.GetCenter().y}, query_.text());
  if (query_.text().empty()) draw::text({fonts().small, palette().faint}, {left + px(4), box.GetCenter().y}, "Find");
  if (showCaret) draw::fill(boxOf({selection.caret, selection.caret}), palette().text);
  ImGui::PopClipRect();
  landmarks::add("find", box, showCaret);

  if (!ImGui::IsWindowHovered() || !box.Contains(ImGui::GetMousePos())) return false;
  ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return false;
  query_.select(
      Selection::at(offsetNearColumn(query_.text(), (ImGui::GetMousePos().x - left) / draw::cellWidth(fonts().code))));
  if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) query_.selectAll();
  hasKeyboard_ = true;
  return true;
}

bool FindBar::draw(Editor& editor, ImRect& area, bool showCaret) {
  search_.follow(editor.buffer(), query_.text());
  const ImRect bar{area.Min, {area.Max.x, area.Min.y + ImGui::GetFrameHeight() + px(6)}};
  area.Min.y = bar.Max.y;
  draw::fill(bar, palette().header);

  const float buttonsLeft = bar.Max.x - px(92);
  const std::string count = query_.text().empty() ? "" : countOf(search_, editor);
  const float countLeft =
      draw::textBefore({fonts().small, palette().muted}, {buttonsLeft - px(8), bar.GetCenter().y - px(1)}, count);
  landmarks::add("find:" + count, bar);
  const float fieldRight = std::min(countLeft, buttonsLeft - px(70)) - px(8);
  bool isClicked = drawField({bar.Min + px(8, 1), {fieldRight, bar.Max.y - px(5)}}, showCaret && hasKeyboard_);

  ImGui::SetCursorScreenPos({buttonsLeft, bar.Min.y + px(1)});
  for (const bool isForwards : {false, true}) {
    if (iconButton(isForwards ? "find:next" : "find:previous", "",
                   isForwards ? draw::Icon::ChevronDown : draw::Icon::ChevronUp)) {
      step(editor, isForwards);
      isClicked = true;
    }
    itemTooltip(isForwards ? "The next match (Enter, or F3)" : "The match before (Shift+Enter)");
    ImGui::SameLine(0, px(4));
  }
  if (iconButton("find:close", "", draw::Icon::Cross)) close();
  return isClicked;
}

std::vector<TextRange> FindBar::matchesOn(const TextBuffer& buffer, size_t line) const {
  std::vector<TextRange> matches;
  if (!isOpen_) return matches;
  const TextRange range = buffer.lineRange(line);
  // Each costs the width of all before it, and a line may be of any length.
  constexpr size_t kMostOnALine = 200;
  const std::span<const TextRange> all = search_.matchesWithin(range);
  for (const TextRange match : all.first(std::min(all.size(), kMostOnALine)))
    matches.push_back({match.begin - range.begin, match.end - range.begin});
  return matches;
}

}  // namespace spillway::web
