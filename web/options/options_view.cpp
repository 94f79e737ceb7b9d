#include "web/options/options_view.h"

#include <fmt/format.h>

#include "core/program/options.h"
#include "web/options/option_choices.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

void drawMenu(Workspace& workspace, const OptionMenu& menu) {
  const std::string name = fmt::format("option:{}", menu.key);
  const std::string current = menu.valueIn(workspace.document);
  if (!beginMenu(name, menu.key, current)) return itemTooltip(menu.purpose);
  for (const auto& [value, meaning] : menu.choices) {
    if (menuItem(fmt::format("{}={}", name, value), value, meaning, value == current))
      workspace.setOption(menu.key, value);
  }
  endMenu();
}

}  // namespace

void drawOptionMenus(Workspace& workspace) {
  for (const OptionMenu& menu : optionMenus()) {
    if (&menu != optionMenus().data()) ImGui::SameLine(0, px(3));
    drawMenu(workspace, menu);
  }
}

float optionMenusWidth(const Workspace& workspace) {
  float width = 0;
  for (const OptionMenu& menu : optionMenus())
    width += menuButtonWidth(menu.key, menu.valueIn(workspace.document)) + px(3);
  return width;
}

void drawFoldedOptionMenus(Workspace& workspace) {
  if (!beginMenu("options", "Options")) return;
  for (const OptionMenu& menu : optionMenus()) {
    menuHeading(menu.purpose);
    drawMenu(workspace, menu);
  }
  endMenu();
}

}  // namespace spillway::web
