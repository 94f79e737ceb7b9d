#pragma once

#include <string>

#include "web/encoding/pasted_code.h"
#include "web/parts/text_field.h"
#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// One instruction, field by field and bit by bit: the selected one, or one of some bytes that were pasted.
class EncodingPanel {
 public:
  void draw(Workspace& workspace, const Panel& panel);

 private:
  void followPastedBytes(const Workspace& workspace);
  void drawSelected(const Workspace& workspace, const ImRect& heading, const ImRect& area);
  void drawPasted(const ImRect& heading, ImRect area);
  float drawChoices(const ImRect& room);

  TextField field_{KeyHolder::Bytes, "bytes", "Paste hex bytes"};
  std::string hex_;
  decode::Syntax syntax_ = decode::Syntax::Intel;
  PastedCode pasted_;
  size_t chosen_ = 0;
  float choicesHeight_ = 0;
  float height_ = 0;  // of what was last drawn
};

}  // namespace spillway::web
