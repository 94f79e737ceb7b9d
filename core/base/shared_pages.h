#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace spillway {

/// A sparse array of pages. A copy shares them with the original until either writes.
template <class Page>
class SharedPages {
 public:
  /// Null for a page that was never written.
  const Page* find(size_t index) const { return index < pages_.size() ? pages_[index].get() : nullptr; }

  Page& own(size_t index) {
    if (index >= pages_.size() || pages_[index].use_count() != 1) unshare(index);
    return *pages_[index];
  }

  /// The memory that keeping this takes, beyond keeping `other`.
  size_t bytesBeyond(const SharedPages& other) const {
    size_t bytes = pages_.size() * sizeof(pages_[0]);
    for (size_t i = 0; i < pages_.size(); ++i) {
      if (find(i) != nullptr && find(i) != other.find(i)) bytes += sizeof(Page);
    }
    return bytes;
  }

 private:
  [[gnu::noinline]] void unshare(size_t index) {
    if (index >= pages_.size()) pages_.resize(index + 1);
    pages_[index] = pages_[index] ? std::make_shared<Page>(*pages_[index]) : std::make_shared<Page>();
  }

  std::vector<std::shared_ptr<Page>> pages_;
};

}  // namespace spillway
