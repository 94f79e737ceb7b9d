#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/runtime/collector.h"
#include "core/runtime/guest.h"
#include "core/runtime/outcome.h"

namespace spillway {

/// Gives a collector every root.
using RootWalk = std::function<void(Collector&)>;

/// What a half of the heap is filled with under `stress=gc`, once its objects have left. No address looks like this.
constexpr uint64_t kPoison = 0xdead'beef'dead'beef;

/// Two halves, of which one is in use. Its objects lie without gaps from its start up to the TLAB's top, and the TLAB
/// is the next stretch of it. The TLAB's top and end are in the thread's page, where compiled code finds them.
///
///     start            top         end                limit
///     | objects ...    | TLAB      |                  |
class Heap {
 public:
  /// Starts with a full, fresh TLAB. The metadata must outlive this and its copies.
  Heap(const Metadata& metadata, guest::Memory& memory);

  /// A zeroed object with its header, or nothing if there is no room even after a collection.
  std::optional<uint64_t> allocate(Type type, uint32_t length, guest::Memory& memory, const RootWalk& roots);

  /// Collects if need be, and says whether objects of `bytes` in all can then be placed.
  bool makeRoom(uint64_t bytes, guest::Memory& memory, const RootWalk& roots);
  /// Allocates where there is known to be room, so nothing moves.
  uint64_t place(Type type, uint32_t length, guest::Memory& memory) const;

  void collect(guest::Memory& memory, const RootWalk& roots);

  uint64_t start() const { return start_; }
  uint64_t limit() const { return start_ + metadata_->options.heap; }
  static uint64_t tlabTop(const guest::Memory& memory);
  static uint64_t tlabEnd(const guest::Memory& memory);

  uint64_t collections() const { return collections_; }
  /// The first few hundred moves of the last collection.
  std::span<const MovedObject> lastRelocations() const;

  /// Whether a collection has met a fault, after which the run cannot go on.
  bool isBroken() const { return !fault_.empty(); }
  /// How a run ends that has been refused an object.
  Outcome refusal() const { return isBroken() ? Outcome::fault(fault_) : Outcome::trapped(Trap::OutOfMemory); }

 private:
  bool isStressed() const { return metadata_->options.stress == Stress::Gc; }
  /// The thread's page is within the program's reach.
  bool checkTlab(const guest::Memory& memory);
  void setTlab(uint64_t top, uint64_t from, guest::Memory& memory) const;

  const Metadata* metadata_;
  uint64_t start_;
  uint64_t collections_ = 0;
  std::shared_ptr<const std::vector<MovedObject>> relocations_;
  std::string fault_;
};

}  // namespace spillway
