#pragma once

#include "web/code/jump_arrows.h"
#include "web/code/listing_rows.h"
#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// Where a function's arrows go, on the screen.
struct ArrowGutter {
  float right;        // where they point
  float firstRowTop;  // of the whole listing
  float rowHeight;
  const ListingRows& layout;
  RowRange rows;  // those in view
};

float widthOf(const JumpArrows& arrows);

/// The jump that is pointed at or selected stands out, as do those to such an instruction.
void drawJumpArrows(const JumpArrows& arrows, FunctionId function, const Workspace& workspace,
                    const ArrowGutter& gutter);

}  // namespace spillway::web
