#include "core/convention/leftovers.h"

#include <algorithm>
#include <vector>

#include "core/base/bits.h"

namespace spillway::convention {
namespace {

uint8_t byteOf(const WideBits& bits, size_t index) { return static_cast<uint8_t>(bits[index / 8] >> 8 * (index % 8)); }

size_t sizeOfRegister(Reg reg) { return classOf(reg) == RegisterClass::Vector ? sizeof(WideBits) : sizeof(uint64_t); }

}  // namespace

WideBits maskOfBytes(size_t size) {
  WideBits mask{};
  for (size_t i = 0; 8 * i < size; ++i) mask[i] = lowMask(static_cast<unsigned>(8 * (size - 8 * i)));
  return mask;
}

bool Leftovers::isIn(Part part) const {
  if (!touched_.contains(part.reg)) return false;
  const WideBits& bits = registers_[static_cast<size_t>(part.reg)].bits;
  for (unsigned i = 0; 8 * i < part.size; ++i) {
    if ((bits[i] & lowMask(8 * (part.size - 8 * i))) != 0) return true;
  }
  return false;
}

Leftover Leftovers::in(Part part) const {
  if (!touched_.contains(part.reg)) return {};
  Leftover leftover = registers_[static_cast<size_t>(part.reg)];
  const WideBits mask = maskOfBytes(part.size);
  for (size_t i = 0; i < mask.size(); ++i) leftover.bits[i] &= mask[i];
  return leftover;
}

void Leftovers::put(Part part, const Leftover& leftover) {
  Leftover& own = registers_[static_cast<size_t>(part.reg)];
  if (!touched_.contains(part.reg)) own.bits = {};
  const WideBits mask = maskOfBytes(part.size);
  for (size_t i = 0; i < mask.size(); ++i) own.bits[i] = (own.bits[i] & ~mask[i]) | (leftover.bits[i] & mask[i]);
  if (leftover.any()) own.origin = leftover.origin;
  touched_ = own.any() ? touched_ | RegisterSet{part.reg} : touched_ - RegisterSet{part.reg};
}

void Leftovers::clear(Part part) {
  if (part.size == sizeOfRegister(part.reg)) return clear(RegisterSet{part.reg});
  if (isIn(part)) put(part, {});
}

void Leftovers::fill(RegisterSet registers, size_t firstByte, Origin origin) {
  const WideBits kept = maskOfBytes(firstByte);
  for (const Reg reg : registers) {
    Leftover& own = registers_[static_cast<size_t>(reg)];
    const bool keepsSome = firstByte > 0 && isIn(Part{reg, static_cast<uint8_t>(firstByte)});
    const size_t words = sizeOfRegister(reg) / sizeof(uint64_t);
    for (size_t i = 0; i < words; ++i) own.bits[i] = (keepsSome ? own.bits[i] : 0) | ~kept[i];
    origin.reg = reg;
    if (!keepsSome) own.origin = origin;
  }
  touched_ = touched_ | registers;
}

void Leftovers::putInFlags(stepper::Flags which, stepper::Flags leftover, const Origin& origin) {
  flags_ = (flags_ & ~which) | (leftover & which);
  if ((leftover & which) != 0) originOfFlags_ = origin;
}

const Leftovers::Page* Leftovers::pageAt(uint64_t address) const {
  const auto found = pages_.find(address - address % kPageBytes);
  return found == pages_.end() ? nullptr : found->second.get();
}

Leftovers::Page& Leftovers::ownPageAt(uint64_t address) {
  std::shared_ptr<Page>& page = pages_[address - address % kPageBytes];
  if (page.use_count() != 1) page = page ? std::make_shared<Page>(*page) : std::make_shared<Page>();
  return *page;
}

uint64_t Leftovers::cleanPrefixOf(MemoryRange range) const {
  for (auto page = pages_.lower_bound(range.address - range.address % kPageBytes); page != pages_.end(); ++page) {
    for (uint64_t address = std::max(page->first, range.address); address - page->first < kPageBytes; ++address) {
      if (!range.contains(address)) return range.size;
      if (page->second->bits[address % kPageBytes] != 0) return address - range.address;
    }
  }
  return range.size;
}

Leftover Leftovers::in(MemoryRange range) const {
  Leftover leftover;
  for (uint64_t i = range.size; i-- > 0;) {
    const uint64_t offset = (range.address + i) % kPageBytes;
    const Page* page = pageAt(range.address + i);
    if (page == nullptr || page->bits[offset] == 0) continue;
    leftover.bits[i / 8] |= uint64_t{page->bits[offset]} << 8 * (i % 8);
    leftover.origin = page->origins[offset / kBytesPerOrigin];
  }
  return leftover;
}

void Leftovers::putByte(uint64_t address, uint8_t bits, const Origin& origin) {
  Page& page = ownPageAt(address);
  page.bits[address % kPageBytes] = bits;
  page.origins[address % kPageBytes / kBytesPerOrigin] = origin;
}

void Leftovers::put(MemoryRange range, const Leftover& leftover) {
  clear(range);
  for (size_t i = 0; i < range.size; ++i) {
    if (const uint8_t bits = byteOf(leftover.bits, i); bits != 0) putByte(range.address + i, bits, leftover.origin);
  }
}

void Leftovers::clear(MemoryRange range) {
  for (uint64_t done = cleanPrefixOf(range); done < range.size;) {
    const uint64_t offset = (range.address + done) % kPageBytes;
    const uint64_t size = std::min(range.size - done, kPageBytes - offset);
    std::fill_n(&ownPageAt(range.address + done).bits[offset], size, 0);
    done += size;
    done += cleanPrefixOf({range.address + done, range.size - done});
  }
}

void Leftovers::forget(MemoryRange range) {
  const uint64_t lastPage = range.end() - range.end() % kPageBytes;
  pages_.erase(pages_.lower_bound(range.address), pages_.lower_bound(lastPage));
  clear(range);
}

void Leftovers::copy(MemoryRange to, uint64_t from) {
  struct Moved {
    uint64_t offset;
    uint8_t bits;
    Origin origin;
  };
  std::vector<Moved> moved;
  for (uint64_t i = cleanPrefixOf({from, to.size}); i < to.size;
       i += 1 + cleanPrefixOf({from + i + 1, to.size - i - 1})) {
    const Leftover byte = in(MemoryRange{from + i, 1});
    moved.push_back({i, byteOf(byte.bits, 0), byte.origin});
  }
  clear(to);
  for (const Moved& byte : moved) putByte(to.address + byte.offset, byte.bits, byte.origin);
}

size_t Leftovers::bytesBeyond(const Leftovers& other) const {
  constexpr size_t kBytesPerNode = 64;
  size_t bytes = 0;
  for (const auto& [address, page] : pages_)
    bytes += kBytesPerNode + (other.pageAt(address) == page.get() ? 0 : sizeof(Page));
  return bytes;
}

}  // namespace spillway::convention
