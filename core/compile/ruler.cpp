#include "core/compile/ruler.h"

namespace spillway {

Ruler::Ruler(const lir::Function& function, std::span<const emit::Provenance> origins) {
  for (uint32_t index = 0; index <= function.instructions.size(); ++index) measure(index, origins);
  // The parameters are there before the prologue.
  Extent& entry = extents_[&function.entry() - function.instructions.data()];
  entry.work = entry.top;
}

void Ruler::measure(uint32_t index, std::span<const emit::Provenance> origins) {
  Extent extent{topOf(row_), topOf(row_), topOf(row_)};
  bool hasOpened = false;
  for (; row_ < origins.size() && origins[row_].instruction == index; ++row_) {
    const emit::Provenance& origin = origins[row_];
    if (origin.part != emit::Part::Body)
      moves_.try_emplace({index, origin.part, origin.moved, origin.to}, middleOf(row_));
    if (origin.part == emit::Part::MovesAfter) continue;
    extent.work = middleOf(row_);
    if (!hasOpened) extent.opening = extent.work;
    hasOpened = origin.part == emit::Part::Body;
  }
  extents_.push_back(extent);
}

std::optional<Tick> Ruler::moveOf(lir::VReg vreg, lir::Location to, uint32_t index, emit::Part part) const {
  const auto move = moves_.find({index, part, vreg, to});
  return move == moves_.end() ? std::nullopt : std::optional(move->second);
}

}  // namespace spillway
