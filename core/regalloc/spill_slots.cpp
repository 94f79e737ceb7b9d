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
  std::vector<VReg> members;
  std::vector<Range> ranges;  // ascending

  std::vector<Range>::const_iterator firstEndingAfter(Position position) const {
    return std::partition_point(ranges.begin(), ranges.end(), [&](Range range) { return range.to <= position; });
  }

  bool overlaps(const Family& other) const {
    return std::any_of(other.ranges.begin(), other.ranges.end(), [&](Range range) {
      const auto candidate = firstEndingAfter(range.from);
      return candidate != ranges.end() && candidate->from < range.to;
    });
  }
};

class SlotAssigner {
 public:
  SlotAssigner(lir::Function& function, const Lifetimes& lifetimes, Grouped<VReg, Piece>& pieces)
      : function_(function), lifetimes_(lifetimes), pieces_(pieces), familyOf_(function.vregs.size(), kNo<FamilyId>) {}

  void run() {
    for (const VReg vreg : function_.vregs.ids()) consider(vreg);
    for (const lir::Phi& phi : function_.phis) {
      for (const VReg input : phi.inputs.of(function_.phiInputs)) join(familyOf_[phi.result], familyOf_[input]);
    }
    handOutSlots();
  }

 private:
  void consider(VReg vreg) {
    const std::span<const Piece> own = pieces_[vreg];
    if (std::all_of(own.begin(), own.end(), [](const Piece& piece) { return piece.location.exists(); })) return;
    if (const lir::Location arrival = lifetimes_.hints[vreg].arrivesIn; arrival.isSlot())
      return settle(vreg, arrival.slot());
    const std::span<const Range> ranges = lifetimes_.ranges[vreg];
    familyOf_[vreg] = families_.add({{vreg}, {ranges.begin(), ranges.end()}});
  }

  void join(FamilyId larger, FamilyId smaller) {
    if (larger == smaller || larger == kNo<FamilyId> || smaller == kNo<FamilyId>) return;
    if (families_[larger].ranges.size() < families_[smaller].ranges.size()) std::swap(larger, smaller);
    Family& family = families_[larger];
    if (family.overlaps(families_[smaller])) return;
    const Family joining = std::exchange(families_[smaller], {});
    for (const Range range : joining.ranges) family.ranges.insert(family.firstEndingAfter(range.from), range);
    for (const VReg member : joining.members) {
      family.members.push_back(member);
      familyOf_[member] = larger;
    }
  }

  void handOutSlots() {
    std::vector<std::pair<Position, FamilyId>> byStart;
    for (const FamilyId id : families_.ids()) {
      if (!families_[id].members.empty()) byStart.emplace_back(families_[id].ranges.front().from, id);
    }
    std::sort(byStart.begin(), byStart.end());
    using Lease = std::pair<Position, SlotId>;
    std::array<std::priority_queue<Lease, std::vector<Lease>, std::greater<>>, kKindCount> leasesByKind;
    for (const auto& [start, id] : byStart) {
      const Family& family = families_[id];
      const Kind kind = function_.vregs[family.members.front()].kind;
      auto& leases = leasesByKind[static_cast<size_t>(kind)];
      const bool canReuse = !leases.empty() && leases.top().first <= start;
      const SlotId slot = canReuse ? leases.top().second : function_.slots.add({SlotRole::Spill, kind});
      if (canReuse) leases.pop();
      leases.emplace(family.ranges.back().to, slot);
      for (const VReg member : family.members) settle(member, slot);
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
  IdMap<VReg, FamilyId> familyOf_;
};

}  // namespace

void assignSpillSlots(lir::Function& function, const Lifetimes& lifetimes, Grouped<VReg, Piece>& pieces) {
  SlotAssigner(function, lifetimes, pieces).run();
}

}  // namespace spillway::regalloc
