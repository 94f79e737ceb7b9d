#include "core/convention/stack_log.h"

#include <bit>
#include <utility>

namespace spillway::convention {

void StackLog::Page::refineFor(uint64_t boundaries) {
  const auto needed = static_cast<unsigned>(std::countr_zero(boundaries));
  if (needed >= shift) return;
  std::vector<Mark> finer(kPageBytes >> needed);
  for (size_t i = 0; i < finer.size(); ++i) finer[i] = marks[i >> (shift - needed)];
  marks = std::move(finer);
  shift = needed;
}

Mark StackLog::at(uint64_t address) const {
  const Page* page = stack_.contains(address) ? pages_.find(pageOf(address)) : nullptr;
  return page == nullptr ? Mark() : page->marks[address % kPageBytes >> page->shift];
}

uint64_t StackLog::endOfGrain(uint64_t address, uint64_t end) const {
  const Page* page = stack_.contains(address) ? pages_.find(pageOf(address)) : nullptr;
  const uint64_t grain = page == nullptr ? kPageBytes : uint64_t{1} << page->shift;
  return address + std::min(end - address, grain - address % grain);
}

size_t StackLog::bytesBeyond(const StackLog& other) const {
  size_t bytes = pages_.bytesBeyond(other.pages_);
  for (size_t i = 0; i < stack_.size / kPageBytes; ++i) {
    const Page* page = pages_.find(i);
    if (page != nullptr && page != other.pages_.find(i)) bytes += sizeof(Mark) * page->marks.size();
  }
  return bytes;
}

}  // namespace spillway::convention
