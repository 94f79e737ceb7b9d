#pragma once

#include <optional>

#include <imgui_internal.h>

#include "web/stack/section_reader.h"
#include "web/stack/stack_feature.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// Draws the rows of one section of the stack.
class SectionPainter {
 public:
  SectionPainter(Workspace& workspace, const StackRows& rows, size_t number);

  size_t number() const { return section_.number(); }
  /// The run may move only once all rows are drawn, so a question that was clicked is returned and not yet asked.
  std::optional<WriterQuestion> paint(const StackRows::Row& row, const ImRect& box) const;

 private:
  void paintHeading(const ImRect& box) const;
  void paintValue(const StackValue& value, const ImRect& box) const;
  std::optional<WriterQuestion> paintCell(const StackCell& cell, const ImRect& box) const;
  void paintGround(const StackCell& cell, const ImRect& ground) const;

  Workspace& workspace_;
  SectionReader section_;
  std::optional<RunVariable> lit_;
};

}  // namespace spillway::web
