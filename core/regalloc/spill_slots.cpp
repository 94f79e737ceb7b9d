#include "core/regalloc/spill_slots.h"

#include <functional>
#include <queue>

namespace spillway::regalloc {
namespace {

using lir::SlotId;
using lir::VReg;

enum class FamilyId : uint32_t {};

/// Values that are to share a slot.
struct Family {
  Kind kind;
  std::span<const Range> ranges;  // ascending: its first member's own, until a second joins and they are `merged`
  std::vector<Range> merged;
  FamilyId joined = kNo<FamilyId>;  // the one that it has become part of
  SlotId slot = kNo<SlotId>;

  std::span<const Range>::iterator firstEndingAfter(Position position) const {
    return std::partition_point(ranges.begin(), ranges.end(), [&](Range range) { return range.to <= position; });
  }

  bool overlaps(const Family& other) const {
    return std::any_of(other.ranges.begin(), other.ranges.end(), [&](Range range) {
      const auto candidate = firstEndingAfter(range.from);
      return candidate != ranges.end() && candidate->from < range.to;
    });
  }

  void addRangesOf(const Family& other) {
    if (merged.empty()) merged.assign(ranges.begin(), ranges.end());
    for (const Range range : other.ranges) {
      merged.insert(merged.begin() + (firstEndingAfter(range.from) - ranges.begin()), range);
      ranges = merged;
    }
  }
};

class SlotAssigner {
 public:
  SlotAssigner(lir::Function& function, const Lifetimes& lifetimes, Grouped<VReg, Piece>& pieces)
      : function_(function),
        lifetimes_(lifetimes),
        pieces_(pieces),
        firstFamilyOf_(function.vregs.size(), kNo<FamilyId>) {}

  void run() {
    for (const VReg vreg : function_.vregs.ids()) consider(vreg);
    for (const lir::Phi& phi : function_.phis) {
      for (const VReg input : phi.inputs.of(function_.phiInputs)) join(familyOf(phi.result), familyOf(input));
    }
    handOutSlots();
    for (const VReg vreg : function_.vregs.ids()) {
      if (const FamilyId family = familyOf(vreg); family != kNo<FamilyId>) settle(vreg, families_[family].slot);
    }
  }

 private:
  void consider(VReg vreg) {
    const std::span<const Piece> own = pieces_[vreg];
    if (std::all_of(own.begin(), own.end(), [](const Piece& piece) { return piece.location.exists(); })) return;
    if (const lir::Location arrival = lifetimes_.hints[vreg].arrivesIn; arrival.isSlot())
      return settle(vreg, arrival.slot());
    firstFamilyOf_[vreg] = families_.add({function_.vregs[vreg].kind, lifetimes_.ranges[vreg]});
  }

  // A family joins one that is at least as large, so the chain is short.
  FamilyId familyOf(VReg vreg) const {
    FamilyId family = firstFamilyOf_[vreg];
    while (family != kNo<FamilyId> && families_[family].joined != kNo<FamilyId>) family = families_[family].joined;
    return family;
  }

  void join(FamilyId larger, FamilyId smaller) {
    if (larger == smaller || larger == kNo<FamilyId> || smaller == kNo<FamilyId>) return;
    if (families_[larger].ranges.size() < families_[smaller].ranges.size()) std::swap(larger, smaller);
    Family& family = families_[larger];
    if (family.overlaps(families_[smaller])) return;
    family.addRangesOf(families_[smaller]);
    families_[smaller] = {.joined = larger};
  }

  void handOutSlots() {
    std::vector<std::pair<Position, FamilyId>> byStart;
    for (const FamilyId id : families_.ids()) {
      if (families_[id].joined == kNo<FamilyId>) byStart.emplace_back(families_[id].ranges.front().from, id);
    }
    std::sort(byStart.begin(), byStart.end());
    using Lease = std::pair<Position, SlotId>;
    std::array<std::priority_queue<Lease, std::vector<Lease>, std::greater<>>, kKindCount> leasesByKind;
    for (const auto& [start, id] : byStart) {
      Family& family = families_[id];
      auto& leases = leasesByKind[static_cast<size_t>(family.kind)];
      const bool canReuse = !leases.empty() && leases.top().first <= start;
      family.slot = canReuse ? leases.top().second : function_.slots.add({SlotRole::Spill, family.kind});
      if (canReuse) leases.pop();
      leases.emplace(family.ranges.back().to, family.slot);
    }
  }

  void settle(VReg vreg, SlotId slot) {
    for (Piece& piece : pieces_[vreg]) {
      if (!piece.location.exists()) piece.location = slot;
    }
  }

  lir::Function& function_;
  const Lifetimes& lifetimes_;
  Grouped<VReg, Piece>& pieces_;
  IdMap<FamilyId, Family> families_;
  IdMap<VReg, FamilyId> firstFamilyOf_;
};

}  // namespace

void assignSpillSlots(lir::Function& function, const Lifetimes& lifetimes, Grouped<VReg, Piece>& pieces) {
  SlotAssigner(function, lifetimes, pieces).run();
}

}  // namespace spillway::regalloc
