#pragma once

#include <cstdint>
#include <string>

#include "web/app/arrangement.h"
#include "web/app/toolbar.h"
#include "web/app/views.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The graphical view, as a plain Dear ImGui application: each feature's drawing in its place.
class Application {
 public:
  explicit Application(Workspace& workspace) : workspace_(workspace), views_(workspace.panels()) {}

  void draw();

 private:
  void followWorkspace();
  void drawCard(const Card& card);
  void offerKeys(const Card& card);
  void drawSizeButton(Place card, Panel& panel);
  void followPointer();

  Workspace& workspace_;
  Views views_;
  Toolbar toolbar_{workspace_, views_};
  Arrangement arrangement_{workspace_};

  std::string shownLesson_;
  uint64_t seenCaretReveals_ = 0;
  bool wasRunning_ = false;
  bool pointerRests_ = false;
};

}  // namespace spillway::web
