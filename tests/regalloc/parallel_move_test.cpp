#include "core/regalloc/parallel_move.h"

#include <map>

#include <gtest/gtest.h>

#include "core/base/random.h"

namespace spillway::regalloc {
namespace {

using lir::Location;

/// For each place that has been written, the place whose first value it holds.
class Contents {
 public:
  Location of(Location place) const { return written_.contains(place) ? written_.at(place) : place; }

  void apply(const Move& move) {
    const Location moved = of(move.from);
    if (move.is == Move::Is::Exchange) written_[move.from] = of(move.to);
    written_[move.to] = moved;
  }

 private:
  std::map<Location, Location> written_;
};

/// Mostly a permutation, so that cycles are common.
void addMoves(const std::vector<Location>& places, Kind kind, Random& random, std::vector<Move>& moves) {
  std::vector<Location> sources = places;
  for (size_t i = sources.size(); i > 1; --i) std::swap(sources[i - 1], sources[random.below(i)]);
  for (size_t i = 0; i < places.size(); ++i)
    moves.push_back({random.oneIn(6) ? random.pick(places) : sources[i], places[i], kind});
}

TEST(ParallelMove, HasTheEffectOfMovingAllAtOnceAndDisturbsNothingElse) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const Kind vectorKind = random.pick(std::array{Kind::Double, Kind::V128Word, Kind::V512Byte});
    lir::Function function = {.widestVector = Kind::V512Byte};
    std::vector<Location> masks = {Reg::K1, Reg::K2, function.slots.add({SlotRole::Spill, Kind::Mask16}),
                                   function.slots.add({SlotRole::Spill, Kind::Mask16})};
    std::vector<Location> generals = {Reg::Rax, Reg::Rcx, Reg::Rdx};
    std::vector<Location> vectors = {Reg::Xmm0, Reg::Xmm1};
    generals.resize(random.below(4));
    for (uint32_t count = random.below(5); count > 0; --count)
      generals.emplace_back(function.slots.add({SlotRole::Spill, Kind::Qword}));
    for (uint32_t count = random.below(4); count > 0; --count)
      vectors.emplace_back(function.slots.add({SlotRole::Spill, vectorKind}));
    std::vector<Move> parallel;
    addMoves(generals, Kind::Qword, random, parallel);
    addMoves(vectors, vectorKind, random, parallel);
    addMoves(masks, Kind::Mask16, random, parallel);
    const RegisterSet free =
        random.pick(std::array{RegisterSet(), RegisterSet{Reg::R8}, RegisterSet{Reg::R8, Reg::R9, Reg::Xmm5, Reg::K3}});

    MoveSequencer sequencer(function, Reg::Rax);
    Contents contents;
    for (const Move& move : sequencer.sequence(parallel, [&] { return free; })) {
      ASSERT_FALSE(move.from.isSlot() && move.to.isSlot());
      for (const Location end : {move.from, move.to}) {
        ASSERT_FALSE(sizeOf(move.kind) > 8 && end.isRegister() && classOf(end.reg()) != RegisterClass::Vector);
      }
      contents.apply(move);
    }
    RegisterSet untouched = registersAt(Cpu::V4) - free;
    for (const Move& move : parallel) {
      ASSERT_EQ(contents.of(move.to), move.from) << round;
      if (move.to.isRegister()) untouched = untouched - RegisterSet{move.to.reg()};
    }
    for (const Reg reg : untouched) ASSERT_EQ(contents.of(reg), Location(reg)) << round;
  }
}

}  // namespace
}  // namespace spillway::regalloc
