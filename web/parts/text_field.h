#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "web/ui/line_field.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// A field that edits a string, and is a stop for Tab.
class TextField {
 public:
  struct Result {
    bool isEdited = false;
    bool isEntered = false;
  };

  TextField(std::string name, std::string_view purpose) : name_(std::move(name)), purpose_(purpose) {}

  const std::string& name() const { return name_; }

  /// At ImGui's cursor.
  Result draw(Workspace& workspace, std::string& text, float width);
  /// Puts `fresh` in the place of `text`, and selects it from its start, ready to be replaced in turn.
  void replace(std::string& text, std::string_view fresh);

 private:
  std::string name_;
  std::string purpose_;
  LineField line_;
};

}  // namespace spillway::web
