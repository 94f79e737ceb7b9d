#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "web/document/relatives.h"
#include "web/reference/help.h"
#include "web/source/file_commands.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// The editor, with syntax colours, error marks, and each line's tie to its instructions. Lines count from 0.
class SourceFeature final : public Feature {
 public:
  using Feature::Feature;

  void describe(Sheet& sheet) override;
  FileCommands& fileCommands() { return fileCommands_; }

  /// The variable at a character of a line, or else the line; nothing outside the functions.
  std::optional<Subject> subjectAt(size_t line, std::optional<size_t> offsetInLine) const;
  /// On the variable under the pointer, in a run, or else on the operation at a character.
  std::optional<Help> helpAt(size_t line, size_t offsetInLine) const;
  /// Names the variable under the pointer, or else says where the caret is.
  std::string status() const;

 private:
  void describeCaretLine(Sheet& sheet);

  FileCommands fileCommands_{workspace()};
};

std::unique_ptr<View> viewOf(SourceFeature& feature);

}  // namespace spillway::web
