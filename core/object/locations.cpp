#include "core/object/locations.h"

#include <algorithm>

namespace spillway::object {
namespace {

using PlaceId = Chronicle::PlaceId;

ValueId valueOf(LocalId local, Moment moment, const Chronicle& chronicle) {
  const auto preview = chronicle.previews.find(moment);
  if (preview == chronicle.previews.end()) return chronicle.bindings.at(local, moment);
  const auto binding = preview->second.find(local);
  return binding == preview->second.end() ? ValueId::Unknown : binding->second;
}

bool canRead(const Location& location, Moment moment, const Locations& table) {
  if (location.slot != kNo<SlotId> && !table.exists(location.slot, moment)) return false;
  const auto isAtHand = [&](ValueId value) { return !table.locationsOf(value, moment).empty(); };
  return (location.base == ValueId::Unknown || isAtHand(location.base)) &&
         (location.index == ValueId::Unknown || isAtHand(location.index));
}

Location locationOf(PlaceId place, const Locations& table) {
  if (indexOf(place) < kRegisterCount) return {.reg = static_cast<Reg>(indexOf(place))};
  const SlotId slot{indexOf(place) - kRegisterCount};
  if (indexOf(slot) < table.slots.size()) return {.is = Location::Is::Slot, .slot = slot};
  return table.chronicle.otherPlaces[indexOf(slot) - table.slots.size()];
}

// Any number of variables may equal a constant, and a place that has it is not theirs for that.
std::optional<Contents> contentsOfPlace(PlaceId place, Moment moment, const Locations& table) {
  const Chronicle& chronicle = table.chronicle;
  const ValueId id = chronicle.holdings.at(place, moment);
  if (id == ValueId::Unknown) return std::nullopt;
  const Chronicle::Value& value = chronicle.values[id];
  Contents contents = {.kind = value.kind, .isReference = value.isReference, .addressOf = value.addressOf};
  if (!value.isFixed()) contents.locals = chronicle.bindings.thingsIn(id, moment);
  std::erase_if(contents.locals, [&](LocalId local) { return indexOf(local) >= table.localCount(); });
  return contents;
}

}  // namespace

std::span<const Stop> Locations::stopsAt(uint32_t instruction) const {
  const auto firstFrom = [&](uint32_t least) {
    const auto isEarlier = [&](const Stop& stop) { return stop.instruction < least; };
    return std::partition_point(stops.data(), stops.data() + stops.size(), isEarlier);
  };
  return {firstFrom(instruction), firstFrom(instruction + 1)};
}

bool Locations::counts(const Stop& stop, std::optional<uint32_t> previous) const {
  if (stop.onlyFrom == kNo<BlockId>) return true;
  const auto changesFrames = [](Purpose purpose) {
    return purpose == Purpose::Call || purpose == Purpose::Return || purpose == Purpose::TailCall ||
           purpose == Purpose::MakeRoom;
  };
  if (previous && !changesFrames(instructions[*previous].purpose))
    return stop.onlyFrom == instructions[*previous].block;
  // The function has been called, or a call of its own has returned.
  return stop.onlyFrom == (stop.instruction == 0 ? BlockId{0} : instructions[stop.instruction - 1].block);
}

bool Locations::exists(SlotId slot, Moment moment) const {
  const uint32_t depth = instructions[chronicle.instructions[moment]].unwinding.depth;
  return slots[slot].offset + int64_t{depth} >= returnAddressOffset;
}

Whereabouts Locations::whereIs(LocalId local, Moment moment) const {
  const ValueId value = valueOf(local, moment, chronicle);
  if (value == ValueId::Unassigned) return {Presence::Unassigned};
  if (value == ValueId::PerhapsUnassigned) return {Presence::PerhapsUnassigned};
  Whereabouts whereabouts = {.locations = locationsOf(value, moment)};
  if (!whereabouts.locations.empty()) whereabouts.presence = Presence::Held;
  return whereabouts;
}

std::vector<Location> Locations::locationsOf(ValueId value, Moment moment) const {
  if (value == ValueId::Unknown) return {};
  if (chronicle.values[value].isFixed()) {
    const Location& fixed = chronicle.fixedLocations[chronicle.values[value].fixed];
    return canRead(fixed, moment, *this) ? std::vector{fixed} : std::vector<Location>();
  }
  std::vector<Location> locations;
  for (const PlaceId place : chronicle.holdings.thingsIn(value, moment)) {
    const Location location = locationOf(place, *this);
    const bool isNeedless =
        (location.is == Location::Is::Constant || location.is == Location::Is::Address) && !locations.empty();
    if (!isNeedless && canRead(location, moment, *this)) locations.push_back(location);
  }
  return locations;
}

std::optional<Contents> Locations::contentsOf(Reg reg, Moment moment) const {
  return contentsOfPlace(Chronicle::placeOf(reg), moment, *this);
}

std::optional<Contents> Locations::contentsOf(SlotId slot, Moment moment) const {
  return exists(slot, moment) ? contentsOfPlace(Chronicle::placeOf(slot), moment, *this) : std::nullopt;
}

}  // namespace spillway::object
