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
  /// Whether the page will change without further input, if the pointer stays where it is.
  bool awaitsRest() const { return workspace_.attention().isPointingElsewhere(); }

 private:
  void drawBelowToolbar(ImRect area);
  bool showsTimeline() const;
  float heightOfStrips(Place place, float width) const;
  void drawStrips(Place place, ImRect room);
  void bringForwardWhatMatters();
  void followPointer();

  Workspace& workspace_;
  Views views_;
  Toolbar toolbar_{workspace_, views_};
  Arrangement arrangement_{workspace_, views_};

  // As they were in the last frame.
  std::string lessonTitle_;
  uint64_t caretReveals_ = 0;
  bool hadRun_ = false;
  bool hadHelp_ = false;
};

}  // namespace spillway::web
