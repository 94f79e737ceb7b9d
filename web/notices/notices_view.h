#pragma once

#include <string>

#include "web/workspace/workspace.h"

namespace spillway::web {

/// Floats over the bottom of the page: the workspace's notice, or else the warning that the text is not being stored.
class NoticeBar {
 public:
  /// It keeps above `bottom`.
  void draw(Workspace& workspace, const std::string& storageWarning, float bottom);

 private:
  bool isWarningDismissed_ = false;
};

}  // namespace spillway::web
