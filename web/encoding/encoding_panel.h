#pragma once

#include <string>

#include "web/encoding/encoding_feature.h"
#include "web/encoding/pasted_code.h"
#include "web/parts/text_field.h"
#include "web/parts/views.h"

namespace spillway::web {

class EncodingPanel final : public PanelView {
 public:
  explicit EncodingPanel(EncodingFeature& feature) : feature_(feature) {}

  void draw(Workspace& workspace, Panel& panel) override;

 private:
  void followPastedBytes(const Workspace& workspace);
  void drawSelected(const Workspace& workspace, const ImRect& heading, const ImRect& area);
  void drawPasted(const ImRect& heading, ImRect area);
  float drawChoices(const ImRect& room);

  EncodingFeature& feature_;
  TextField field_{"bytes", "Paste hex bytes"};
  std::string hex_;
  decode::Syntax syntax_ = decode::Syntax::Intel;
  PastedCode pasted_;
  size_t chosen_ = 0;
  float choicesHeight_ = 0;
  float height_ = 0;  // of what was last drawn
};

}  // namespace spillway::web
