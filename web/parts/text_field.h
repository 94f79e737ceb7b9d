#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "web/ui/line_field.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// A field that edits one of the workspace's strings, and is a stop for Tab.
class TextField {
 public:
  struct Result {
    bool isEdited = false;
    bool isEntered = false;
  };

  TextField(KeyHolder holder, std::string name, std::string_view purpose)
      : holder_(holder), name_(std::move(name)), purpose_(purpose) {}

  /// At ImGui's cursor.
  Result draw(Workspace& workspace, std::string& text, float width);
  /// Puts `fresh` in the place of `text`, and selects it from its start, ready to be replaced in turn.
  void replace(std::string& text, std::string_view fresh);

 private:
  KeyHolder holder_;
  std::string name_;
  std::string_view purpose_;
  LineField line_;
};

}  // namespace spillway::web
