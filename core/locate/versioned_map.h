#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/object/locations.h"

namespace spillway::locate {

/// A map from small numbers to values, whose earlier versions stay to be had. They are trees that share all but the
/// paths to what has changed. So keeping one costs nothing, and comparing two costs what they differ in.
class VersionedMap {
 public:
  using Key = uint32_t;
  using Value = object::ValueId;
  /// `Version()` has `Value()` at every key.
  enum class Version : uint32_t {};

  explicit VersionedMap(Key keyCount);

  Value operator[](Key key) const;
  void set(Key key, Value value);

  Version save();
  void restore(Version version);

  /// Visits the keys from `least` up at which two versions differ, in order, with their values in each.
  template <class Visit>
  void compare(Version a, Version b, Visit visit, Key least = 0) {
    compare(indexOf(a), indexOf(b), 0, topShift_, visit, least);
  }

  /// Visits the keys from `least` up that have a value in the present version. It must not be changed meanwhile.
  template <class Visit>
  void forEachFrom(Key least, Visit visit) {
    compare(
        Version(), Version{root_}, [&](Key key, Value, Value value) { visit(key, value); }, least);
  }

  /// A measure of the time and the memory that it has taken so far.
  uint64_t work() const { return comparisons_ + kWorkPerNode * nodes_.size(); }

 private:
  static constexpr unsigned kBitsPerLevel = 3;
  static constexpr uint32_t kWidth = 1U << kBitsPerLevel;
  static constexpr uint64_t kWorkPerNode = 4;

  /// The numbers of nodes, or in a leaf values. Node 0 is all zeros, and so is an empty tree of any height.
  using Node = std::array<uint32_t, kWidth>;

  uint32_t setWithin(uint32_t node, unsigned shift, Key key, Value value);

  template <class Visit>
  void compare(uint32_t a, uint32_t b, Key first, unsigned shift, Visit& visit, Key least) {
    ++comparisons_;
    for (uint32_t i = 0; i < kWidth; ++i) {
      const Key key = first + (i << shift);
      if (nodes_[a][i] == nodes_[b][i] || key + (1U << shift) <= least) continue;
      if (shift == 0) {
        visit(key, Value{nodes_[a][i]}, Value{nodes_[b][i]});
      } else {
        compare(nodes_[a][i], nodes_[b][i], key, shift - kBitsPerLevel, visit, least);
      }
    }
  }

  std::vector<Node> nodes_ = {Node()};
  uint32_t savedCount_ = 1;  // the later nodes are the present version's alone, and change in place
  uint32_t root_ = 0;
  unsigned topShift_ = 0;
  uint64_t comparisons_ = 0;
};

}  // namespace spillway::locate
