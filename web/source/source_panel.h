#pragma once

#include "web/parts/views.h"
#include "web/source/completer.h"
#include "web/source/find_view.h"
#include "web/ui/editor_view.h"

namespace spillway::web {

class SourcePanel final : public PanelView {
 public:
  void draw(Workspace& workspace, Panel& panel) override;

 private:
  void applyKeys(Workspace& workspace);
  void followPointer(Workspace& workspace, const EditorView::Result& result);

  EditorView view_;
  FindBar find_;
  Completer completer_;
  uint64_t seenCaretReveals_ = 0;
};

}  // namespace spillway::web
