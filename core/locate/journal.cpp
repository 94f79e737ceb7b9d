#include "core/locate/journal.h"

#include <utility>

namespace spillway::locate {

Journal::Journal(const lir::Trails& trails, Knowledge& known, object::Chronicle& chronicle)
    : known_(known), chronicle_(chronicle), locals_(trails.localCount), places_(known.placeCount()) {
  for (const VirtualId object : trails.virtuals.ids())
    chronicle.otherPlaces.push_back({.is = object::Location::Is::Virtual, .object = object});
  known.restore({});
  known.startWatching();
}

object::Moment Journal::mark(uint32_t instruction) {
  const auto noteIn = [&](auto& written, auto& changes) {
    return [&](auto thing) {
      const ValueId value = known_[thing];
      if (std::exchange(written[thing], value) != value) changes.push_back({thing, {next(), value}});
    };
  };
  known_.takeChanges(noteIn(locals_, bindings_), noteIn(places_, holdings_));
  return chronicle_.instructions.add(instruction);
}

void Journal::noteMerged(ValueId value, const object::Location& location) {
  (location.is == object::Location::Is::Memory ? validMemory_ : validAddresses_).push_back(addPlace(value, location));
}

void Journal::endBlock() {
  forgetMemory();
  forget(validAddresses_);
}

void Journal::forget(std::vector<PlaceId>& places) {
  for (const PlaceId place : places) holdings_.push_back({place, {next(), ValueId::Unknown}});
  places.clear();
}

PlaceId Journal::addPlace(ValueId value, const object::Location& location) {
  chronicle_.otherPlaces.push_back(location);
  const PlaceId place = places_.add(value);
  holdings_.push_back({place, {next(), value}});
  return place;
}

void Journal::finish() {
  chronicle_.bindings = {locals_.size(), chronicle_.values.size(), bindings_};
  chronicle_.holdings = {places_.size(), chronicle_.values.size(), holdings_};
}

}  // namespace spillway::locate
