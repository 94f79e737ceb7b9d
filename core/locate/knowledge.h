#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/locate/values.h"
#include "core/locate/versioned_map.h"

namespace spillway::locate {

using PlaceId = object::Chronicle::PlaceId;

/// The value that each virtual register, local and place is known to have at one time.
class Knowledge {
 public:
  using Key = VersionedMap::Key;
  using Version = VersionedMap::Version;

  Knowledge(const lir::Function& function, Values& values);

  static PlaceId placeOf(lir::Location location);
  PlaceId placeOf(VirtualId object) const { return PlaceId{firstVirtual_ + indexOf(object)}; }
  uint32_t placeCount() const { return firstReference_ - firstPlace_; }

  ValueId operator[](lir::VReg vreg) const { return map_[indexOf(vreg)]; }
  ValueId operator[](LocalId local) const { return map_[firstLocal_ + indexOf(local)]; }
  ValueId operator[](PlaceId place) const;

  void set(lir::VReg vreg, ValueId value) { map_.set(indexOf(vreg), value); }
  void set(LocalId local, ValueId value) { change(firstLocal_ + indexOf(local), value); }
  void set(PlaceId place, ValueId value);

  /// Empties the registers and slots that have references, but for these, which are sorted.
  void keepReferencesOnlyIn(std::span<const PlaceId> roots);

  Version save() { return map_.save(); }
  void restore(Version version);
  /// Restores what is true whichever of these a block is entered with. It is the first of them, if that is.
  void meet(lir::BlockId block, std::span<const Version> arrivals);

  /// From here on, it notes which locals and places may have changed.
  void startWatching() { changes_.emplace(); }
  template <class VisitLocal, class VisitPlace>
  void takeChanges(VisitLocal visitLocal, VisitPlace visitPlace) {
    for (const Key key : *changes_) {
      if (key < firstPlace_) {
        visitLocal(LocalId{key - firstLocal_});
      } else {
        visitPlace(PlaceId{(key - firstPlace_) % placeCount()});
      }
    }
    changes_->clear();
  }

  uint64_t work() const { return map_.work(); }

 private:
  void change(Key key, ValueId value);

  Values& values_;
  uint32_t firstVirtual_;  // among the places

  // A place has a second key for when it holds a reference, so that a safepoint finds those without a search.
  Key firstLocal_;
  Key firstPlace_;
  Key firstReference_;
  VersionedMap map_;
  std::optional<std::vector<Key>> changes_;
};

}  // namespace spillway::locate
