#pragma once

#include <optional>
#include <string>

#include "web/sheet/sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The language menu, and all that can be done to the program's files as wholes.
class FileCommands {
 public:
  static constexpr const char* kNameField = "files:name";

  explicit FileCommands(Workspace& workspace) : workspace_(workspace) {}

  void describe(Sheet& sheet);

 private:
  /// The name that is being typed for a file.
  struct Renaming {
    std::string file;
    std::string typed = {};
    std::string problem = {};
  };

  FileSet& files() { return workspace_.document().files(); }
  void describeTabs(Sheet& sheet);
  void describeLanguages(Sheet& sheet);
  void describeAdding(Sheet& sheet);
  void describeShownFile(Sheet& sheet);
  void describeRenaming(Sheet& sheet);
  void finishRenaming();
  void remove();
  void followChange();

  Workspace& workspace_;
  std::optional<Renaming> renaming_;
};

}  // namespace spillway::web
