#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <utility>

namespace spillway {

/// A list of ids that needs no allocation while it is short, as most of a block's are. It acts as std::vector does.
template <class Id>
class ShortList {
 public:
  ShortList() = default;
  ShortList(std::initializer_list<Id> ids) { append({ids.begin(), ids.size()}); }
  explicit ShortList(std::span<const Id> ids) { append(ids); }
  ShortList(const ShortList& other) { append(other); }
  ShortList(ShortList&& other) noexcept { swap(other); }
  ShortList& operator=(ShortList other) noexcept {
    swap(other);
    return *this;
  }
  ~ShortList() { release(); }

  Id* begin() { return isOnHeap() ? storage_.heap : storage_.within; }
  Id* end() { return begin() + size_; }
  const Id* begin() const { return isOnHeap() ? storage_.heap : storage_.within; }
  const Id* end() const { return begin() + size_; }
  auto rbegin() const { return std::reverse_iterator(end()); }
  auto rend() const { return std::reverse_iterator(begin()); }
  const Id* data() const { return begin(); }
  operator std::span<const Id>() const { return {begin(), size_}; }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Id& operator[](size_t index) { return begin()[index]; }
  Id operator[](size_t index) const { return begin()[index]; }
  Id front() const { return *begin(); }
  Id& back() { return end()[-1]; }
  Id back() const { return end()[-1]; }

  bool operator==(const ShortList& other) const { return std::equal(begin(), end(), other.begin(), other.end()); }

  void reserve(size_t count) {
    if (count > capacity_) moveToHeap(std::max<size_t>(count, size_t{2} * capacity_));
  }
  void push_back(Id id) {  // NOLINT(readability-identifier-naming): so that generic code takes it for a vector
    reserve(size_ + 1);
    begin()[size_++] = id;
  }

  // What is added must not be a view of the list itself.
  void append(std::span<const Id> ids) { insert(end(), ids); }
  void insert(const Id* before, std::span<const Id> ids) {
    const ptrdiff_t index = before - begin();
    reserve(size_ + ids.size());
    std::copy_backward(begin() + index, end(), end() + ids.size());
    std::copy(ids.begin(), ids.end(), begin() + index);
    size_ += static_cast<uint32_t>(ids.size());
  }

  void clear() { size_ = 0; }
  void truncate(size_t count) { size_ = static_cast<uint32_t>(count); }
  Id takeLast() { return begin()[--size_]; }
  void erase(const Id* place) {
    Id* gap = begin() + (place - begin());
    std::copy(gap + 1, end(), gap);
    --size_;
  }
  template <class Condition>
  void eraseIf(Condition condition) {
    truncate(std::remove_if(begin(), end(), condition) - begin());
  }

 private:
  static constexpr uint32_t kWithin = 2;

  union Storage {
    Id within[kWithin];
    Id* heap;
  };

  bool isOnHeap() const { return capacity_ > kWithin; }

  void release() {
    if (isOnHeap()) delete[] storage_.heap;
  }

  void moveToHeap(size_t capacity) {
    Id* larger = new Id[capacity];
    std::copy(begin(), end(), larger);
    release();
    storage_.heap = larger;
    capacity_ = static_cast<uint32_t>(capacity);
  }

  void swap(ShortList& other) noexcept {
    std::swap(storage_, other.storage_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  Storage storage_{};
  uint32_t size_ = 0;
  uint32_t capacity_ = kWithin;
};

}  // namespace spillway
