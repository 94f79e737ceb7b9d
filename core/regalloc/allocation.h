#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/lir/lir.h"
#include "core/regalloc/record/position.h"

namespace spillway::regalloc {

/// A stretch of a value's life that it spends in one place.
struct Piece {
  Position from;
  lir::Location location;
};

/// Why a value went to the stack, where one of its pieces starts.
struct Spill {
  enum class Is : uint8_t {
    ArrivedThere,  // the convention passes it on the stack
    NoneFree,      // no register was free up to its next use: the last to go was taken at `contestedAt`
    Evicted,       // `rival` took its register at `contestedAt`, since its own next use was the furthest
    Uncoloured,    // its neighbours in the interference graph had every register
  };

  Is is;
  lir::VReg vreg;
  Position from;
  Position contestedAt;
  lir::VReg rival = kNo<lir::VReg>;
};

/// A value that could not have the register that it asked for.
struct Refusal {
  lir::VReg vreg;
  lir::VReg rival;  // none if it is an instruction that needs the register
};

struct Move {
  enum class Is : uint8_t {
    Copy,
    Exchange,  // of two general registers
    Park,      // a copy that only clears the way for others, or undoes one that did
  };

  lir::Location from;
  lir::Location to;
  Kind kind = Kind::Qword;
  Is is = Is::Copy;
  lir::VReg vreg = kNo<lir::VReg>;  // what `to` holds afterwards; none where a borrowed register is parked
};

/// The moves before or after an instruction.
enum class Gap : uint32_t {};
constexpr Gap gapBefore(uint32_t instruction) { return Gap{2 * instruction}; }
constexpr Gap gapAfter(uint32_t instruction) { return Gap{2 * instruction + 1}; }
constexpr uint32_t instructionOf(Gap gap) { return indexOf(gap) / 2; }

/// Why linear scan has made an allocation that colouring was asked for.
enum class Yield : uint8_t { None, TooLarge, Stuck };

struct Allocation {
  std::vector<lir::Location> operands;                  // parallel to the function's
  Grouped<Gap, Move> moves;                             // to be made one after the other
  RegisterSet written;                                  // every register that the code may change
  Grouped<lir::SafepointId, lir::Location> references;  // each register and slot that the collector must update

  // These are not needed to emit code, only to explain it.
  Grouped<lir::VReg, Range> ranges;
  Grouped<lir::VReg, Piece> pieces;
  std::vector<Spill> spills;
  std::vector<Refusal> refusals;
  Yield yielded = Yield::None;
  /// The slot of a value that is stored just once, and is relied on to stay there even while it is in a register.
  IdMap<lir::VReg, lir::Location> keptCopies;

  /// Where a value is, at a position at which it is live.
  lir::Location locationAt(lir::VReg vreg, Position position) const {
    const std::span<const Piece> all = pieces[vreg];
    const auto hasBegun = [&](const Piece& piece) { return piece.from <= position; };
    return std::partition_point(all.begin() + 1, all.end(), hasBegun)[-1].location;
  }

  /// The slot that a value has for the times when it is not in a register, if there are any.
  lir::Location homeOf(lir::VReg vreg) const;

  /// Visits the parts of a value's ranges, each with the place that it is in throughout.
  template <class Visit>
  void forEachStay(lir::VReg vreg, Visit visit) const {
    const std::span<const Piece> all = pieces[vreg];
    size_t piece = 0;
    for (Range rest : ranges[vreg]) {
      for (; piece + 1 < all.size() && all[piece + 1].from < rest.to; ++piece) {
        if (all[piece + 1].from > rest.from) visit(Range{rest.from, all[piece + 1].from}, all[piece].location);
        rest.from = std::max(rest.from, all[piece + 1].from);
      }
      visit(rest, all[piece].location);
    }
  }
};

}  // namespace spillway::regalloc
