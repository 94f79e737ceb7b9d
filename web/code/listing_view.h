#pragma once

#include "web/code/code_feature.h"
#include "web/code/jump_arrows.h"
#include "web/code/listing_rows.h"
#include "web/ui/rows.h"

namespace spillway::web {

RowGrid listingGrid();

/// Draws some rows, which are all of one function, and its arrows. Returns the width that it needs.
float drawListingRows(CodeFeature& feature, const ListingRows& rows, RowRange range, const JumpArrows& arrows,
                      const ScrollArea& scroll);

}  // namespace spillway::web
