#pragma once

#include <array>
#include <cstddef>

#include "core/base/shared_pages.h"

namespace spillway::convention {

/// A stack that is cheap to copy however deep it is, since copies share the pages that neither has changed.
template <class Entry>
class PagedStack {
 public:
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  const Entry& operator[](size_t index) const { return (*pages_.find(index / kPerPage))[index % kPerPage]; }
  const Entry& top() const { return (*this)[size_ - 1]; }
  Entry& own(size_t index) { return pages_.own(index / kPerPage)[index % kPerPage]; }
  Entry& ownTop() { return own(size_ - 1); }

  void push(const Entry& entry) { own(size_++) = entry; }
  void pop() { --size_; }
  void truncate(size_t size) { size_ = size; }

  size_t bytesBeyond(const PagedStack& other) const { return pages_.bytesBeyond(other.pages_); }

 private:
  static constexpr size_t kPerPage = 64;

  SharedPages<std::array<Entry, kPerPage>> pages_;
  size_t size_ = 0;
};

}  // namespace spillway::convention
