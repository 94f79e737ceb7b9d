#include "web/source/find_view.h"

#include <algorithm>
#include <string>

#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

bool isStepPressed() { return ImGui::IsKeyPressed(ImGuiKey_F3) || isShortcutPressed(ImGuiKey_G); }

}  // namespace

bool FindBar::isAskedFor() { return isShortcutPressed(ImGuiKey_F) || isStepPressed(); }

bool FindBar::takeKeys() {
  const bool hasKeys = keys_.goTo(KeyHolder::Find);
  if (isShortcutPressed(ImGuiKey_F) || (isStepPressed() && query_.text().empty())) {
    open();
  } else if (isStepPressed() || (hasKeys && ImGui::IsKeyPressed(ImGuiKey_Enter))) {
    isOpen_ = true;
    finder_.step(!ImGui::GetIO().KeyShift);
  } else if (ImGui::IsKeyPressed(ImGuiKey_Escape)) {
    close();
  } else if (hasKeys && ImGui::IsKeyPressed(ImGuiKey_Tab)) {
    keys_.giveTo(KeyHolder::Source);
  } else if (hasKeys) {
    query_.applyKeys();
    finder_.setQuery(query_.text().substr(0, query_.text().find('\n')));
  }
  return hasKeys || isAskedFor();
}

void FindBar::draw(ImRect& area) {
  if (!isOpen_) return;
  const ImRect bar{area.Min, {area.Max.x, area.Min.y + ImGui::GetFrameHeight() + px(6)}};
  area.Min.y = bar.Max.y;
  draw::fill(bar, palette().header);

  const float buttonsLeft = bar.Max.x - px(92);
  const std::string count = finder_.count();
  const ImVec2 countEnd{buttonsLeft - px(8), bar.GetCenter().y - px(1)};
  const float countLeft = draw::textBefore({fonts().small, palette().muted}, countEnd, count);
  landmarks::add("find:" + count, bar);
  const ImRect field{bar.Min + px(8, 1), {std::min(countLeft, buttonsLeft - px(70)) - px(8), bar.Max.y - px(5)}};
  if (query_.draw("find", field, "Find", keys_.goTo(KeyHolder::Find))) keys_.giveTo(KeyHolder::Find);
  drawButtons({buttonsLeft, field.Min.y});
}

void FindBar::drawButtons(ImVec2 corner) {
  ImGui::SetCursorScreenPos(corner);
  for (const bool isForwards : {false, true}) {
    const draw::Icon icon = isForwards ? draw::Icon::ChevronDown : draw::Icon::ChevronUp;
    if (iconButton(isForwards ? "find:next" : "find:previous", "", icon)) {
      finder_.step(isForwards);
      if (!keys_.areAtSource()) keys_.giveTo(KeyHolder::Source);
    }
    itemTooltip(isForwards ? "The next match (Enter, or F3)" : "The match before (Shift+Enter)");
    ImGui::SameLine(0, px(4));
  }
  if (iconButton("find:close", "", draw::Icon::Cross)) close();
}

void FindBar::open() {
  if (const std::string_view selected = finder_.querySelected(); !selected.empty()) {
    query_.editor() = Editor(selected);
    finder_.setQuery(query_.text());
  }
  query_.editor().selectAll();
  isOpen_ = true;
  keys_.giveTo(KeyHolder::Find);
}

void FindBar::close() {
  isOpen_ = false;
  keys_.giveTo(KeyHolder::Source);
}

}  // namespace spillway::web
