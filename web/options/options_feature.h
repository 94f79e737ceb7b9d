#pragma once

#include <memory>
#include <vector>

#include "web/options/option_menus.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// A menu for each option, which shows what the text says and edits its `options` line. A rare one waits under "More
/// options" until the text sets it, and then stays out until another text is opened. A program that is all
/// assembly has only those that bear on it.
class OptionsFeature final : public Feature {
 public:
  using Feature::Feature;

  void describe(Sheet& sheet) override;
  /// All of them behind one button, for a bar with little room.
  void describeFolded(Sheet& sheet);

  void textOpened(From from) override;
  void textEdited() override;

 private:
  bool isOffered(const OptionMenu& menu) const { return menu.bearsOnAssembly || !isAllAssembly_; }
  bool isOut(const OptionMenu& menu) const;
  void describeMenu(Sheet& sheet, const OptionMenu& menu);

  std::vector<const OptionMenu*> out_;  // in the order in which they came out
  bool isAllAssembly_ = false;
};

std::unique_ptr<View> viewOf(OptionsFeature& feature);

}  // namespace spillway::web
