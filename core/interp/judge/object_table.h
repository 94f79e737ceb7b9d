#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/interp/judge/shadow.h"
#include "core/interp/judge/unset_bytes.h"
#include "core/meta/library.h"

namespace spillway::interp {

/// Where an object is kept, which its number tells even when the object is forgotten.
enum class Region : uint8_t { Nowhere, Static, Stack, Heap };

/// Whatever a pointer can point into.
struct ObjectFacts {
  enum class Is : uint8_t {
    Data,
    Constant,
    Function,
    LibraryData,
    LibraryFunction,
    Slot,
    Variadics,  // the further arguments of one call. A `va_list` points at the next, and each counts as a byte
    Block,
  };
  enum class Life : uint8_t { Live, Freed, Released, Returned, Thrown, TailCalled };

  /// A statement, and the library's function that it has called, if that did the deed.
  struct Event {
    StatementId statement = kNo<StatementId>;
    LibraryId by = kNo<LibraryId>;
  };

  Is is = Is::Data;
  Life life = Life::Live;
  uint32_t subject = 0;   // the id of its data, function, library symbol or variable
  FunctionId function{};  // of a slot, or of further arguments
  uint32_t size = 0;
  Event made;  // none for a parameter, or for an argument of the run
  Event ended;
  uint64_t start = 0;

  bool isLive() const { return life == Life::Live; }
  bool holds(uint64_t address, uint64_t count) const { return count <= size && address - start <= size - count; }
};

struct Contents {
  std::vector<uint8_t> bytes;
  UnsetBytes unset;
};

struct RawObject : ObjectFacts {
  Contents contents;
  /// A pointer of another object's has had an address here, and can no longer be told from this one's own.
  bool hasImpostor = false;
  bool isRemembered = false;  // though it is dead, for as long as the run lasts
};

/// The judge's address space. An address is an object's number and a place in or around that object:
///
///     | 63: 0 | 62  region  61 | 60  its serial number, scrambled  31 | 30  place  0 |
///
/// A number is not used again until a thousand million have been, so a stale pointer stays stale. Scrambling keeps the
/// objects far apart, so that a wild pointer hits none.
class ObjectTable {
 public:
  static constexpr unsigned kPlaceBits = 31;
  static ObjectNumber numberAt(uint64_t address) {
    return address >> 63 != 0 ? ObjectNumber{} : ObjectNumber{static_cast<uint32_t>(address >> kPlaceBits)};
  }
  static Region regionOf(ObjectNumber number) { return static_cast<Region>(indexOf(number) >> kSerialBits); }

  /// Gives it an address, and `facts.size` zeros, all set.
  RawObject& make(Region region, const ObjectFacts& facts, uint64_t alignment);
  void end(RawObject& object, ObjectFacts::Life how, ObjectFacts::Event when);

  /// Null if there never was one, or if it is dead and forgotten.
  const RawObject* find(ObjectNumber number) const {
    const Pool& pool = pools_[static_cast<size_t>(regionOf(number))];
    const RawObject* object = pool.entries[serialOf(number) & (pool.entries.size() - 1)].get();
    return object != nullptr && numberAt(object->start) == number ? object : nullptr;
  }
  RawObject* find(ObjectNumber number) { return const_cast<RawObject*>(std::as_const(*this).find(number)); }
  const RawObject* at(uint64_t address) const { return find(numberAt(address)); }
  RawObject* at(uint64_t address) { return find(numberAt(address)); }
  /// Whether some object may have had this number.
  bool hasPassed(ObjectNumber number) const {
    return serialOf(number) < pools_[static_cast<size_t>(regionOf(number))].serials;
  }

  std::vector<const RawObject*> liveIn(Region region) const;

  /// How many it knows of, live and dead.
  size_t count() const;

 private:
  static constexpr unsigned kSerialBits = 30;
  static constexpr uint32_t kSerialMask = (1U << kSerialBits) - 1;
  static constexpr uint32_t kScramble = 0x9e37'79b1;
  static constexpr uint32_t kUnscramble = 0x0e8b'2f51;
  static_assert(kScramble * kUnscramble == 1);

  using Entries = std::vector<std::unique_ptr<RawObject>>;

  /// A serial number's lowest bits are its entry. One whose entry is in use is skipped, so none ever collide, and a
  /// dead object stays known until its entry comes round again.
  struct Pool {
    Entries entries = Entries(1);  // a power of two of them
    uint64_t serials = 0;
    size_t inUse = 0;  // live or remembered
  };

  static uint32_t serialOf(ObjectNumber number) { return indexOf(number) * kUnscramble & kSerialMask; }
  static void grow(Pool& pool);
  static RawObject& takeEntry(Pool& pool);

  std::array<Pool, 4> pools_;
  /// How many are remembered of those that were made and ended by the same two statements, by a hash of the two.
  std::array<uint8_t, 1024> remembered_{};
};

}  // namespace spillway::interp
