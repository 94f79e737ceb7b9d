#pragma once

#include <memory>
#include <vector>

#include "web/parts/views.h"
#include "web/workspace/panels.h"

namespace spillway::web {

/// The drawing of each feature.
class Views {
 public:
  explicit Views(const Panels& panels);

  // Each is for a feature whose place is of that kind.
  PanelView& panel(const Panels::Entry& entry) const { return dynamic_cast<PanelView&>(of(entry)); }
  ControlView& control(const Panels::Entry& entry) const { return dynamic_cast<ControlView&>(of(entry)); }
  StripView& strip(const Panels::Entry& entry) const { return dynamic_cast<StripView&>(of(entry)); }

 private:
  View& of(const Panels::Entry& entry) const { return *views_[static_cast<size_t>(&entry - panels_.all().data())]; }

  const Panels& panels_;
  std::vector<std::unique_ptr<View>> views_;
};

}  // namespace spillway::web
