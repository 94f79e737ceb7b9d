#pragma once

#include "web/source/completer.h"
#include "web/source/find_view.h"
#include "web/ui/editor_view.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The editor, with syntax colours, error marks, and each line's tie to its instructions.
class SourcePanel {
 public:
  void draw(Workspace& workspace, const ImRect& area);

 private:
  void applyKeys(Workspace& workspace);
  void followPointer(Workspace& workspace, const EditorView::Result& result);

  EditorView view_;
  FindBar find_;
  Completer completer_;
};

}  // namespace spillway::web
