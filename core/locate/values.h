#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "core/lir/lir.h"
#include "core/object/locations.h"

namespace spillway::locate {

using object::ValueId;

/// Gives out the ids of a chronicle's values. Asked again about the same event, as on a second look at a loop, it
/// gives the same.
class Values {
 public:
  using Info = object::Chronicle::Value;

  Values(const lir::Function& function, object::Chronicle& chronicle);

  const Info& operator[](ValueId value) const { return chronicle_.values[value]; }

  /// What the virtual register's instruction makes, or the constant that it is.
  ValueId of(lir::VReg vreg);
  ValueId of(const TrailConstant& constant);
  ValueId of(const lir::FixedAddress& address);
  ValueId ofArray(lir::SlotId slot);
  /// What a trail's binding number `index` makes.
  ValueId ofBinding(uint32_t index, Info info);
  /// What some things have where paths meet in a block. `least` tells them from the others there.
  ValueId ofMeeting(lir::BlockId block, uint32_t least, Info info);

  ValueId add(Info info) { return chronicle_.values.add(info); }
  ValueId addFixed(Info info, const object::Location& location);

 private:
  ValueId ofConstant(Kind kind, bool isReference, const WideBits& bits);

  const lir::Function& function_;
  object::Chronicle& chronicle_;
  IdMap<lir::VReg, ValueId> ofVRegs_;
  IdMap<lir::SlotId, ValueId> ofArrays_;
  std::vector<ValueId> ofBindings_;
  std::map<std::tuple<Kind, bool, WideBits>, ValueId> ofConstants_;
  std::map<std::tuple<lir::SlotId, uint32_t, int32_t>, ValueId> ofAddresses_;
  std::map<std::tuple<lir::BlockId, uint32_t, Kind>, ValueId> ofMeetings_;
};

constexpr object::BlockId publicIdOf(lir::BlockId block) { return object::BlockId{indexOf(block)}; }
constexpr object::SlotId publicIdOf(lir::SlotId slot) { return object::SlotId{indexOf(slot)}; }

inline object::Location locationOf(const lir::FixedAddress& address) {
  return {.is = object::Location::Is::Address,
          .slot = publicIdOf(address.slot),
          .symbol = address.symbol,
          .displacement = address.displacement};
}

}  // namespace spillway::locate
