#pragma once

#include <optional>
#include <span>

#include <imgui_internal.h>

#include "web/heap/heap_rows.h"
#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// Where the heap's rows go. In a narrow panel, an object's fields take a second line.
struct HeapGrid {
  explicit HeapGrid(float width);

  float topOf(size_t row) const;

  bool isNarrow;
  float rowHeight;
};

/// Draws the roots at the left, the objects in the middle, and their references to each other at the right.
class HeapPainter {
 public:
  HeapPainter(Workspace& workspace, const HeapGrid& grid, const ScrollArea& scroll);

  void paintRoot(const PlacedRoot& placed) const;
  void paintEntry(size_t row) const;
  void paintLinks(size_t row) const;

 private:
  /// Of its first line.
  float middleOf(size_t row) const;
  ImRect boxOf(size_t row) const;
  // Each returns the x where it ends.
  float paintAddress(const inspect::HeapEntry& entry, const ImRect& box, ImVec2 at) const;
  std::optional<float> paintFields(const inspect::HeapEntry& entry, std::span<const inspect::HeapField> fields,
                                   ImVec2 at, float right) const;
  void paintObject(const inspect::HeapEntry& entry, const ImRect& box, ImVec2 at) const;

  Workspace& workspace_;
  const DebugSession& session_;
  const inspect::RunState& state_;
  const inspect::HeapView& heap_;
  HeapGrid grid_;
  const ScrollArea& scroll_;
  std::optional<RunVariable> lit_;
  float rootsRight_;
  float left_;
  float right_;
  bool hasCollected_;
};

}  // namespace spillway::web
