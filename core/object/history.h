#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/base/grouped.h"

namespace spillway::object {

/// A time at which a function can be looked at: before an instruction, at a stop, or while a call is under way. One
/// address may have several, which differ in what the source has done. They are numbered in the order of the code.
enum class Moment : uint32_t {};

/// What each of some things is at every moment, kept as its changes.
template <class Thing, class State>
class History {
 public:
  struct Change {
    Moment from;
    State state;
  };
  using Changes = typename Grouped<Thing, Change>::Entries;

  History() = default;
  /// The changes are in the order of their moments. Before its first, a thing is `State()`.
  History(size_t thingCount, size_t stateCount, const Changes& changes) : changes_(thingCount, changes) {
    typename Grouped<State, Thing>::Entries visits;
    IdMap<State, Thing> latest(stateCount, kNo<Thing>);
    for (const Thing thing : IdRange<Thing>(thingCount)) {
      for (const Change change : changes_[thing]) {
        if (std::exchange(latest[change.state], thing) != thing) visits.emplace_back(change.state, thing);
      }
    }
    visitors_ = {stateCount, visits};
  }

  State at(Thing thing, Moment moment) const {
    const std::span<const Change> all = changes_[thing];
    const auto later = std::partition_point(all.begin(), all.end(), [&](Change each) { return each.from <= moment; });
    return later == all.begin() ? State() : later[-1].state;
  }

  std::span<const Change> changesOf(Thing thing) const { return changes_[thing]; }

  /// In the order of their ids.
  std::vector<Thing> thingsIn(State state, Moment moment) const {
    std::vector<Thing> things;
    for (const Thing thing : visitors_[state]) {
      if (at(thing, moment) == state) things.push_back(thing);
    }
    return things;
  }

  size_t changeCount() const { return changes_.valueCount(); }

 private:
  Grouped<Thing, Change> changes_;
  Grouped<State, Thing> visitors_;  // the things that are ever in each state
};

}  // namespace spillway::object
