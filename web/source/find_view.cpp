#include "web/source/find_view.h"

#include <algorithm>

#include <fmt/format.h>

#include "web/document/words.h"
#include "web/ui/draw.h"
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

void FindBar::open(Workspace& workspace) {
  const Editor& editor = workspace.document().editor();
  const std::string_view selected = editor.buffer().slice(editor.selection().range());
  const bool isNew = !selected.empty() && !(isOpen_ && search_.placeOf(editor.selection()));
  if (isNew && selected.find('\n') == std::string_view::npos) query_.editor() = Editor(selected);
  query_.editor().selectAll();
  isOpen_ = true;
  workspace.keys().giveTo(KeyHolder::Find);
}

void FindBar::close(Workspace& workspace) {
  isOpen_ = false;
  workspace.keys().giveTo(KeyHolder::Source);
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
  query_.applyKeys();
  if (const size_t end = query_.text().find('\n'); end != std::string::npos)
    query_.editor().amend(query_.text().substr(0, end));
  if (query_.text() == before) return;
  editor.select(Selection::at(editor.selection().range().begin));
  step(editor, true);
}

bool FindBar::takeKeys(Workspace& workspace) {
  Editor& editor = workspace.document().editor();
  const bool hasKeys = workspace.keys().goTo(KeyHolder::Find);
  if (isShortcutPressed(ImGuiKey_F) || (isStepPressed() && query_.text().empty())) {
    open(workspace);
  } else if (isStepPressed() || (hasKeys && ImGui::IsKeyPressed(ImGuiKey_Enter))) {
    step(editor, !ImGui::GetIO().KeyShift);
  } else if (ImGui::IsKeyPressed(ImGuiKey_Escape)) {
    close(workspace);
  } else if (hasKeys && ImGui::IsKeyPressed(ImGuiKey_Tab)) {
    workspace.keys().giveTo(KeyHolder::Source);
  } else if (hasKeys) {
    editQuery(editor);
  }
  return hasKeys || isAskedFor();
}

void FindBar::draw(Workspace& workspace, ImRect& area) {
  Editor& editor = workspace.document().editor();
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
  const ImRect field{bar.Min + px(8, 1), {fieldRight, bar.Max.y - px(5)}};
  if (query_.draw("find", field, "Find", workspace.keys().goTo(KeyHolder::Find)))
    workspace.keys().giveTo(KeyHolder::Find);

  ImGui::SetCursorScreenPos({buttonsLeft, bar.Min.y + px(1)});
  for (const bool isForwards : {false, true}) {
    if (iconButton(isForwards ? "find:next" : "find:previous", "",
                   isForwards ? draw::Icon::ChevronDown : draw::Icon::ChevronUp)) {
      step(editor, isForwards);
      if (!workspace.keys().areAtSource()) workspace.keys().giveTo(KeyHolder::Source);
    }
    itemTooltip(isForwards ? "The next match (Enter, or F3)" : "The match before (Shift+Enter)");
    ImGui::SameLine(0, px(4));
  }
  if (iconButton("find:close", "", draw::Icon::Cross)) close(workspace);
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
