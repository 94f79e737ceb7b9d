#pragma once

#include <string>

#include "web/workspace/workspace.h"

namespace spillway::web {

/// Runs the tests on the real CPU, and shows its results beside the stepper's. With no server, it gives the command.
class CpuButton {
 public:
  static float width();
  void draw(Workspace& workspace);

  void clipboardAnswered(bool accepted) { isCopied_ = accepted; }

 private:
  void press(Workspace& workspace);
  void drawAnswer(const Workspace& workspace);
  void drawCommand(std::string_view lead);

  std::string command_;  // empty if the source is too large for a link
  bool isCopied_ = false;
};

}  // namespace spillway::web
