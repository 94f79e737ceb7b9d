#include "core/regalloc/linear_scan/linear_scan.h"

#include <functional>
#include <queue>

#include "core/base/check.h"
#include "core/regalloc/linear_scan/interval.h"

namespace spillway::regalloc {
namespace {

using lir::VReg;

constexpr Position gapAt(Position position) { return position == kNever ? kNever : earlyOf(instructionAt(position)); }

constexpr ScanStep::Is stepFor(Spill::Is cause) {
  if (cause == Spill::Is::ArrivedThere) return ScanStep::Is::ArrivedThere;
  return cause == Spill::Is::Evicted ? ScanStep::Is::Evicted : ScanStep::Is::NoneFree;
}

/// The intervals that have no place yet, earliest first. Most are known from the start, and need no heap.
class Agenda {
 public:
  /// One number, so that comparing two is one instruction: when it starts, whether it has been deferred, and its id.
  class Item {
   public:
    Item(Position from, bool isDeferred, IntervalId interval)
        : key_(uint64_t{from} << 32 | (isDeferred ? kDeferred : 0) | indexOf(interval)) {}

    Position from() const { return static_cast<Position>(key_ >> 32); }
    bool isDeferred() const { return (key_ & kDeferred) != 0; }
    IntervalId interval() const { return idAt<IntervalId>(key_ & (kDeferred - 1)); }
    bool operator>(Item other) const { return key_ > other.key_; }

   private:
    static constexpr uint64_t kDeferred = uint64_t{1} << 31;

    uint64_t key_;
  };

  void start(std::vector<Item> items) {
    sorted_ = std::move(items);
    std::sort(sorted_.begin(), sorted_.end(), std::greater<>());
  }

  bool empty() const { return sorted_.empty() && added_.empty(); }
  void add(Item item) { added_.push(item); }
  const Item& peek() const { return nextIsSorted() ? sorted_.back() : added_.top(); }

  Item take() {
    const Item item = peek();
    nextIsSorted() ? sorted_.pop_back() : added_.pop();
    return item;
  }

 private:
  bool nextIsSorted() const { return added_.empty() || (!sorted_.empty() && added_.top() > sorted_.back()); }

  std::vector<Item> sorted_;
  std::priority_queue<Item, std::vector<Item>, std::greater<>> added_;
};

class LinearScan {
 public:
  LinearScan(const Problem& problem, Scan* record)
      : function_(problem.function),
        lifetimes_(problem.lifetimes),
        loops_(problem.loops),
        record_(record),
        latestRegister_(function_.vregs.size(), Reg::None),
        cursors_(function_.vregs.size()) {
    for (const Reg reg : problem.registers) {
      byClass_[static_cast<size_t>(classOf(reg))].push_back(reg);
      allocatable_.add(reg);
      occupancy(reg) = Occupancy(lifetimes_.blocked[static_cast<size_t>(reg)]);
    }
  }

  void run(const IdMap<VReg, Reg>& granted, Allocation& allocation) {
    createIntervals(granted);
    while (!agenda_.empty()) place(agenda_.take());
    allocation.pieces = listPieces();
    allocation.spills = std::move(spills_);
  }

 private:
  /// A register, and up to where it would serve.
  struct Offer {
    Reg reg = Reg::None;
    Position until = 0;
  };

  /// How far the scan had got through a value's uses when it last looked.
  struct UseCursor {
    uint32_t passed = 0;
    Position next = 0;
  };

  void note(ScanStep step) {
    step.position = now_;
    if (record_ != nullptr) record_->steps.push_back(step);
  }

  void noteNew(const Interval& interval, Reg granted) {
    if (record_ != nullptr) record_->intervals.add({interval.vreg, {interval.from, interval.to}, granted});
  }

  Occupancy& occupancy(Reg reg) { return occupancies_[static_cast<size_t>(reg)]; }
  RegisterClass classOfValue(VReg vreg) const { return classOf(function_.vregs[vreg].kind); }
  std::span<const Reg> registersFor(const Interval& interval) const {
    return byClass_[static_cast<size_t>(classOfValue(interval.vreg))];
  }

  void createIntervals(const IdMap<VReg, Reg>& granted) {
    std::vector<Agenda::Item> items;
    size_t count = 0;
    for (const VReg vreg : function_.vregs.ids()) count += lifetimes_.ranges[vreg].empty() ? 0 : 1;
    items.reserve(count);
    intervals_.reserve(count + count / 8);
    for (const VReg vreg : function_.vregs.ids()) {
      const std::span<const Range> ranges = lifetimes_.ranges[vreg];
      if (ranges.empty()) continue;
      const IntervalId id = intervals_.add({ranges, vreg, ranges.front().from, ranges.back().to});
      if (!granted.empty()) intervals_[id].reg = granted[vreg];
      noteNew(intervals_[id], intervals_[id].reg);
      if (intervals_[id].reg == Reg::None) items.emplace_back(ranges.front().from, false, id);
    }
    agenda_.start(std::move(items));
  }

  // The values that have ranges own the first intervals, in order.
  Grouped<VReg, Piece> listPieces() const {
    Grouped<VReg, Piece> pieces;
    pieces.reserve(function_.vregs.size(), intervals_.size());
    uint32_t first = 0;
    for (const VReg vreg : function_.vregs.ids()) {
      pieces.startList();
      if (lifetimes_.ranges[vreg].empty()) continue;
      for (IntervalId id{first++}; id != kNo<IntervalId>; id = intervals_[id].next) {
        const Interval& interval = intervals_[id];
        pieces.append({interval.from, interval.reg == Reg::None ? lir::Location() : interval.reg});
      }
    }
    return pieces;
  }

  void place(Agenda::Item item) {
    const IntervalId id = item.interval();
    now_ = item.from();
    if (intervals_[id].isDefinition && lifetimes_.hints[intervals_[id].vreg].arrivesIn.isSlot())
      return spill(id, Spill::Is::ArrivedThere, now_);
    if (const Reg hinted = findHintedRegister(intervals_[id]); hinted != Reg::None)
      return assign(id, {hinted, kNever}, ScanStep::Is::Hinted);
    // Of phis or parameters that start together, one without a wish must not take what another wishes for.
    if (!item.isDeferred() && !agenda_.empty() && agenda_.peek().from() == now_) return agenda_.add({now_, true, id});
    const Offer free = findFreeRegister(intervals_[id]);
    if (free.until == kNever || nextUse(intervals_[id]) < gapAt(free.until))
      return assign(id, free, ScanStep::Is::Free);
    placeByForce(id, std::max(now_, free.until));
  }

  Position freeUntil(Reg reg, const Interval& interval) {
    occupancy(reg).advanceTo(now_, intervals_);
    return occupancy(reg).freeUntil(interval, intervals_);
  }

  Reg findHintedRegister(const Interval& interval) {
    const Hints& hints = lifetimes_.hints[interval.vreg];
    const auto suits = [&](Reg reg) {
      return allocatable_.contains(reg) && classOf(reg) == classOfValue(interval.vreg) &&
             freeUntil(reg, interval) == kNever;
    };
    const Reg arrival = hints.arrivesIn.isRegister() && interval.isDefinition ? hints.arrivesIn.reg() : Reg::None;
    const Reg ofPhi = hints.feeds == kNo<VReg> ? Reg::None : latestRegister_[hints.feeds];
    // An input that has gone before has left its register in a phi's entry of latestRegister_.
    const Reg own = latestRegister_[interval.vreg];
    for (const Reg reg : {arrival, hints.isPhi ? own : ofPhi, ofPhi, hints.wantedIn, own}) {
      if (suits(reg)) return reg;
    }
    if (!interval.isDefinition) return Reg::None;
    for (uint32_t i = hints.madeFrom.first; i < hints.madeFrom.end(); ++i) {
      const Reg reg = latestRegister_[hints.isPhi ? function_.phiInputs[i] : function_.operands[i].vreg];
      if (suits(reg)) return reg;
    }
    return Reg::None;
  }

  Offer findFreeRegister(const Interval& interval) {
    Offer best;
    for (const Reg reg : registersFor(interval)) {
      const Position until = freeUntil(reg, interval);
      if (until == kNever) return {reg, until};
      if (until > best.until) best = {reg, until};
    }
    return best;
  }

  /// No register is free for long enough to be of use, so this interval or another has to go to the stack.
  void placeByForce(IntervalId id, Position lastFreeUntil) {
    const Interval& interval = intervals_[id];
    const bool isUrgent = needsRegisterNow(interval);
    // An eviction costs a store and a load, so it pays only to keep a loop from going to memory on every round.
    const Position use = nextUse(interval);
    const std::optional<Range> loop = use == kNever ? std::nullopt : loops_.around(use);
    if (!isUrgent && !loop) return spill(id, Spill::Is::NoneFree, lastFreeUntil);
    const Offer victim = findVictim(interval);
    if (!isUrgent && (victim.reg == Reg::None || victim.until < loop->to))
      return spill(id, Spill::Is::NoneFree, lastFreeUntil);
    require(victim.reg != Reg::None, "an instruction needs more registers than there are");
    const Position blockedAt = occupancy(victim.reg).firstBlockOf(interval);
    evictFrom(victim.reg, id);
    assign(id, {victim.reg, blockedAt}, ScanStep::Is::Forced);
  }

  /// The register whose holders will do without it for the longest.
  Offer findVictim(const Interval& interval) {
    Offer best;
    for (const Reg reg : registersFor(interval)) {
      const Occupancy& state = occupancy(reg);
      const Interval* holder = state.holder() == kNo<IntervalId> ? nullptr : &intervals_[state.holder()];
      Position until = holder == nullptr ? kNever : nextUse(*holder);
      if (best.reg != Reg::None && until <= best.until) continue;
      const Position blocked = gapAt(state.firstBlockOf(interval));
      if (blocked <= now_ || (holder != nullptr && needsRegisterNow(*holder))) continue;
      until = std::min(until, blocked);
      state.forEachRivalOf(interval, intervals_,
                           [&](IntervalId rival) { until = std::min(until, nextUse(intervals_[rival])); });
      if (best.reg == Reg::None || until > best.until) best = {reg, until};
    }
    return best;
  }

  void evictFrom(Reg reg, IntervalId inFavourOf) {
    Occupancy& state = occupancy(reg);
    rivals_.clear();
    state.forEachRivalOf(intervals_[inFavourOf], intervals_, [&](IntervalId rival) { rivals_.push_back(rival); });
    for (const IntervalId rival : rivals_) {
      state.forget(rival, intervals_);
      schedule(split(rival, now_, ScanStep::Is::SplitToEvict));
    }
    const IntervalId holder = state.holder();
    if (holder == kNo<IntervalId>) return;
    const Position from = loops_.hoist(afterLastUse(intervals_[holder], now_), now_);
    const IntervalId rest = from > intervals_[holder].from ? split(holder, from, ScanStep::Is::SplitToEvict) : holder;
    spill(rest, Spill::Is::Evicted, now_, inFavourOf);
  }

  /// Gives an interval a register, and the part of it that would overstay a later turn.
  void assign(IntervalId id, Offer offer, ScanStep::Is why) {
    const auto [reg, until] = offer;
    note({.is = why, .reg = reg, .interval = id, .until = until});
    const VReg vreg = intervals_[id].vreg;
    intervals_[id].reg = reg;
    occupancy(reg).setHolder(id);
    latestRegister_[vreg] = reg;
    const VReg phi = lifetimes_.hints[vreg].feeds;
    if (phi != kNo<VReg> && lifetimes_.ranges[phi].front().from > now_) latestRegister_[phi] = reg;
    if (until == kNever) return;
    const Position earliest = std::max(afterLastUse(intervals_[id], gapAt(until)), now_ + 1);
    schedule(split(id, loops_.hoist(earliest, gapAt(until)), ScanStep::Is::SplitAtClaim));
  }

  /// Leaves an interval on the stack until a use needs a register, or until a deeper loop would profit from one.
  void spill(IntervalId id, Spill::Is cause, Position contestedAt, IntervalId rival = kNo<IntervalId>) {
    Interval& interval = intervals_[id];
    note({.is = stepFor(cause), .reg = interval.reg, .interval = id, .other = rival});
    interval.reg = Reg::None;
    spills_.push_back({cause, interval.vreg, interval.from, contestedAt,
                       rival == kNo<IntervalId> ? kNo<VReg> : intervals_[rival].vreg});
    const uint32_t depth = loops_.depthAt(now_);
    for (const Use& use : upcomingUses(interval)) {
      if (use.position >= interval.to) return;
      if (!use.needsRegister && loops_.depthAt(use.position) <= depth) continue;
      return schedule(split(id, loops_.hoist(now_ + 1, gapAt(use.position)), ScanStep::Is::SplitAtUse));
    }
  }

  /// Ends an interval at a position, and gives the rest of it, if there is any.
  IntervalId split(IntervalId id, Position position, ScanStep::Is why) {
    Interval rest = intervals_[id];
    rest.isDefinition = false;
    rest.ranges = lifetimes_.ranges[rest.vreg];
    if (!rest.advanceTo(position)) return kNo<IntervalId>;
    rest.from = std::max(position, rest.ranges.front().from);
    const IntervalId restId = intervals_.add(rest);
    noteNew(rest, Reg::None);
    note({.is = why, .interval = id, .other = restId, .until = position});
    intervals_[id].to = position;
    intervals_[id].next = restId;
    return restId;
  }

  void schedule(IntervalId id) {
    if (id != kNo<IntervalId>) agenda_.add({intervals_[id].from, false, id});
  }

  /// The uses of the interval's value from now on. The scan never goes back, so each is passed once.
  std::span<const Use> upcomingUses(const Interval& interval) {
    const std::span<const Use> uses = lifetimes_.uses[interval.vreg];
    uint32_t& passed = cursors_[interval.vreg].passed;
    while (passed < uses.size() && uses[passed].position < now_) ++passed;
    return uses.subspan(passed);
  }

  Position nextUse(const Interval& interval) {
    Position& next = cursors_[interval.vreg].next;
    if (next > now_) return next;
    const std::span<const Use> uses = upcomingUses(interval);
    next = uses.empty() ? kNever : uses.front().position;
    return next;
  }

  /// The position just past the interval's last use before `position`, or its start.
  Position afterLastUse(const Interval& interval, Position position) const {
    const std::span<const Use> all = lifetimes_.uses[interval.vreg];
    const auto later =
        std::partition_point(all.begin(), all.end(), [&](const Use& use) { return use.position < position; });
    return later == all.begin() ? interval.from : std::max(interval.from, later[-1].position + 1);
  }

  bool needsRegisterNow(const Interval& interval) {
    if (instructionAt(nextUse(interval)) != instructionAt(now_)) return false;
    for (const Use& use : upcomingUses(interval)) {
      if (instructionAt(use.position) != instructionAt(now_)) break;
      if (use.needsRegister) return true;
    }
    return false;
  }

  const lir::Function& function_;
  const Lifetimes& lifetimes_;
  const Loops& loops_;
  Scan* record_;
  std::array<std::vector<Reg>, 3> byClass_;
  RegisterSet allocatable_;

  Intervals intervals_;
  Agenda agenda_;
  Position now_ = 0;
  std::array<Occupancy, kRegisterCount> occupancies_;
  IdMap<VReg, Reg> latestRegister_;
  IdMap<VReg, UseCursor> cursors_;
  std::vector<IntervalId> rivals_;
  std::vector<Spill> spills_;
};

}  // namespace

void scanLinearly(const Problem& problem, Allocation& allocation, Scan* record) {
  LinearScan(problem, record).run(problem.granted, allocation);
}

}  // namespace spillway::regalloc
