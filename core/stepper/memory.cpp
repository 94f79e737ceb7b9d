#include "core/stepper/memory.h"

#include <algorithm>

#include "core/base/check.h"

namespace spillway::stepper {
namespace {

/// Cuts a range where it crosses a multiple of `unit`, and visits each piece's address and size.
template <class Visit>
void forEachPiece(MemoryRange range, uint32_t unit, Visit visit) {
  const uint64_t end = range.end();
  for (uint64_t address = range.address; address < end;) {
    const auto size = static_cast<uint32_t>(std::min(end - address, unit - address % unit));
    visit(address, size);
    address += size;
  }
}

/// Reads from the pages that start with `contents` at `start`, and are filled up with `filler`.
bool readFromPages(uint64_t start, std::span<const uint8_t> contents, uint8_t filler, uint64_t address,
                   std::span<uint8_t> bytes) {
  if (!guest::pagesAt(start, contents.size()).contains({address, bytes.size()})) return false;
  const std::span<const uint8_t> rest =
      contents.subspan(std::min(static_cast<size_t>(address - start), contents.size()));
  std::fill(std::copy_n(rest.begin(), std::min(rest.size(), bytes.size()), bytes.begin()), bytes.end(), filler);
  return true;
}

}  // namespace

void Memory::Page::markWritten(uint32_t offset, uint32_t size) {
  forEachPiece({offset, size}, kLineSize, [&](uint64_t start, uint32_t count) {
    written[start / kLineSize] |= lowMask(count) << start % kLineSize;
  });
}

Memory::Memory(std::shared_ptr<const guest::Image> image)
    : guest::Memory(image->layout),
      image_(std::move(image)),
      code_(std::make_shared<const Code>(image_)),
      regions_{{{.range = image_->stack(), .growsDown = true},
                {image_->halfOfHeap(0)},
                {image_->halfOfHeap(1)},
                {layout().threadPage()},
                {image_->dataPages()},
                {image_->arena()}}} {
  write(layout().data, image_->data);
}

const Memory::Region* Memory::regionOf(MemoryRange range) const {
  for (const Region& region : regions_) {
    if (region.range.contains(range)) return &region;
  }
  return nullptr;
}

// Only whole halves of the heap are ever discarded.
void Memory::discard(uint64_t address, uint64_t) {
  for (Region& region : regions_) {
    if (region.range.address == address) region.pages = {};
  }
}

bool Memory::isWritable(MemoryRange range) const { return regionOf(range) != nullptr; }

MemoryRange Memory::writablePartAt(uint64_t address) const {
  const Region* region = regionOf({address, 1});
  return region != nullptr ? region->range : MemoryRange{address, 0};
}

void Memory::changeCode(uint64_t address, std::span<const uint8_t> bytes) {
  require(layout().roomForCode().contains({address, bytes.size()}), "new code lies outside the room for it");
  code_ = std::make_shared<const Code>(code_->with(address, bytes));
}

bool Memory::readFixed(uint64_t address, std::span<uint8_t> bytes) const {
  return readFromPages(layout().code, code_->bytes(), guest::kCodeFiller, address, bytes) ||
         readFromPages(layout().constants, image_->constants, 0, address, bytes);
}

bool Memory::read(uint64_t address, std::span<uint8_t> bytes) const {
  const MemoryRange range = {address, bytes.size()};
  const Region* region = regionOf(range);
  if (region == nullptr) return readFixed(address, bytes);
  forEachPiece(range, kPageSize, [&](uint64_t start, uint32_t size) {
    uint8_t* into = bytes.data() + (start - address);
    if (const Page* page = region->pages.find(region->pageOf(start))) {
      std::copy_n(&page->bytes[start % kPageSize], size, into);
    } else {
      std::fill_n(into, size, 0);
    }
  });
  return true;
}

template <class Change>
bool Memory::change(MemoryRange range, Change changePiece) {
  auto* region = const_cast<Region*>(regionOf(range));
  if (region == nullptr) return false;
  forEachPiece(range, kPageSize, [&](uint64_t start, uint32_t size) {
    Page& page = region->pages.own(region->pageOf(start));
    changePiece(&page.bytes[start % kPageSize], start - range.address, size);
    page.markWritten(start % kPageSize, size);
  });
  return true;
}

bool Memory::write(uint64_t address, std::span<const uint8_t> bytes) {
  return change({address, bytes.size()},
                [&](uint8_t* piece, uint64_t done, uint32_t size) { std::copy_n(bytes.data() + done, size, piece); });
}

bool Memory::fill(MemoryRange range, uint8_t byte) {
  return change(range, [&](uint8_t* piece, uint64_t, uint32_t size) { std::fill_n(piece, size, byte); });
}

bool Memory::wasWritten(uint64_t address) const {
  const Region* region = regionOf({address, 1});
  const Page* page = region != nullptr ? region->pages.find(region->pageOf(address)) : nullptr;
  return page != nullptr && (page->written[address % kPageSize / kLineSize] >> address % kLineSize & 1) != 0;
}

size_t Memory::bytesBeyond(const Memory& other) const {
  size_t bytes = code_ == other.code_ ? 0 : code_->bytesUsed();
  for (size_t i = 0; i < regions_.size(); ++i) bytes += regions_[i].pages.bytesBeyond(other.regions_[i].pages);
  return bytes;
}

}  // namespace spillway::stepper
