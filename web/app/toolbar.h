#pragma once

#include <cstdint>
#include <vector>

#include "web/app/bar_layout.h"
#include "web/app/fixtures.h"
#include "web/app/views.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The bar along the top. With less room it folds its controls, and then takes more rows.
class Toolbar {
 public:
  Toolbar(Workspace& workspace, const Views& views) : workspace_(workspace), views_(views) {}

  /// Returns the y below it.
  float draw();

 private:
  /// Each folds what the one before it does, and more.
  enum class Folding : uint8_t { Nothing, Options, Actions, Logo, Summary };

  struct Control {
    ControlView* view;
    Folding foldedFrom;
    bool isAtRight;
  };

  void gatherControls();
  void gather(Place place, Folding foldedFrom, bool isAtRight);
  BarLayout layOut(Folding folding);
  BarLayout layOutInFewestRows();

  Workspace& workspace_;
  const Views& views_;
  Logo logo_;
  Summary summary_;
  OpenInFull openInFull_;
  std::vector<Control> controls_;
};

}  // namespace spillway::web
