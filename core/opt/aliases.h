#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "core/opt/context.h"
#include "core/ssa/function.h"

namespace spillway::opt {

/// Some bytes of raw memory, from `base + index * scale + offset` on. The sum wraps, as an address does.
struct RawRange {
  static constexpr uint64_t kUnknownSize = UINT64_MAX;

  ssa::ValueId base;
  ssa::ValueId index = kNo<ssa::ValueId>;
  uint64_t scale = 1;
  uint64_t offset = 0;
  uint64_t size = kUnknownSize;

  static RawRange at(ssa::ValueId pointer, uint64_t size, const ssa::Function& function);
  /// What a read, a write, a `copy` or a `fill` reaches through its first operand.
  static RawRange reachedBy(ssa::ValueId access, const ssa::Function& function);

  /// Whether it is known to lie within so many bytes from its base.
  bool liesWithin(uint64_t bytes) const {
    return index == kNo<ssa::ValueId> && size <= bytes && offset <= bytes - size;
  }
  /// Whether the two are a known distance apart.
  bool movesWith(const RawRange& other) const {
    return base == other.base && index == other.index && scale == other.scale;
  }

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the generated `<=> 0` for a null pointer.
  auto operator<=>(const RawRange&) const = default;
};

/// The bytes of a slot of fixed length.
uint64_t sizeOfSlot(ssa::ValueId slot, const ssa::Function& function);

/// Whether an instruction may write raw memory, itself or through a call.
bool writesRawMemory(ssa::ValueId value, const ssa::Function& function, Context& context);

/// Tells which instructions may write what a read reaches. Types play no part in that. A ptr that is made from the
/// address of a slot or of data points into that object, since reaching any other through it is undefined.
class Aliases {
 public:
  Aliases(const ssa::Function& function, Context& context);

  /// As RawRange::reachedBy, but with one base for all addresses of a symbol.
  RawRange rangeOf(ssa::ValueId access) const;

  /// The first of these that may write any of the range. Each must write some raw memory.
  std::optional<ssa::ValueId> findWriter(std::span<const ssa::ValueId> writers, const RawRange& range) const;

  /// Whether it is part of a `const`, which nothing writes.
  bool isConstant(const RawRange& range) const;
  /// Whether it can be read at any time without a fault.
  bool isAlwaysMapped(const RawRange& range) const;

 private:
  /// The Op::Slot, Op::Addr or Op::Parameter that a ptr was made from, or none if that is not known.
  ssa::ValueId rootOf(ssa::ValueId pointer) const;
  Op opOfRoot(ssa::ValueId root) const { return root == kNo<ssa::ValueId> ? Op::Phi : function_.opOf(root); }
  bool isPrivateSlot(ssa::ValueId root) const { return opOfRoot(root) == Op::Slot && !escapes_[root]; }

  void findRoots();
  bool sweepForRoots(bool trustsLoops);
  ssa::ValueId rootFromOperands(ssa::ValueId value, bool trustsLoops);
  void findEscapes();
  bool mayWrite(ssa::ValueId writer, const RawRange& range) const;
  bool mayBeAmong(ssa::ValueId root, const RawWrites& writes) const;
  bool mayOverlap(const RawRange& a, const RawRange& b) const;

  const ssa::Function& function_;
  Context& context_;
  std::map<uint32_t, ssa::ValueId> firstAddresses_;  // by the bits of their symbols
  IdMap<ssa::ValueId, ssa::ValueId> roots_;
  IdMap<ssa::ValueId, bool> escapes_;  // of a slot: a ptr to it may come back by a way that hides its root
};

}  // namespace spillway::opt
