#include "core/object/linker.h"

#include <algorithm>
#include <cstring>

#include "core/base/bits.h"
#include "core/base/limits.h"

namespace spillway::object {
namespace {

// Room for 10,000 frames of 512 bytes and more. The largest frame comes on top, so that it can always run.
constexpr uint64_t kStackSize = 8 * uint64_t{limits::kMebibyte};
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
  for (const FunctionId id : object.functions.ids()) {
    const Function& function = object.functions[id];
    const uint32_t entry = roundUp(end, function.alignment);
    object.metadata.functions[id].entry = entry;
    end = entry + roundUp(std::max(function.extent(), function.dataOffset), kGranule);
  }
  return end;
}

}  // namespace

void relocate(Function& function, FunctionId id, const Metadata& linked) {
  for (const Relocation& relocation : function.relocations) {
    const uint32_t end = linked.functions[id].entry + relocation.offset + sizeof(uint32_t);
    const uint32_t distance = linked.functions[relocation.target].entry - end;
    std::memcpy(&function.code[relocation.offset], &distance, sizeof distance);
  }
}

Linked link(Object object, const guest::Layout& layout) {
  guest::Image image = {.layout = layout};
  image.bytes.assign(chooseEntries(object), guest::kCodeFiller);
  image.stackSize = stackSizeFor(object);
  image.cpu = object.metadata.options.cpu;
  image.metadata = std::move(object.metadata);
  for (const FunctionId id : object.functions.ids()) {
    Function& function = object.functions[id];
    relocate(function, id, image.metadata);
    const auto start = image.bytes.begin() + image.metadata.functions[id].entry;
    std::copy(function.code.begin(), function.code.end(), start);
    std::copy(function.data.begin(), function.data.end(), start + function.dataOffset);
  }
  return {std::move(object.functions), std::move(image)};
}

}  // namespace spillway::object
