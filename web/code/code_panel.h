#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>

#include "web/code/jump_arrows.h"
#include "web/code/listing_rows.h"
#include "web/parts/views.h"

namespace spillway::web {

class CodePanel final : public PanelView {
 public:
  void draw(Workspace& workspace, Panel& panel) override;

 private:
  std::optional<ImRect> takeReveal(const Attention& attention, bool isPointerHere);
  void followListing(const Document& document);
  /// Returns the rows in view.
  RowRange layOutView(ScrollArea& scroll);
  /// Returns the width that the rows in view need.
  float paintRows(Workspace& workspace, const ScrollArea& scroll, RowRange visible);
  const JumpArrows& arrowsOf(const Document& document, FunctionId function);

  uint64_t seenAttention_ = 0;
  float width_ = 0;  // of the rows that were last in view
  std::shared_ptr<const Compilation> shown_;
  ListingRows rows_;
  std::map<FunctionId, JumpArrows> arrows_;  // of the functions that have been in view
};

}  // namespace spillway::web
