#include "core/opt/cell_trails.h"

#include <array>
#include <utility>
#include <vector>

#include "core/meta/object_layout.h"

namespace spillway::opt {

void CellTrails::addCells(uint32_t count) {
  firstLocal_ = std::exchange(trails_.localCount, trails_.localCount + count);
}

void CellTrails::noteAllocation(ssa::ValueId allocation, const std::map<uint32_t, CellId>& cells,
                                const IdMap<CellId, ssa::ValueId>& values) {
  if (!trails_.areKept()) return;
  VirtualFields object = {function_.typeOf(allocation)};
  if (isArray(object.type)) object.length = static_cast<uint32_t>(function_.bitsOf(function_.operand(allocation, 0)));
  std::vector<ssa::Binding> writes = {{kNo<LocalId>, allocation}};
  for (const auto& [offset, cell] : cells) {
    if (offset == kMarkOffset) continue;
    object.fields.emplace_back(offset, localFor(cell));
    writes.push_back({localFor(cell), values[cell]});
  }
  trails_.removedAllocations.emplace(allocation, trails_.virtuals.add(std::move(object)));

  // The object has to be there before a variable can be given it.
  Slice& own = pointOf(allocation).writes;
  for (const ssa::Binding& binding : std::exchange(own, {}).of(trails_.bindings)) writes.push_back(binding);
  trails_.extend(own, writes);
}

void CellTrails::noteStore(ssa::ValueId store, CellId cell, ssa::ValueId value) {
  if (trails_.areKept()) trails_.extend(pointOf(store).writes, std::array{ssa::Binding{localFor(cell), value}});
}

void CellTrails::noteOnEntry(const ssa::Block& block, CellId cell, ssa::ValueId value) {
  if (block.trail.empty()) return;
  Point& first = trails_.points[trails_.points[block.trail.last].next];
  trails_.extend(first.reads, std::array{ssa::Binding{localFor(cell), value}});
}

}  // namespace spillway::opt
