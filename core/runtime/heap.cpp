#include "core/runtime/heap.h"

#include <algorithm>

#include "core/runtime/objects.h"

namespace spillway {

Heap::Heap(const Metadata& metadata, guest::Memory& memory) : metadata_(&metadata), start_(memory.layout().heap) {
  setTlab(start_, start_, memory);
}

uint64_t Heap::tlabTop(const guest::Memory& memory) {
  return memory.word(memory.layout().inThread(ThreadField::TlabTop));
}

uint64_t Heap::tlabEnd(const guest::Memory& memory) {
  return memory.word(memory.layout().inThread(ThreadField::TlabEnd));
}

// Under stress the TLAB is always empty, so that every allocation comes to the runtime.
void Heap::setTlab(uint64_t top, uint64_t from, guest::Memory& memory) const {
  memory.setWord(memory.layout().inThread(ThreadField::TlabTop), top);
  memory.setWord(memory.layout().inThread(ThreadField::TlabEnd),
                 isStressed() ? top : std::min(from + metadata_->options.tlab, limit()));
}

bool Heap::checkTlab(const guest::Memory& memory) {
  const uint64_t top = tlabTop(memory);
  if (top < start_ || top > limit() || top % kWordSize != 0) fault_ = "the TLAB's top is no place in the heap";
  return !isBroken();
}

std::optional<uint64_t> Heap::allocate(Type type, uint32_t length, guest::Memory& memory, const RootWalk& roots) {
  if (!makeRoom(sizeOfObject(type, length, *metadata_), memory, roots)) return std::nullopt;
  return place(type, length, memory);
}

bool Heap::makeRoom(uint64_t bytes, guest::Memory& memory, const RootWalk& roots) {
  if (!checkTlab(memory)) return false;
  const auto hasRoom = [&] { return bytes <= limit() - tlabTop(memory); };
  if (isStressed() || !hasRoom()) collect(memory, roots);
  return hasRoom() && !isBroken();
}

// With one thread, what is left of the old TLAB is not wasted: the new one starts where the objects end. An object
// that is larger than a TLAB goes before it.
uint64_t Heap::place(Type type, uint32_t length, guest::Memory& memory) const {
  const uint64_t size = sizeOfObject(type, length, *metadata_);
  const uint64_t object = tlabTop(memory);
  if (object + size <= tlabEnd(memory)) {
    memory.setWord(memory.layout().inThread(ThreadField::TlabTop), object + size);
  } else {
    setTlab(object + size, size <= metadata_->options.tlab ? object : object + size, memory);
  }
  memory.fillWords(object, size, 0);
  memory.setWord(object + kClassOffset, static_cast<uint64_t>(type));
  if (isArray(type)) memory.setWord(object + kLengthOffset, length);
  return object;
}

void Heap::collect(guest::Memory& memory, const RootWalk& roots) {
  if (!checkTlab(memory)) return;
  const uint64_t used = tlabTop(memory) - start_;
  const uint64_t firstHalf = memory.layout().heap;
  const uint64_t other = start_ == firstHalf ? start_ + guest::halfSizeFor(metadata_->options.heap) : firstHalf;
  Collector collector(*metadata_, memory, start_, start_ + used, other);
  roots(collector);
  const uint64_t top = collector.finish();
  if (isStressed()) {
    memory.fillWords(start_, used, kPoison);
  } else {
    memory.discard(start_, used);
  }

  start_ = other;
  setTlab(top, top, memory);
  ++collections_;
  relocations_ = std::make_shared<const std::vector<MovedObject>>(collector.takeRelocations());
  fault_ = collector.fault();
}

std::span<const MovedObject> Heap::lastRelocations() const {
  return relocations_ ? std::span(*relocations_) : std::span<const MovedObject>();
}

}  // namespace spillway
