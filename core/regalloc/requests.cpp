#include "core/regalloc/requests.h"

#include <map>

namespace spillway::regalloc {
namespace {

constexpr Range kAlways[] = {{0, kNever}};

/// Who has one register when: a value, or with none the instructions themselves.
class Bookings {
 public:
  void add(std::span<const Range> ranges, lir::VReg holder) {
    for (const Range range : ranges) byEnd_.emplace(range.to, Booking{range.from, holder});
  }

  std::optional<lir::VReg> holderDuring(std::span<const Range> ranges) const {
    for (const Range range : ranges) {
      const auto next = byEnd_.upper_bound(range.from);
      if (next != byEnd_.end() && next->second.from < range.to) return next->second.holder;
    }
    return std::nullopt;
  }

 private:
  struct Booking {
    Position from;
    lir::VReg holder;
  };

  std::map<Position, Booking> byEnd_;
};

}  // namespace

IdMap<lir::VReg, Reg> grantRequests(const lir::Function& function, const Lifetimes& lifetimes,
                                    std::vector<Refusal>& refusals) {
  if (function.requests.empty()) return {};
  std::map<Reg, Bookings> bookings;
  for (const Reg reg : function.reservedRegisters()) {
    const bool isFramePointer = reg == Reg::Rbp && function.movesRsp();
    bookings[reg].add(isFramePointer ? std::span<const Range>(kAlways) : lifetimes.blocked[static_cast<size_t>(reg)],
                      kNo<lir::VReg>);
  }

  IdMap<lir::VReg, Reg> granted(function.vregs.size(), Reg::None);
  for (const bool isBinding : {true, false}) {
    for (const lir::Request& request : function.requests) {
      if (request.isBinding != isBinding) continue;
      const std::span<const Range> ranges = lifetimes.ranges[request.vreg];
      if (const std::optional<lir::VReg> rival = bookings[request.reg].holderDuring(ranges)) {
        if (isBinding) refusals.push_back({request.vreg, *rival});
        continue;
      }
      bookings[request.reg].add(ranges, request.vreg);
      granted[request.vreg] = request.reg;
    }
  }
  return granted;
}

}  // namespace spillway::regalloc
