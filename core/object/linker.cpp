#include "core/object/linker.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "core/base/bits.h"
#include "core/base/limits.h"

namespace spillway::object {
namespace {

// Room for 10,000 frames of 512 bytes and more. The largest frame comes on top, so that it can always run.
constexpr uint64_t kStackSize = 8 * uint64_t{limits::kMebibyte};
constexpr uint64_t kArenaSize = 512 * uint64_t{limits::kMebibyte};
// What is left between functions is filled up to such a boundary.
constexpr uint32_t kGranule = 16;

// Inlining makes frames larger than their functions' authors could know, and those must fit as well.
uint64_t stackSizeFor(const Object& object) {
  constexpr uint64_t kPromisedFrames = 10'000;
  uint64_t largestFrame = 0;
  for (const Function& function : object.functions)
    largestFrame = std::max<uint64_t>(largestFrame, function.frame.greatestSize());
  const uint64_t forInlining =
      object.metadata.options.opt < 2 ? 0 : (kPromisedFrames + 1) * std::min<uint64_t>(largestFrame, 2 * kPageSize);
  return roundUp<uint64_t>(std::max(kStackSize, forInlining) + largestFrame, kPageSize);
}

/// Gives each function its entry, and returns the size of them all.
uint32_t chooseEntries(Object& object) {
  uint32_t end = 0;
  uint32_t endOfCode = 0;
  for (const FunctionId id : object.functions.ids()) {
    const Function& function = object.functions[id];
    const uint32_t entry = function.followsPrevious ? endOfCode : roundUp(end, function.alignment);
    object.metadata.functions[id].entry = entry;
    endOfCode = entry + static_cast<uint32_t>(function.code.size());
    end = roundUp(entry + std::max(function.extent(), function.dataOffset), kGranule);
    // A tail call may read four bytes at any return address.
    const bool isLast = indexOf(id) + 1 == object.functions.size();
    if (isLast && end - entry < function.code.size() + sizeof(uint32_t)) end += kGranule;
  }
  return end;
}

/// Where the items go.
struct Sections {
  IdMap<DataId, DataRecord> places;
  uint64_t constantsSize = 0;
  uint64_t dataSize = 0;
};

bool isAllZeros(const Item& item) {
  return item.relocations.empty() &&
         std::all_of(item.bytes.begin(), item.bytes.end(), [](uint8_t byte) { return byte == 0; });
}

/// Items that follow each other stay together, so they count as zeros only if all of them are.
IdMap<DataId, bool> findBlankItems(const Items& items) {
  IdMap<DataId, bool> isBlank(items.size());
  for (uint32_t first = 0, end = 0; first < items.size(); first = end) {
    bool areAllZeros = true;
    do {
      areAllZeros = areAllZeros && !items[DataId{end}].isConstant && isAllZeros(items[DataId{end}]);
    } while (++end < items.size() && items[DataId{end}].followsPrevious);
    for (uint32_t each = first; each < end; ++each) isBlank[DataId{each}] = areAllZeros;
  }
  return isBlank;
}

// As with .data and .bss, what starts as zeros comes last, where the image needs no bytes for it. An empty item still
// has an address of its own.
Sections placeItems(const Object& object) {
  Sections sections = {.places = IdMap<DataId, DataRecord>(object.items.size()),
                       .dataSize = object.metadata.usesLibrary ? kLibraryDataBytes : 0};
  const IdMap<DataId, bool> isBlank = findBlankItems(object.items);
  for (const bool placesZeros : {false, true}) {
    for (const DataId id : object.items.ids()) {
      const Item& item = object.items[id];
      if (placesZeros != isBlank[id]) continue;
      uint64_t& end = item.isConstant ? sections.constantsSize : sections.dataSize;
      end = roundUp<uint64_t>(end, item.alignment);
      sections.places[id] = {static_cast<uint32_t>(end), item.isConstant};
      end += std::max(item.size, 1U);
    }
  }
  return sections;
}

void writeAt(std::vector<uint8_t>& section, size_t offset, const void* bytes, size_t count) {
  section.resize(std::max(section.size(), offset + count));
  std::memcpy(&section[offset], bytes, count);
}

void writeItem(const Item& item, DataId id, guest::Image& image) {
  const uint32_t start = image.metadata.data[id].offset;
  std::vector<uint8_t>& section = item.isConstant ? image.constants : image.data;
  if (!item.bytes.empty()) writeAt(section, start, item.bytes.data(), item.bytes.size());
  for (const Relocation& relocation : item.relocations) {
    const uint64_t value = relocation.valueFor(image.addressOf(relocation.target), image.addressOf(id));
    writeAt(section, start + relocation.offset, &value, relocation.form.size);
  }
}

void writeFunction(const Function& function, uint32_t entry, guest::Image& image) {
  const auto start = image.bytes.begin() + entry;
  std::copy(function.code.begin(), function.code.end(), start);
  std::copy(function.data.begin(), function.data.end(), start + function.dataOffset);
}

bool canHold(Relocation::Form form, uint64_t value) {
  const unsigned width = 8U * form.size;
  return value == (form.isSigned ? static_cast<uint64_t>(signExtend(value, width)) : zeroExtend(value, width));
}

}  // namespace

bool hasRoomForData(const Object& object) {
  const Sections sections = placeItems(object);
  return std::max(sections.constantsSize, sections.dataSize) <= guest::Layout::kRoomForData;
}

void relocate(Function& function, FunctionId id, const guest::Image& linked) {
  for (const Relocation& relocation : function.relocations) {
    const uint64_t value = relocation.valueFor(linked.addressOf(relocation.target), linked.addressOf(id));
    std::memcpy(&function.code[relocation.offset], &value, relocation.form.size);
  }
}

std::optional<Misfit> findMisfit(const Linked& linked) {
  std::optional<Misfit> misfit;
  const auto check = [&](Symbol owner, std::span<const Relocation> relocations) {
    for (const Relocation& each : relocations) {
      const uint64_t value = each.valueFor(linked.image.addressOf(each.target), linked.image.addressOf(owner));
      if (!misfit && !canHold(each.form, value)) misfit = {owner, each};
    }
  };
  for (const FunctionId id : linked.functions.ids()) check(id, linked.functions[id].relocations);
  for (const DataId id : linked.items.ids()) check(id, linked.items[id].relocations);
  return misfit;
}

Linked link(Object object, const guest::Layout& layout) {
  Sections sections = placeItems(object);
  guest::Image image = {.layout = layout};
  image.bytes.assign(chooseEntries(object), guest::kCodeFiller);
  image.stackSize = stackSizeFor(object);
  image.cpu = object.metadata.options.cpu;
  image.constants.resize(static_cast<size_t>(sections.constantsSize));
  image.dataSize = sections.dataSize;
  image.arenaSize = object.metadata.usesLibrary || object.metadata.takesPointers ? kArenaSize : 0;
  image.metadata = std::move(object.metadata);
  image.metadata.data = std::move(sections.places);
  for (const DataId id : object.items.ids()) {
    if (!isAllZeros(object.items[id])) writeItem(object.items[id], id, image);
    object.items[id].bytes = std::vector<uint8_t>();
  }
  for (const FunctionId id : object.functions.ids()) {
    relocate(object.functions[id], id, image);
    writeFunction(object.functions[id], image.metadata.functions[id].entry, image);
  }
  return {std::move(object.functions), std::move(object.items), std::move(image)};
}

}  // namespace spillway::object
