#pragma once

#include <cstddef>

#include "core/base/id.h"

namespace spillway {

/// Union-find over ids, each of which starts in a set of its own.
template <class Id>
class DisjointSets {
 public:
  explicit DisjointSets(size_t count) {
    parents_.reserve(count);
    for (const Id id : IdRange<Id>(count)) parents_.add(id);
  }

  /// The member that stands for the whole set, until the next `join`.
  Id rootOf(Id id) {
    while (parents_[id] != id) {
      parents_[id] = parents_[parents_[id]];
      id = parents_[id];
    }
    return id;
  }

  /// The second's root becomes that of both.
  void join(Id first, Id second) {
    const Id root = rootOf(second);
    parents_[rootOf(first)] = root;
  }

 private:
  IdMap<Id, Id> parents_;
};

}  // namespace spillway
