#pragma once

#include <vector>

#include "web/workspace/host.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// Opens and saves files, and lists the texts that were in the editor before.
class FileMenu {
 public:
  void draw(Workspace& workspace, Host& host);

 private:
  void drawHistory(Workspace& workspace, Host& host);

  std::vector<EarlierText> history_;  // as it was when the menu opened
};

}  // namespace spillway::web
