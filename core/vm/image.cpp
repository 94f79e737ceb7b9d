#include "core/vm/image.h"

#include <algorithm>
#include <array>

namespace spillway::guest {
namespace {

/// Linux keeps the lowest pages empty, so that null stays out of reach, and the upper half for itself.
constexpr MemoryRange kUserSpace = {0x1'0000, (uint64_t{1} << 47) - 0x1'0000};

std::array<MemoryRange, 9> partsOf(const Image& image) {
  const Layout& layout = image.layout;
  return {layout.threadPage(), layout.stubPages(),    layout.roomForCode(), image.guardPage(), image.stack(),
          image.heap(),        image.constantPages(), image.dataPages(),    image.arena()};
}

/// Whether 32 bits hold the distance from any byte of the one to any byte of the other.
bool isWithinReach(MemoryRange code, MemoryRange part) {
  return part.size == 0 || std::max(code.end(), part.end()) - std::min(code.address, part.address) <= INT32_MAX;
}

}  // namespace

uint64_t Image::addressOf(Symbol symbol) const {
  switch (symbol.is()) {
    case Symbol::Is::Function:
      return layout.code + metadata.functions[symbol.function()].entry;
    case Symbol::Is::Data: {
      const DataRecord& item = metadata.data[symbol.data()];
      return (item.isConstant ? layout.constants : layout.data) + item.offset;
    }
    case Symbol::Is::Runtime:
      return symbol == kAllStubs ? layout.stubs : layout.addressOf(static_cast<RuntimeEntry>(symbol.index()));
    case Symbol::Is::Library:
      break;
  }
  const LibraryId id{symbol.index()};
  return symbolOf(id).isFunction ? layout.addressOf(id) : layout.data + symbolOf(id).offset;
}

const CodeRecord* Image::recordAt(uint64_t address) const {
  const uint64_t offset = address - layout.code;
  const auto later = std::partition_point(metadata.functions.begin(), metadata.functions.end(),
                                          [offset](const CodeRecord& each) { return each.entry <= offset; });
  return later == metadata.functions.begin() || !code().contains(address) ? nullptr : &later[-1];
}

bool Image::isEntryOfFunction(uint64_t address) const {
  const CodeRecord* record = recordAt(address);
  return record != nullptr && record->entry == address - layout.code;
}

std::string_view Image::whyUnreachable(uint64_t address) const {
  if (address < kPageSize) return "which is null or near it";
  if (constantPages().contains(address)) return "which is constant";
  if (pagesAt(layout.code, bytes.size()).contains(address)) return "which is code";
  return "where the program has no memory";
}

bool Image::fitsLayout() const {
  const auto parts = partsOf(*this);
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    if (part->address % kPageSize != 0 || !kUserSpace.contains(*part)) return false;
    if (std::any_of(parts.begin(), part, [&](MemoryRange earlier) { return earlier.overlaps(*part); })) return false;
  }
  const MemoryRange room = layout.roomForCode();
  return isWithinReach(room, layout.stubPages()) && isWithinReach(room, constantPages()) &&
         isWithinReach(room, dataPages());
}

}  // namespace spillway::guest
