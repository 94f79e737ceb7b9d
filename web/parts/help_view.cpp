#include "web/parts/help_view.h"

#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/tooltips.h"

namespace spillway::web {

bool isRestedOn(const ImRect& word) {
  if (!ImGui::IsWindowHovered() || !word.Contains(ImGui::GetMousePos())) return false;
  return ImGui::ItemAdd(word, 0) && ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal);
}

void showHelp(const Help& help, const ImRect& word) {
  draw::fill({word.Min.x, word.Max.y - px(2), word.Max.x, word.Max.y - px(1)}, palette().text);
  landmarks::add("help:" + help.heading, word);
  tooltips::ask(word, help.heading, help.text);
}

}  // namespace spillway::web
