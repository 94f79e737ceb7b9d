#pragma once

#include <cstdint>
#include <unordered_map>
#include <variant>
#include <vector>

#include "core/base/grouped.h"
#include "core/ir/trail.h"
#include "core/lir/ids.h"
#include "core/meta/symbol.h"

namespace spillway::lir {

// What is known of a value that a trail names, beyond what the instruction that defines it says, if there is one.

/// Its instruction gives it the bits of another.
struct Alias {
  VReg original;
};

/// Its instruction reads the slot of a variable.
struct LocalLoad {
  SlotId slot;
};

/// A load that its user makes for itself. Until then, the value is in memory.
struct MergedLoad {
  PointId point;
  SlotId array = kNo<SlotId>;  // if it is in the frame
  VReg base = kNo<VReg>;
  VReg index = kNo<VReg>;
  uint8_t scale = 1;
  int32_t displacement = 0;
  Type indexType = Type::I32;
};

/// An `offset` that its users compute for themselves. The value is the address that such a load would read.
struct MergedOffset {
  MergedLoad sum;
};

/// A ptr into a slot or else to a symbol, which is known whether or not any register has it.
struct FixedAddress {
  SlotId slot = kNo<SlotId>;
  Symbol symbol;
  int32_t displacement = 0;
};

using Meaning = std::variant<Alias, LocalLoad, MergedLoad, MergedOffset, FixedAddress, TrailConstant, VirtualId>;

using Binding = spillway::Binding<VReg>;

/// The trails of the SSA form, as selection has left them.
struct Trails : TrailOutline {
  std::vector<Binding> bindings;
  Grouped<BlockId, PointId> pointsOf;
  std::vector<Cue> cues;  // parallel to the function's instructions
  std::unordered_map<VReg, Meaning> meanings;
  std::vector<Binding> parameters;
  IdMap<VReg, LocalId> madeFor;  // of an argument's address, the argument

  /// The address of either kind of merged value, if it is this point that makes it.
  const MergedLoad* mergedAt(PointId point, VReg vreg) const {
    const MergedOffset* offset = meaningOf<MergedOffset>(vreg);
    const MergedLoad* merged = offset != nullptr ? &offset->sum : meaningOf<MergedLoad>(vreg);
    return merged != nullptr && merged->point == point ? merged : nullptr;
  }

  template <class Kind>
  const Kind* meaningOf(VReg vreg) const {
    const auto found = meanings.find(vreg);
    return found == meanings.end() ? nullptr : std::get_if<Kind>(&found->second);
  }
};

}  // namespace spillway::lir
