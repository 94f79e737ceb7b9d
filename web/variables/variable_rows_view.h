#pragma once

#include <optional>
#include <string>

#include <imgui_internal.h>

#include "web/variables/variables_feature.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// Draws rows of the list of a paused run, for one frame of the page.
class VariableRowPainter {
 public:
  explicit VariableRowPainter(VariablesFeature& feature);

  void paint(uint64_t row, const ImRect& box) const;

 private:
  void paintHeading(size_t depth, const ImRect& box) const;
  void paintVariable(size_t depth, const VariableList::Entry& variable, const ImRect& box) const;
  // The first two take their room off `rest`.
  void paintDeclaration(const inspect::VariableState& variable, ImRect& rest) const;
  void paintPlaces(const inspect::VariableState& variable, const std::string& key, ImRect& rest) const;
  void paintValue(const inspect::VariableState& variable, const std::string& key, const ImRect& rest) const;

  VariablesFeature& feature_;
  Workspace& workspace_;
  const DebugSession& session_;
  const inspect::RunState& state_;
  std::optional<RunVariable> lit_;
};

}  // namespace spillway::web
