#pragma once

#include "web/model/workspace.h"
#include "web/ui/editor_view.h"

namespace spillway::web {

/// The editor, with syntax colours, error marks, and each line's tie to its instructions.
class SourcePanel {
 public:
  void draw(Workspace& workspace, const ImRect& area, bool hasKeyboard);

 private:
  EditorView view_;
};

}  // namespace spillway::web
