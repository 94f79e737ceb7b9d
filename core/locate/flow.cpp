#include "core/locate/flow.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace spillway::locate {
namespace {

using lir::BlockId;
using Version = Knowledge::Version;

// A loop is looked at again whenever its header has learnt that something changes. Mostly twice is enough, but a deep
// nest or a long chain of copies could take as many looks as it has parts.
constexpr uint64_t kWorkAllowed = 2'000'000;
constexpr uint64_t kWorkAllowedPerInstruction = 200;

class Flow {
 public:
  Flow(const Compiled& compiled, Tracker& tracker, Schedule& schedule)
      : function_(compiled.function),
        allocation_(compiled.allocation),
        tracker_(tracker),
        known_(tracker.known),
        schedule_(schedule),
        entries_(function_.blocks.size()),
        exits_(function_.blocks.size()) {}

  IdMap<BlockId, Version> run() {
    tracker_.enterFunction();
    entries_[BlockId{0}] = known_.save();
    if (!settle()) sweepOnce();
    return std::move(entries_);
  }

 private:
  /// Assumes that a loop changes nothing, and corrects itself. It gives up if that takes too long.
  bool settle() {
    const uint64_t size = function_.instructions.size() + function_.phiInputs.size() + function_.trails.bindings.size();
    uint64_t instructionsRun = 0;
    for (std::set<BlockId> pending = {BlockId{0}}; !pending.empty();) {
      if (instructionsRun + known_.work() > kWorkAllowed + kWorkAllowedPerInstruction * size) return false;
      const BlockId block = pending.extract(pending.begin()).value();
      if (!arriveAt(block)) continue;
      runBlock(block);
      instructionsRun += function_.blocks[block].instructions.count + function_.trails.pointsOf[block].size();
      pending.insert(function_.successors[block].begin(), function_.successors[block].end());
    }
    return true;
  }

  /// Says whether the block has to be run. A header is met with its own last entry too, so it can only come to know
  /// less.
  bool arriveAt(BlockId block) {
    if (function_.predecessors[block].empty()) return true;
    const bool isRepeated = headsLoop(block) && exits_[block];
    std::vector<Version> arrivals;
    if (isRepeated) arrivals.push_back(entries_[block]);
    for (const BlockId from : function_.predecessors[block]) {
      if (exits_[from]) arrivals.push_back(*exits_[from]);
    }
    known_.meet(block, arrivals);
    const Version entry = known_.save();
    return std::exchange(entries_[block], entry) != entry || !isRepeated;
  }

  bool headsLoop(BlockId block) const {
    const std::span<const BlockId> predecessors = function_.predecessors[block];
    return std::any_of(predecessors.begin(), predecessors.end(), [&](BlockId from) { return from >= block; });
  }

  /// Enters each loop knowing only where the allocator has the live values. Variables come back as they are read.
  void sweepOnce() {
    const Grouped<BlockId, lir::VReg> liveAt = findLiveAtHeaders();
    for (const BlockId block : function_.blocks.ids()) {
      if (headsLoop(block)) {
        known_.restore({});
        for (const lir::VReg vreg : liveAt[block]) assumeInPlace(vreg, startOf(block));
        entries_[block] = known_.save();
      } else {
        arriveAt(block);
      }
      runBlock(block);
    }
  }

  regalloc::Position startOf(BlockId block) const {
    return regalloc::earlyOf(function_.blocks[block].instructions.first);
  }

  Grouped<BlockId, lir::VReg> findLiveAtHeaders() const {
    std::vector<BlockId> headers;
    for (const BlockId block : function_.blocks.ids()) {
      if (headsLoop(block)) headers.push_back(block);
    }
    Grouped<BlockId, lir::VReg>::Entries live;
    for (const lir::VReg vreg : function_.vregs.ids()) {
      for (const regalloc::Range range : allocation_.ranges[vreg]) {
        auto header = std::partition_point(headers.begin(), headers.end(),
                                           [&](BlockId each) { return startOf(each) < range.from; });
        for (; header != headers.end() && startOf(*header) < range.to; ++header) live.emplace_back(*header, vreg);
      }
    }
    return {function_.blocks.size(), live};
  }

  // A phi of this very header has yet to be stored.
  void assumeInPlace(lir::VReg vreg, regalloc::Position position) {
    const ValueId value = tracker_.values.of(vreg);
    known_.set(vreg, value);
    known_.set(Knowledge::placeOf(allocation_.locationAt(vreg, position)), value);
    const lir::Location copy = allocation_.keptCopies[vreg];
    if (copy.exists() && allocation_.ranges[vreg].front().from != position) known_.set(Knowledge::placeOf(copy), value);
  }

  void runBlock(BlockId block) {
    known_.restore(entries_[block]);
    schedule_.enter(block);
    const Slice instructions = function_.blocks[block].instructions;
    for (uint32_t index = instructions.first; index < instructions.end(); ++index) {
      makeMoves(regalloc::gapBefore(index));
      pass(schedule_.before(function_.trails.cues[index]));
      tracker_.clobber(index);
      tracker_.define(index);
      pass(schedule_.after(index));
      makeMoves(regalloc::gapAfter(index));
    }
    pass(schedule_.rest());
    tracker_.leave(block);
    exits_[block] = known_.save();
  }

  void makeMoves(regalloc::Gap gap) {
    for (const regalloc::Move& move : allocation_.moves[gap]) tracker_.make(move);
  }

  void pass(Schedule::Steps steps) {
    for (const Step step : steps) tracker_.pass(step);
  }

  const lir::Function& function_;
  const regalloc::Allocation& allocation_;
  Tracker& tracker_;
  Knowledge& known_;
  Schedule& schedule_;
  IdMap<BlockId, Version> entries_;
  IdMap<BlockId, std::optional<Version>> exits_;
};

}  // namespace

IdMap<BlockId, Version> findEntries(const Compiled& compiled, Tracker& tracker, Schedule& schedule) {
  return Flow(compiled, tracker, schedule).run();
}

}  // namespace spillway::locate
