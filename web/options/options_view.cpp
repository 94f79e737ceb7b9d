#include <fmt/format.h>

#include "core/program/options.h"
#include "web/options/option_choices.h"
#include "web/options/options_feature.h"
#include "web/parts/views.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

void drawMenu(Workspace& workspace, const OptionMenu& menu) {
  const std::string name = fmt::format("option:{}", menu.key);
  const std::string current = menu.valueIn(workspace.document());
  if (!beginMenu(name, menu.key, current)) return itemTooltip(menu.purpose);
  for (const auto& [value, meaning] : menu.choices) {
    if (menuItem(fmt::format("{}={}", name, value), value, meaning, value == current))
      workspace.setOption(menu.key, value);
  }
  endMenu();
}

class OptionMenus final : public ControlView {
 public:
  void fold(bool isRoomShort) override { isFolded_ = isRoomShort; }
  float width(const Workspace& workspace) const override;
  void draw(Workspace& workspace) override;

 private:
  static void drawFolded(Workspace& workspace);

  bool isFolded_ = false;
};

}  // namespace

void OptionMenus::draw(Workspace& workspace) {
  if (isFolded_) return drawFolded(workspace);
  for (const OptionMenu& menu : optionMenus()) {
    if (&menu != optionMenus().data()) ImGui::SameLine(0, px(3));
    drawMenu(workspace, menu);
  }
}

float OptionMenus::width(const Workspace& workspace) const {
  if (isFolded_) return menuButtonWidth("Options");
  float width = 0;
  for (const OptionMenu& menu : optionMenus())
    width += menuButtonWidth(menu.key, menu.valueIn(workspace.document())) + px(3);
  return width;
}

void OptionMenus::drawFolded(Workspace& workspace) {
  if (!beginMenu("options", "Options")) return;
  for (const OptionMenu& menu : optionMenus()) {
    menuHeading(menu.purpose);
    drawMenu(workspace, menu);
  }
  endMenu();
}

std::unique_ptr<View> viewOf(OptionsFeature&) { return std::make_unique<OptionMenus>(); }

}  // namespace spillway::web
