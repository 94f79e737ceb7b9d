#include "core/inspect/code/interval_report.h"

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <utility>

#include "core/inspect/code/residents.h"

namespace spillway::inspect {
namespace {

class IntervalReporter {
 public:
  IntervalReporter(const Compilation& compilation, FunctionId function)
      : table_(compilation.describe(function).locations),
        frame_(compilation.function(function).frame),
        account_(compilation.describe(function).allocation),
        namer_(compilation, function),
        report_{.values = reportOnResidents(compilation, function, namer_.variables()),
                .spills = reportOnSpills(compilation, function, namer_),
                .inlineCount = account_.inlineCount()} {}

  IntervalReport run() {
    for (const VRegId id : account_.values.ids()) {
      if (!account_.values[id].lirStays.empty()) report_.values.push_back(reportOn(id));
    }
    for (const auto& [registerClass, live] : account_.pressure) {
      const uint32_t available = (account_.allocatable & registersOf(registerClass)).size();
      report_.pressure.push_back({registerClass, available, *std::max_element(live.begin(), live.end()), live});
    }
    return std::move(report_);
  }

 private:
  Location locate(AllocationAccount::Place place, Kind kind) const {
    if (!place.isSlot()) return InRegister{place.reg, sizeOf(kind)};
    const int32_t offset = table_.slots[place.slot].offset;
    return InFrame{offset, addressIn(frame_, offset)};
  }

  ValueReport reportOn(VRegId id) const {
    const AllocationAccount::Value& value = account_.values[id];
    ValueReport report = {.id = id, .kind = value.kind, .isAddress = value.isAddress, .uses = value.uses};
    for (const AllocationAccount::Stay& stay : value.stays) {
      namer_.forEachPart(id, stay, [&](Tick from, Tick to, Holders holders) {
        report.stays.push_back({from, to, locate(stay.place, value.kind), std::move(holders), stay.spill});
      });
    }
    for (const auto& [first, last, place] : value.lirStays)
      report.lirStays.push_back({first, last, locate(place, value.kind)});
    report.name = bestNameOf(report.stays, value.lirName);
    return report;
  }

  // It keeps the lir view's name unless that would mislead, above all about who is in a slot.
  static std::string bestNameOf(std::span<const StayReport> stays, const std::string& lirName) {
    const bool isSpilled = !std::all_of(stays.begin(), stays.end(), std::mem_fn(&StayReport::isInRegister));
    std::string other;
    for (const StayReport& stay : stays) {
      if (isSpilled && stay.isInRegister()) continue;
      for (const VariableName& variable : stay.holders.variables) {
        if (variable.name == lirName) return lirName;
        if (other.empty()) other = variable.name;
      }
    }
    return other.empty() ? lirName : other;
  }

  const object::Locations& table_;
  const object::Frame& frame_;
  const AllocationAccount& account_;
  ValueNamer namer_;
  IntervalReport report_;
};

}  // namespace

IntervalReport reportOnIntervals(const Compilation& compilation, FunctionId function) {
  return IntervalReporter(compilation, function).run();
}

}  // namespace spillway::inspect
