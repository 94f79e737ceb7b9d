#include "core/locate/knowledge.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace spillway::locate {
namespace {

/// Sorts the things on which some arrivals differ into classes, of those that are equal in every one of them.
///
/// It compares each arrival with the one before, not with all, so many that differ a little cost little. Two things are
/// equal throughout just if they start equal and go through the same changes.
class Meeting {
 public:
  using Key = VersionedMap::Key;

  explicit Meeting(Values& values) : values_(values) {}

  void startArrival() { successors_.clear(); }

  void noteChange(Key key, ValueId before, ValueId after) {
    Course& course = courses_.try_emplace(key, Course{before}).first->second;
    if (isUnassigned(before) || isUnassigned(after)) course.isPerhapsUnassigned = true;
    if (before == ValueId::Unknown || after == ValueId::Unknown || values_[before].kind != values_[after].kind)
      course.isLost = true;
    if (course.isPerhapsUnassigned || course.isLost) return;
    const auto [successor, isNew] = successors_.try_emplace({course.number, before, after}, classCount_);
    if (isNew) ++classCount_;
    course.number = successor->second;
  }

  template <class Visit>
  void forEachOutcome(lir::BlockId block, Visit visit) {
    std::vector<ValueId> ofClasses(classCount_);
    for (const auto& [key, course] : courses_) {
      if (course.isPerhapsUnassigned || course.isLost) {
        visit(key, course.isPerhapsUnassigned ? ValueId::PerhapsUnassigned : ValueId::Unknown);
        continue;
      }
      ValueId& value = ofClasses[course.number];
      if (value == ValueId::Unknown) value = values_.ofMeeting(block, key, values_[course.first]);
      visit(key, value);
    }
  }

 private:
  struct Course {
    ValueId first;
    uint32_t number = 0;  // of its class so far; 0 before its first change
    bool isPerhapsUnassigned = false;
    bool isLost = false;
  };

  static bool isUnassigned(ValueId value) {
    return value == ValueId::Unassigned || value == ValueId::PerhapsUnassigned;
  }

  Values& values_;
  std::map<Key, Course> courses_;
  std::map<std::tuple<uint32_t, ValueId, ValueId>, uint32_t> successors_;  // of a class, by the present change
  uint32_t classCount_ = 1;
};

}  // namespace

Knowledge::Knowledge(const lir::Function& function, Values& values)
    : values_(values),
      firstVirtual_(kRegisterCount + function.slots.size()),
      firstLocal_(function.vregs.size()),
      firstPlace_(firstLocal_ + function.trails.localCount),
      firstReference_(firstPlace_ + firstVirtual_ + function.trails.virtuals.size()),
      map_(firstReference_ + placeCount()) {}

PlaceId Knowledge::placeOf(lir::Location location) {
  return location.isRegister() ? object::Chronicle::placeOf(location.reg())
                               : object::Chronicle::placeOf(publicIdOf(location.slot()));
}

ValueId Knowledge::operator[](PlaceId place) const {
  const ValueId plain = map_[firstPlace_ + indexOf(place)];
  return plain != ValueId::Unknown ? plain : map_[firstReference_ + indexOf(place)];
}

void Knowledge::set(PlaceId place, ValueId value) {
  const bool isMovable = values_[value].isReference && indexOf(place) < firstVirtual_;
  change(firstPlace_ + indexOf(place), isMovable ? ValueId::Unknown : value);
  map_.set(firstReference_ + indexOf(place), isMovable ? value : ValueId::Unknown);
}

void Knowledge::change(Key key, ValueId value) {
  map_.set(key, value);
  if (changes_) changes_->push_back(key);
}

void Knowledge::keepReferencesOnlyIn(std::span<const PlaceId> roots) {
  std::vector<Key> stale;
  map_.forEachFrom(firstReference_, [&](Key key, ValueId) {
    if (!std::binary_search(roots.begin(), roots.end(), PlaceId{key - firstReference_})) stale.push_back(key);
  });
  for (const Key key : stale) change(key, ValueId::Unknown);
}

void Knowledge::restore(Version version) {
  if (changes_)
    map_.compare(
        save(), version, [&](Key key, ValueId, ValueId) { changes_->push_back(key); }, firstLocal_);
  map_.restore(version);
}

void Knowledge::meet(lir::BlockId block, std::span<const Version> arrivals) {
  Meeting meeting(values_);
  for (size_t i = 1; i < arrivals.size(); ++i) {
    meeting.startArrival();
    map_.compare(arrivals[i - 1], arrivals[i],
                 [&](Key key, ValueId before, ValueId after) { meeting.noteChange(key, before, after); });
  }
  restore(arrivals[0]);
  meeting.forEachOutcome(block, [&](Key key, ValueId value) { map_.set(key, value); });
}

}  // namespace spillway::locate
