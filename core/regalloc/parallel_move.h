#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "core/regalloc/allocation.h"

namespace spillway::regalloc {

/// Turns moves that are meant to happen at once into machine moves that can happen in turn.
///
/// No register is set aside for this. A cycle of general registers is rotated with exchanges. Any other cycle parks one
/// value, and a move from slot to slot passes through a register; these two never use the same place.
class MoveSequencer {
 public:
  /// `borrowable` is a general register that may be saved and used when none is free. Among vector registers, xmm0 is.
  MoveSequencer(lir::Function& function, Reg borrowable);

  /// `findFree` gives the registers that hold nothing live afterwards. It is called only if one is needed.
  /// No two moves may have the same destination. The result is good until the next call.
  std::span<const Move> sequence(std::span<const Move> parallel, const std::function<RegisterSet()>& findFree);

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Traffic {
    uint32_t readers = 0;
    uint32_t writer = kNone;  // among the moves still to be made
  };

  Traffic& trafficAt(lir::Location location);
  void makeUnblockedMoves();
  void breakCycle(uint32_t start);
  void make(const Move& move);
  Reg findCarrier(Kind kind);
  void returnBorrowed();
  Reg takeFree(RegisterClass registerClass, bool keep);
  lir::SlotId parkingSlot(Kind kind);

  lir::Function& function_;
  Reg borrowable_;
  std::vector<Traffic> traffic_;  // registers, then slots
  std::array<lir::SlotId, kKindCount> parkingSlots_{};
  std::array<lir::SlotId, 2> borrowedSlots_ = {kNo<lir::SlotId>,
                                               kNo<lir::SlotId>};  // for a general and a vector register

  std::span<const Move> parallel_;
  const std::function<RegisterSet()>* findFree_ = nullptr;
  std::optional<RegisterSet> free_;
  std::optional<Move> borrowing_;  // the move that has saved the register
  std::vector<Move> sequence_;
};

}  // namespace spillway::regalloc
