#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>

#include "core/convention/effects.h"
#include "core/convention/spot.h"
#include "core/meta/lanes.h"
#include "core/runtime/violation.h"

namespace spillway::convention {

using guest::MemoryRange;

/// Why some bits cannot be counted on: a call has left them in a register, or they were read back from beyond the red
/// zone. The parts are those of the Violation that it would be if they decided anything.
struct Origin {
  Rule rule = Rule::CallerSaved;
  Reg reg = Reg::None;
  bool isAtCall = false;
  Spot reader = Spot::None;
  Spot function = Spot::None;
  Spot cause = Spot::None;
  Spot sequel = Spot::None;
};

/// Which of up to 512 bits are left over. If they have several origins, it is one of those.
struct Leftover {
  WideBits bits{};
  Origin origin;

  bool any() const { return bits != WideBits{}; }
};

/// Ones in the lowest bytes.
WideBits maskOfBytes(size_t size);

/// Every bit of the machine that holds a leftover.
class Leftovers {
 public:
  /// The registers that may have some. For the others, nobody need ask.
  RegisterSet registers() const { return touched_; }
  bool hasAnyInMemory() const { return !pages_.empty(); }

  bool isIn(Part part) const;
  Leftover in(Part part) const;
  /// The rest of the register stays as it is.
  void put(Part part, const Leftover& leftover);
  void clear(Part part);
  void clear(RegisterSet registers) { touched_ = touched_ - registers; }
  /// From a byte upwards. Each gets the origin with itself for its `reg`.
  void fill(RegisterSet registers, size_t firstByte, Origin origin);

  stepper::Flags flags() const { return flags_; }
  const Origin& originOfFlags() const { return originOfFlags_; }
  void putInFlags(stepper::Flags which, stepper::Flags leftover, const Origin& origin);

  /// How many bytes come before the first that has any.
  uint64_t cleanPrefixOf(MemoryRange range) const;
  bool isIn(MemoryRange range) const { return cleanPrefixOf(range) < range.size; }
  // These two take up to 64 bytes.
  Leftover in(MemoryRange range) const;
  void put(MemoryRange range, const Leftover& leftover);
  void clear(MemoryRange range);
  /// The same, and it frees what it can: for a part of the stack that nobody has any more.
  void forget(MemoryRange range);
  /// The two may overlap.
  void copy(MemoryRange to, uint64_t from);

  size_t bytesBeyond(const Leftovers& other) const;

 private:
  static constexpr uint64_t kPageBytes = 256;
  static constexpr uint64_t kBytesPerOrigin = 8;

  struct Page {
    std::array<uint8_t, kPageBytes> bits{};
    std::array<Origin, kPageBytes / kBytesPerOrigin> origins{};
  };

  const Page* pageAt(uint64_t address) const;
  Page& ownPageAt(uint64_t address);
  void putByte(uint64_t address, uint8_t bits, const Origin& origin);

  RegisterSet touched_;  // the entries of the others are out of date
  std::array<Leftover, kRegisterCount> registers_{};
  stepper::Flags flags_ = 0;
  Origin originOfFlags_;
  std::map<uint64_t, std::shared_ptr<Page>> pages_;  // by address. Copies share a page until either changes it
};

}  // namespace spillway::convention
