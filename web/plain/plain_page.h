#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json_writer.h"
#include "web/sheet/sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The program's side of the plain view: the sheets of the features that are in view. site/plain_view.js is the other.
class PlainPage {
 public:
  explicit PlainPage(Workspace& workspace);

  /// An array of the sections of site/sheet.d.ts, in the table's order.
  std::string json();
  /// A feature or a command that is not there is ignored, since the page may be a frame behind.
  void press(std::string_view feature, const Press& press);
  void open(std::string_view panel) { workspace_.panels().open(panel); }

  /// Takes the textarea's text. A run of typed characters is one step of undo.
  void edit(std::string_view text, bool isTyping);
  void undo(bool isRedo);
  Selection selection() const { return workspace_.document().editor().selection(); }
  void select(Selection selection);
  /// Whether anything has sent the user to the caret since the last call.
  bool takeCallToEditor();
  /// That of a card that the user has asked for since the last call, or nothing.
  std::string takeSlotToReveal();

 private:
  Bookmarks& bookmarksOf(const Panels::Entry& entry);
  void writeSection(JsonWriter& json, const Panels::Entry& entry);
  void writeSummary(JsonWriter& json);

  Workspace& workspace_;
  std::vector<Bookmarks> bookmarks_;  // for each row of the table
  uint64_t seenCaretReveals_;
};

}  // namespace spillway::web
