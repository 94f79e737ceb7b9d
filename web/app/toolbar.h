#pragma once

#include <string>

#include "web/app/views.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The bar along the top. With less room it folds the options into one menu, and then takes two rows.
class Toolbar {
 public:
  Toolbar(Workspace& workspace, const Views& views) : workspace_(workspace), views_(views) {}

  /// Returns the y below it.
  float draw();

 private:
  void drawEmbedded();
  void openInFull();
  void drawInOneRow();
  void drawInTwoRows();
  float widthOf(Place place) const;
  void foldOptions(bool isFolded);
  void drawControls(Place place);

  Workspace& workspace_;
  const Views& views_;
  std::string fullLink_;  // of an embedded page
};

}  // namespace spillway::web
