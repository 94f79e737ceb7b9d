#pragma once

#include <functional>
#include <list>
#include <optional>
#include <string>
#include <string_view>

#include "web/parts/text_field.h"
#include "web/sheet/sheet.h"
#include "web/ui/draw.h"
#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// Draws a description in ImGui's flow, and runs the commands that are pressed. A slider and the editor are left to
/// their features to draw.
class SheetView {
 public:
  using Describe = std::function<void(Sheet&)>;

  SheetView(Workspace& workspace, Describe describe);
  SheetView(const SheetView&) = delete;
  SheetView& operator=(const SheetView&) = delete;
  ~SheetView();

  /// All of it, as wide as the window has room for.
  void drawAll();

  // For a feature that lays out its own commands. A part that is not described is not drawn, and has no width.

  /// `width` is a field's, or what text wraps at. Without one, a part takes what it needs.
  void draw(std::string_view id, float width = 0);
  /// A button with a shorter label, which may be empty, and an icon. Its tooltip has the whole label.
  void drawBriefly(std::string_view id, std::string_view label, std::optional<draw::Icon> icon = {});
  /// A menu with an icon for its label, and a choice with none.
  void drawMenuAsIcon(std::string_view id, draw::Icon icon);
  void drawValueAlone(std::string_view id);
  /// Left of the controls that the header has so far.
  void drawInHeader(Panel& panel, std::string_view id);
  float widthOf(std::string_view id);
  const Part* find(std::string_view id);
  /// Runs a command for a key, or for a click on a picture.
  void press(const Press& press);

 private:
  /// It is described once in a frame, so what a command changes shows in the next.
  const Part& whole();

  void drawPart(const Part& part, float width);
  void drawParts(const Part& whole, float width);
  /// Returns what it covers.
  ImRect drawAt(const Part& part, ImVec2 corner, float width);
  void drawContent(const Part& part, float width);
  void drawWords(const Part& part, float width);
  void drawCode(const Part& part, float width);
  void drawLine(const Part& line, float width);
  void drawList(const Part& list, float width);
  void drawTable(const Part& table, float width);
  void drawButton(const Part& part);
  void drawField(const Part& part, float width);
  void drawMenu(const Part& menu);
  /// After its button, which has said whether it is open.
  void fillMenu(const Part& menu, bool isOpen);
  void drawItems(const Part& menu);

  Workspace& workspace_;
  Describe describe_;
  Bookmarks bookmarks_;
  std::optional<Sheet> sheet_;
  int describedFrame_ = -1;
  std::list<TextField> fields_;
  Tone tone_ = Tone::Plain;  // of the part that is being drawn, or the nearest around it that has one
};

}  // namespace spillway::web
