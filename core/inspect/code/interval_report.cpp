#include "core/inspect/code/interval_report.h"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

namespace spillway::inspect {
namespace {

class IntervalReporter {
 public:
  IntervalReporter(const Compilation& compilation, FunctionId function)
      : frame_(compilation.function(function).frame),
        account_(compilation.describe(function).allocation),
        tenures_(compilation, function),
        report_{.spills = reportOnSpills(compilation, function, tenures_), .inlineCount = account_.inlineCount()} {}

  IntervalReport run() {
    for (const ValueId id : account_.values.ids()) {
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
    if (place.isSlot()) return InFrame{place.offset, addressIn(frame_, place.offset)};
    return InRegister{place.reg, sizeOf(kind)};
  }

  ValueReport reportOn(ValueId id) const {
    const AllocationAccount::Value& value = account_.values[id];
    ValueReport report = {.id = id, .kind = value.kind, .isAddress = value.isAddress, .uses = value.uses};
    for (const AllocationAccount::Stay& stay : value.stays) {
      tenures_.forEachPart(id, stay, [&](Tick from, Tick to, Holders holders) {
        report.stays.push_back({from, to, locate(stay.place, value.kind), std::move(holders), stay.spill});
      });
    }
    for (const auto& [first, last, place] : value.lirStays)
      report.lirStays.push_back({first, last, locate(place, value.kind)});
    report.variable = bestNameOf(report.stays, value.lirName);
    return report;
  }

  // It keeps the lir view's name unless that would mislead, above all about who is in a slot.
  std::optional<VariableName> bestNameOf(std::span<const StayReport> stays, VariableId lirName) const {
    const bool isSpilled = !std::all_of(stays.begin(), stays.end(), std::mem_fn(&StayReport::isInRegister));
    std::optional<VariableName> other;
    for (const StayReport& stay : stays) {
      if (isSpilled && stay.isInRegister()) continue;
      for (const VariableName& variable : stay.holders.variables) {
        if (variable.id == lirName) return variable;
        if (!other) other = variable;
      }
    }
    if (other || lirName == kNo<VariableId>) return other;
    return tenures_.variables()[lirName];
  }

  const object::Frame& frame_;
  const AllocationAccount& account_;
  Tenures tenures_;
  IntervalReport report_;
};

}  // namespace

IntervalReport reportOnIntervals(const Compilation& compilation, FunctionId function) {
  return IntervalReporter(compilation, function).run();
}

}  // namespace spillway::inspect
