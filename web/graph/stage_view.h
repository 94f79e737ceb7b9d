#pragma once

#include "web/graph/stage_feature.h"
#include "web/parts/sheet_view.h"
#include "web/parts/views.h"

namespace spillway::web {

/// The panel of a StageFeature: its controls, its words, and a picture or its tables.
class StagePanel : public PanelView {
 public:
  explicit StagePanel(StageFeature& feature);

  void draw(Workspace& workspace, Panel& panel) final;

 protected:
  virtual void drawPicture(const ImRect& area) = 0;

 private:
  // Each takes its room off the body.
  void drawControls(Panel& panel, ImRect& body);
  void drawWords(ImRect& body);
  void drawPart(const char* name, std::string_view id, const ImRect& area, float* height = nullptr);

  StageFeature& feature_;
  SheetView sheet_;
  float wordsHeight_ = 0;  // the most that they have needed, so that the picture does not jump about
  uint64_t revision_ = 0;
};

}  // namespace spillway::web
