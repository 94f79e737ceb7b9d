#include "core/regalloc/parallel_move.h"

namespace spillway::regalloc {

using lir::Location;

MoveSequencer::MoveSequencer(lir::Function& function, Reg borrowable)
    : function_(function), borrowable_(borrowable), traffic_(kRegisterCount + function.slots.size() + 1) {
  parkingSlots_.fill(kNo<lir::SlotId>);
}

// Nothing writes a constant, so they can all share the last entry.
MoveSequencer::Traffic& MoveSequencer::trafficAt(Location location) {
  if (location.isConstant()) return traffic_.back();
  return traffic_[location.isRegister() ? static_cast<size_t>(location.reg())
                                        : kRegisterCount + indexOf(location.slot())];
}

std::span<const Move> MoveSequencer::sequence(std::span<const Move> parallel,
                                              const std::function<RegisterSet()>& findFree) {
  // Most moves are alone, and need only a carrier if they are between two slots.
  if (parallel.size() == 1 && !(parallel[0].from.isSlot() && parallel[0].to.isSlot()))
    return parallel.first(parallel[0].from == parallel[0].to ? 0 : 1);
  parallel_ = parallel;
  findFree_ = &findFree;
  free_.reset();
  sequence_.clear();
  for (uint32_t i = 0; i < parallel.size(); ++i) {
    if (parallel[i].from == parallel[i].to) continue;
    ++trafficAt(parallel[i].from).readers;
    trafficAt(parallel[i].to).writer = i;
  }
  makeUnblockedMoves();
  for (uint32_t i = 0; i < parallel.size(); ++i) {
    if (trafficAt(parallel[i].to).writer == i) breakCycle(i);
  }
  returnBorrowed();
  return sequence_;
}

// A move can be made once nothing is left to read its destination, and making it may free its source for another.
void MoveSequencer::makeUnblockedMoves() {
  for (const Move& first : parallel_) {
    for (Traffic* place = &trafficAt(first.to); place->writer != kNone && place->readers == 0;) {
      const Move& move = parallel_[std::exchange(place->writer, kNone)];
      make(move);
      place = &trafficAt(move.from);
      --place->readers;
    }
  }
}

void MoveSequencer::breakCycle(uint32_t start) {
  std::vector<Move> cycle;  // each reads what the next writes
  for (uint32_t i = start; i != kNone; i = trafficAt(cycle.back().from).writer) {
    cycle.push_back(parallel_[i]);
    trafficAt(cycle.back().to) = {};
  }
  const bool allGeneral = std::all_of(cycle.begin(), cycle.end(), [](const Move& move) {
    return move.to.isRegister() && classOf(move.to.reg()) == RegisterClass::General;
  });
  Move last = cycle.back();
  cycle.pop_back();
  if (allGeneral) {
    for (const Move& move : cycle) make({move.from, move.to, Kind::Qword, Move::Is::Exchange, move.vreg});
    return;
  }
  const Reg spare = takeFree(classOf(last.kind), true);
  const Location parking = spare != Reg::None ? Location(spare) : Location(parkingSlot(last.kind));
  make({last.from, parking, last.kind, Move::Is::Park, last.vreg});
  for (const Move& move : cycle) make(move);
  last.from = parking;
  make(last);
  if (spare != Reg::None) free_->add(spare);
}

void MoveSequencer::make(const Move& move) {
  if (!move.from.isSlot() || !move.to.isSlot()) {
    returnBorrowed();
    sequence_.push_back(move);
    return;
  }
  const Reg carrier = findCarrier(move.kind);
  sequence_.push_back({move.from, carrier, move.kind, Move::Is::Park, move.vreg});
  sequence_.push_back({carrier, move.to, move.kind, move.is, move.vreg});
}

// A general register carries anything that fits it. A vector register is saved at the size of the most that it may
// hold.
Reg MoveSequencer::findCarrier(Kind kind) {
  const bool isWide = sizeOf(kind) > sizeOf(Kind::Qword);
  if (const Reg free = takeFree(isWide ? RegisterClass::Vector : RegisterClass::General, false); free != Reg::None)
    return free;
  const Reg borrowed = isWide ? Reg::Xmm0 : borrowable_;
  if (borrowing_ && borrowing_->from == borrowed) return borrowed;
  returnBorrowed();
  const Kind whole = isWide ? function_.widestVector : Kind::Qword;
  lir::SlotId& slot = borrowedSlots_[isWide ? 1 : 0];
  if (slot == kNo<lir::SlotId>) slot = function_.slots.add({SlotRole::Spill, whole});
  borrowing_ = {borrowed, slot, whole, Move::Is::Park};
  sequence_.push_back(*borrowing_);
  return borrowed;
}

void MoveSequencer::returnBorrowed() {
  if (borrowing_) sequence_.push_back({borrowing_->to, borrowing_->from, borrowing_->kind, Move::Is::Park});
  borrowing_.reset();
}

Reg MoveSequencer::takeFree(RegisterClass registerClass, bool keep) {
  if (!free_) {
    RegisterSet involved;
    for (const Move& move : parallel_) {
      if (move.from.isRegister()) involved.add(move.from.reg());
      if (move.to.isRegister()) involved.add(move.to.reg());
    }
    free_ = (*findFree_)() - involved;
  }
  for (const Reg reg : *free_) {
    if (classOf(reg) != registerClass) continue;
    if (keep) free_ = *free_ - RegisterSet{reg};
    return reg;
  }
  return Reg::None;
}

lir::SlotId MoveSequencer::parkingSlot(Kind kind) {
  lir::SlotId& slot = parkingSlots_[static_cast<size_t>(kind)];
  if (slot == kNo<lir::SlotId>) slot = function_.slots.add({SlotRole::Spill, kind});
  return slot;
}

}  // namespace spillway::regalloc
