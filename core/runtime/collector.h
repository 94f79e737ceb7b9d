#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/meta/metadata.h"
#include "core/runtime/memory.h"

namespace spillway {

struct MovedObject {
  uint64_t from;
  uint64_t to;
};

/// One collection, by Cheney's method. It copies what the roots point at into the empty half of the heap, and then
/// reads its own copies in order, copying what they point at. So the new half is the queue, and nothing recurses.
///
/// An object that has been copied has its new address, and a mark, in place of its class.
class Collector {
 public:
  /// The objects are from `start` up to `top`, and go to `destination`.
  Collector(const Metadata& metadata, guest::Memory& memory, uint64_t start, uint64_t top, uint64_t destination)
      : metadata_(metadata),
        memory_(memory),
        start_(start),
        used_(top - start),
        destination_(destination),
        free_(destination) {}

  // Each root is to be given once.
  void update(uint64_t& reference) { reference = relocate(reference); }
  void updateSlotAt(uint64_t address);
  /// This keeps nothing alive. `finish` gives it the object's new address, or null.
  void watch(uint64_t& reference) { watched_.push_back(&reference); }

  /// Copies all that the roots lead to, and gives the end of the copies.
  uint64_t finish();

  /// A reference map that is wrong, or a heap that has been overwritten, ends the run and not the process.
  void fail(std::string fault);
  const std::string& fault() const { return fault_; }

  /// The first few hundred objects that moved, for those who watch.
  std::vector<MovedObject> takeRelocations() { return std::move(relocations_); }

 private:
  void updateWordAt(uint64_t address);
  uint64_t relocate(uint64_t reference);
  /// Null if it has not been copied.
  uint64_t copyOf(uint64_t classWord) const;
  uint64_t reject(uint64_t reference);
  uint64_t sizeAt(uint64_t object, Type type) const;
  uint64_t scan(uint64_t object);

  const Metadata& metadata_;
  guest::Memory& memory_;
  uint64_t start_;
  uint64_t used_;
  uint64_t destination_;
  uint64_t free_;
  std::vector<MovedObject> relocations_;
  std::vector<uint64_t*> watched_;
  std::string fault_;
};

}  // namespace spillway
