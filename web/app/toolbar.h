#pragma once

#include <span>
#include <string>

#include "web/cpu/cpu_view.h"
#include "web/examples/example.h"
#include "web/files/files_view.h"
#include "web/lessons/course.h"
#include "web/sharing/sharing_view.h"
#include "web/workspace/host.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The bar along the top. With less room it folds the options into one menu, and then takes two rows.
class Toolbar {
 public:
  Toolbar(Workspace& workspace, Host& host, std::span<const Example> examples, Course& course)
      : workspace_(workspace), host_(host), examples_(examples), course_(course) {}

  /// Returns the y below it.
  float draw();
  void clipboardAnswered(bool accepted);

 private:
  void drawEmbedded();
  void openInFull();
  void drawInOneRow();
  void drawInTwoRows();
  void drawTextMenus();
  void drawExamples();

  Workspace& workspace_;
  Host& host_;
  std::span<const Example> examples_;
  Course& course_;
  FileMenu file_;
  CpuButton cpu_;
  ShareButton share_;
  std::string fullLink_;  // of an embedded page
};

}  // namespace spillway::web
