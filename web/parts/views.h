#pragma once

#include <imgui_internal.h>

#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

/// The kinds of drawing that a feature can have. Its place in the table says which it needs.
namespace spillway::web {

/// The body of a card, and what it adds to the card's header.
class PanelView : public View {
 public:
  virtual void draw(Workspace& workspace, Panel& panel) = 0;
  /// Asked of the card above the source: how tall its body would like to be, within `room`. Zero if it cannot say.
  virtual float wantedHeight(ImVec2 /*room*/) { return 0; }
};

/// A button or a menu of the top bar.
class ControlView : public View {
 public:
  /// A control that has a shorter form takes it when it is told that room is short.
  virtual void fold(bool /*isRoomShort*/) {}
  virtual float width(const Workspace& workspace) const = 0;
  /// At ImGui's cursor.
  virtual void draw(Workspace& workspace) = 0;
};

/// A strip across the page.
class StripView : public View {
 public:
  /// Zero if it has nothing to show.
  virtual float height(const Workspace& workspace, float width) const = 0;
  virtual void draw(Workspace& workspace, const ImRect& area) = 0;
};

}  // namespace spillway::web
