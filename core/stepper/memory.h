#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>

#include "core/base/bits.h"
#include "core/base/shared_pages.h"
#include "core/runtime/memory.h"
#include "core/stepper/code.h"
#include "core/vm/image.h"

namespace spillway::stepper {

static_assert(std::endian::native == std::endian::little, "guest values are copied byte for byte");

using guest::MemoryRange;

/// The guest's memory. It costs only what has been written, and knows of each byte whether it has.
class Memory final : public guest::Memory {
 public:
  explicit Memory(std::shared_ptr<const guest::Image> image);

  bool read(uint64_t address, std::span<uint8_t> bytes) const override;
  bool write(uint64_t address, std::span<const uint8_t> bytes) override;
  void discard(uint64_t address, uint64_t size) override;
  bool fill(MemoryRange range, uint8_t byte);

  bool isWritable(MemoryRange range) const;
  /// All of the stack, the data or whichever writable part has this byte. It is empty if none has.
  MemoryRange writablePartAt(uint64_t address) const;
  bool wasWritten(uint64_t address) const;

  /// Like read and write, but quick for nearly all that instructions do: a small access within one line.
  template <size_t Size>
  bool load(uint64_t address, uint8_t* bytes) const {
    const Region* region = regionOfLine(address, Size);
    const Page* page = region != nullptr ? region->pages.find(region->pageOf(address)) : nullptr;
    if (page == nullptr) return read(address, {bytes, Size});
    std::memcpy(bytes, &page->bytes[address % kPageSize], Size);
    return true;
  }

  template <size_t Size>
  bool store(uint64_t address, const uint8_t* bytes) {
    auto* region = const_cast<Region*>(regionOfLine(address, Size));
    if (region == nullptr) return write(address, {bytes, Size});
    Page& page = region->pages.own(region->pageOf(address));
    std::memcpy(&page.bytes[address % kPageSize], bytes, Size);
    page.written[address % kPageSize / kLineSize] |= lowMask(Size) << address % kLineSize;
    return true;
  }

  /// The code as it is now. The image has it as it was at the start.
  const Code& code() const { return *code_; }
  /// Adds or replaces code, within the layout's room for it. Instructions of the old `code()` may not outlive this.
  void changeCode(uint64_t address, std::span<const uint8_t> bytes);

  const guest::Image& image() const { return *image_; }
  size_t bytesBeyond(const Memory& other) const;

 private:
  /// As many bytes as one word of `written` has bits.
  static constexpr uint32_t kLineSize = 64;

  struct Page {
    std::array<uint8_t, kPageSize> bytes{};
    std::array<uint64_t, kPageSize / kLineSize> written{};

    void markWritten(uint32_t offset, uint32_t size);
  };

  /// Writable memory. Its pages are numbered from the end that is used first, which keeps their table short.
  struct Region {
    MemoryRange range;
    bool growsDown = false;
    SharedPages<Page> pages;

    size_t pageOf(uint64_t address) const {
      return static_cast<size_t>((growsDown ? range.end() - 1 - address : address - range.address) / kPageSize);
    }
  };

  const Region* regionOfLine(uint64_t address, size_t size) const {
    if (address % kLineSize + size > kLineSize) return nullptr;
    for (const Region& region : regions_) {
      if (region.range.contains(address)) return &region;
    }
    return nullptr;
  }

  const Region* regionOf(MemoryRange range) const;
  bool readFixed(uint64_t address, std::span<uint8_t> bytes) const;

  template <class Change>
  bool change(MemoryRange range, Change changePiece);

  std::shared_ptr<const guest::Image> image_;
  std::shared_ptr<const Code> code_;
  std::array<Region, 6> regions_;  // the stack, the heap's two halves, the thread's page, the data and the arena
};

}  // namespace spillway::stepper
