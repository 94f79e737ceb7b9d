#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace spillway {

// An id is an empty `enum class : uint32_t`, so that one kind of index cannot be passed for another.

template <class Id>
constexpr Id kNo = Id{UINT32_MAX};

template <class Id>
constexpr uint32_t indexOf(Id id) {
  return static_cast<uint32_t>(id);
}

template <class Id>
constexpr Id idAt(size_t index) {
  return static_cast<Id>(index);
}

/// The ids from 0 up to a count, for a range-based `for`.
template <class Id>
class IdRange {
 public:
  struct Iterator {
    uint32_t index;
    Id operator*() const { return idAt<Id>(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  explicit IdRange(size_t count) : count_(static_cast<uint32_t>(count)) {}
  Iterator begin() const { return {0}; }
  Iterator end() const { return {count_}; }

 private:
  uint32_t count_;
};

/// Gives back the room that a large pool was left with by doubling.
template <class Entry>
void trim(std::vector<Entry>& pool) {
  constexpr size_t kWorthCopying = size_t{256} << 10;
  if ((pool.capacity() - pool.size()) * sizeof(Entry) > kWorthCopying) pool.shrink_to_fit();
}

/// A dense table from ids to values: the owner of its ids, or a side table of facts about them.
template <class Id, class Value>
class IdMap {
 public:
  IdMap() = default;
  explicit IdMap(size_t count, const Value& initial = Value()) : values_(count, initial) {}

  Id add(Value value) {
    values_.push_back(std::move(value));
    return idAt<Id>(values_.size() - 1);
  }

  decltype(auto) operator[](Id id) { return values_[indexOf(id)]; }
  decltype(auto) operator[](Id id) const { return values_[indexOf(id)]; }

  uint32_t size() const { return static_cast<uint32_t>(values_.size()); }
  bool empty() const { return values_.empty(); }
  void reserve(size_t count) { values_.reserve(count); }
  void resize(size_t count, const Value& initial = Value()) { values_.resize(count, initial); }
  void trim() { spillway::trim(values_); }
  IdRange<Id> ids() const { return IdRange<Id>(values_.size()); }

  bool operator==(const IdMap&) const = default;

  auto begin() { return values_.begin(); }
  auto end() { return values_.end(); }
  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }

 private:
  std::vector<Value> values_;
};

/// A run of entries in a pool that many short lists share.
struct Slice {
  uint32_t first = 0;
  uint32_t count = 0;

  uint32_t end() const { return first + count; }

  template <class Pool>
  auto of(Pool& pool) const {
    return std::span(pool.data() + first, count);
  }

  /// What has been appended to `pool` since its size was `first`.
  template <class Pool>
  static Slice since(size_t first, const Pool& pool) {
    return {static_cast<uint32_t>(first), static_cast<uint32_t>(pool.size() - first)};
  }
};

}  // namespace spillway
