#include "core/regalloc/allocation.h"

namespace spillway::regalloc {

lir::Location Allocation::homeOf(lir::VReg vreg) const {
  for (const Piece& piece : pieces[vreg]) {
    if (piece.location.isSlot()) return piece.location;
  }
  return {};
}

}  // namespace spillway::regalloc
