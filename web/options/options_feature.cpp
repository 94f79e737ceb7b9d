#include "web/options/options_feature.h"

#include <algorithm>
#include <string>
#include <utility>

#include "web/workspace/workspace.h"

namespace spillway::web {

void OptionsFeature::describe(Sheet& sheet) {
  const auto line = sheet.line({"option menus"});
  // By index, since setting an option may bring another out.
  for (size_t index = 0, count = out_.size(); index < count; ++index) describeMenu(sheet, *out_[index]);
  if (isAllAssembly_ || out_.size() == optionMenus().size()) return;
  if (const auto more = sheet.menu({"options", "More options", "Other ways to compile the same text"})) {
    for (const OptionMenu& menu : optionMenus()) {
      if (isOut(menu)) continue;
      sheet.subheading(menu.purpose);
      describeMenu(sheet, menu);
    }
  }
}

void OptionsFeature::describeFolded(Sheet& sheet) {
  const auto line = sheet.line({"option menus"});
  if (const auto all = sheet.menu({"options", "Options", "Other ways to compile the same text"})) {
    for (const OptionMenu& menu : optionMenus()) {
      if (!isOffered(menu)) continue;
      sheet.subheading(menu.purpose);
      describeMenu(sheet, menu);
    }
  }
}

void OptionsFeature::describeMenu(Sheet& sheet, const OptionMenu& menu) {
  const std::string key(menu.key);
  const std::string value = menu.valueIn(workspace().document().compilation()->options());
  if (const auto picked = sheet.choice({"option:" + key, key, std::string(menu.purpose)}, menu.choices, value))
    workspace().setOption(key, menu.choices[*picked].value);
}

bool OptionsFeature::isOut(const OptionMenu& menu) const {
  return std::find(out_.begin(), out_.end(), &menu) != out_.end();
}

void OptionsFeature::textOpened(From) {
  out_.clear();
  textEdited();
}

void OptionsFeature::textEdited() {
  const Options& options = workspace().document().compilation()->options();
  const bool isAllAssembly = workspace().document().isAllAssembly();
  if (std::exchange(isAllAssembly_, isAllAssembly) != isAllAssembly) out_.clear();
  for (const OptionMenu& menu : optionMenus()) {
    const bool matters = isAllAssembly_ || menu.isCommon || menu.valueIn(options) != menu.valueIn({});
    if (matters && isOffered(menu) && !isOut(menu)) out_.push_back(&menu);
  }
}

}  // namespace spillway::web
