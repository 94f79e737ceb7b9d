#pragma once

#include "web/parts/sheet_view.h"
#include "web/source/file_commands.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// The menus in the source's header, and under it a tab for each file if there are several.
class FileBar {
 public:
  FileBar(Workspace& workspace, FileCommands& commands);

  /// Takes its room off the top of `body`.
  void draw(Panel& panel, ImRect& body);

 private:
  void drawFileTabs(ImRect& body);
  void drawRenaming(ImRect& body);

  Workspace& workspace_;
  SheetView commands_;
  bool wasRenaming_ = false;
};

}  // namespace spillway::web
