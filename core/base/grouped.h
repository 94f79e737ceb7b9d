#pragma once

#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "core/base/id.h"

namespace spillway {

/// A list of values for each id, all in one array. Built once: by a counting sort that keeps each list's order, or
/// one list after the other.
template <class Id, class Value>
class Grouped {
 public:
  using Entries = std::vector<std::pair<Id, Value>>;

  Grouped() = default;

  Grouped(size_t idCount, const Entries& entries) : starts_(idCount + 1, 0), values_(entries.size()) {
    for (const auto& entry : entries) ++starts_[indexOf(entry.first)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
      values_[--starts_[indexOf(entry->first)]] = entry->second;
    }
  }

  void reserve(size_t idCount, size_t valueCount) {
    starts_.reserve(idCount + 1);
    values_.reserve(valueCount);
  }

  /// Starts the list of the next id, which `append` then adds to.
  void startList() {
    if (starts_.empty()) starts_.push_back(0);
    starts_.push_back(starts_.back());
  }
  void append(const Value& value) {
    values_.push_back(value);
    ++starts_.back();
  }

  std::span<const Value> operator[](Id id) const { return slice(id).of(values_); }
  std::span<Value> operator[](Id id) { return slice(id).of(values_); }

  size_t idCount() const { return starts_.empty() ? 0 : starts_.size() - 1; }
  size_t valueCount() const { return values_.size(); }

 private:
  Slice slice(Id id) const { return {starts_[indexOf(id)], starts_[indexOf(id) + 1] - starts_[indexOf(id)]}; }

  std::vector<uint32_t> starts_;
  std::vector<Value> values_;
};

}  // namespace spillway
