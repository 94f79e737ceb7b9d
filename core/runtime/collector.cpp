#include "core/runtime/collector.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/runtime/objects.h"

namespace spillway {
namespace {

constexpr size_t kMostRelocationsKept = 512;

/// Tells a new address from a class, which a heap at a low address could be taken for.
constexpr uint64_t kForwarded = uint64_t{1} << 63;

}  // namespace

void Collector::updateWordAt(uint64_t address) {
  const uint64_t reference = memory_.word(address);
  if (reference != 0) memory_.setWord(address, relocate(reference));
}

// A stray rsp could put a frame over the copies, whose headers the scan relies on.
void Collector::updateSlotAt(uint64_t address) {
  if (guest::MemoryRange{destination_, used_}.overlaps({address, kWordSize})) return fail("the stack lies in the heap");
  updateWordAt(address);
}

uint64_t Collector::finish() {
  for (uint64_t object = destination_; object < free_;) object += scan(object);
  for (uint64_t* reference : watched_) *reference = copyOf(memory_.word(*reference + kClassOffset));
  return free_;
}

void Collector::fail(std::string fault) {
  if (fault_.empty()) fault_ = std::move(fault);
}

uint64_t Collector::relocate(uint64_t reference) {
  if (reference == 0) return 0;
  if (reference - start_ >= used_ || reference % kWordSize != 0) return reject(reference);
  const uint64_t classWord = memory_.word(reference + kClassOffset);
  if (const uint64_t moved = copyOf(classWord)) return moved;
  if (!isClassWord(classWord, metadata_.classes.size())) return reject(reference);
  const uint64_t size = sizeAt(reference, static_cast<Type>(classWord));
  if (size > used_ - std::max(reference - start_, free_ - destination_)) return reject(reference);

  const uint64_t copy = free_;
  free_ += size;
  memory_.copy(copy, reference, size);
  memory_.setWord(reference + kClassOffset, copy | kForwarded);
  if (relocations_.size() < kMostRelocationsKept) relocations_.push_back({reference, copy});
  return copy;
}

uint64_t Collector::copyOf(uint64_t classWord) const {
  const uint64_t moved = classWord ^ kForwarded;
  return moved - destination_ < free_ - destination_ ? moved : 0;
}

uint64_t Collector::reject(uint64_t reference) {
  fail(fmt::format("the collector met {:#x} as a reference, but no object is there", reference));
  return reference;
}

uint64_t Collector::sizeAt(uint64_t object, Type type) const {
  return sizeOfObject(type, isArray(type) ? lengthAt(object, memory_) : 0, metadata_);
}

/// Updates the references in a copy, and gives its size.
uint64_t Collector::scan(uint64_t object) {
  const Type type = typeAt(object, memory_);
  const uint64_t size = sizeAt(object, type);
  if (isClass(type)) {
    for (const uint32_t offset : metadata_.classes[classIdOf(type)].referenceOffsets) updateWordAt(object + offset);
  } else if (isReference(elementOf(type))) {
    for (uint64_t offset = kElementsOffset; offset < size; offset += kWordSize) updateWordAt(object + offset);
  }
  return size;
}

}  // namespace spillway
