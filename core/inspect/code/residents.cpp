#include "core/inspect/code/residents.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <span>
#include <utility>

#include "core/decode/decoded.h"
#include "core/inspect/code/tenure.h"

namespace spillway::inspect {
namespace {

class ResidentReporter {
 public:
  ResidentReporter(const Compilation& compilation, FunctionId function)
      : code_(compilation.function(function)),
        table_(compilation.describe(function).locations),
        account_(compilation.describe(function).allocation),
        uses_(findUses()) {}

  ValueReport reportOn(object::SlotId id, const VariableName& variable) const {
    const object::Slot& slot = table_.slots[id];
    const InFrame location = {slot.offset, addressIn(code_.frame, slot.offset)};
    ValueReport report = {.kind = slot.kind, .name = variable.name, .uses = {uses_[id].begin(), uses_[id].end()}};
    for (const Slice run : runsIn(id)) {
      const Tick from = run.first == 0 ? 0 : middleOf(run.first - 1);
      report.stays.push_back({from, middleOf(run.end() - 1), location, {{variable}}});
      report.lirStays.push_back(
          {account_.lirNumbers[instructionOf(from)], account_.lirNumbers[run.end() - 1], location});
    }
    return report;
  }

 private:
  Grouped<object::SlotId, UseReport> findUses() const {
    Grouped<object::SlotId, UseReport>::Entries uses;
    for (uint32_t number = 0; number < account_.inlineCount(); ++number) {
      const object::SlotId slot = table_.instructions[number].slot;
      if (slot == kNo<object::SlotId> || table_.slots[slot].local == kNo<LocalId>) continue;
      const decode::Decoded decoded =
          *decode::decodeFirst(std::span(code_.code).subspan(code_.instructionOffsets[number]));
      const ZydisOperandActions actions = decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY)->actions;
      uses.push_back({slot, {middleOf(number), (actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0}});
    }
    return {table_.slots.size(), uses};
  }

  /// The instructions before which a slot has its variable. An epilogue in the middle of the code does not interrupt
  /// them, or there would be a stay for each variable and each `ret`.
  std::vector<Slice> runsIn(object::SlotId slot) const {
    const auto exists = [&](uint32_t instruction) {
      return table_.exists(slot, table_.instructions[instruction].before);
    };
    uint32_t end = account_.inlineCount();
    while (end > 0 && !exists(end - 1)) --end;
    std::set<uint32_t> turns = turnsOf(slot);
    turns.erase(turns.upper_bound(end), turns.end());
    turns.insert(end);
    std::vector<Slice> runs;
    for (auto turn = turns.begin(); *turn < end; ++turn) {
      const uint32_t next = *std::next(turn);
      uint32_t first = *turn;
      while (first < next && !exists(first)) ++first;
      if (first == next || !hasItsVariable(slot, table_.instructions[first].before)) continue;
      if (runs.empty() || runs.back().end() != first) runs.push_back({first, 0});
      runs.back().count = next - runs.back().first;
    }
    return runs;
  }

  /// Where that may change.
  std::set<uint32_t> turnsOf(object::SlotId slot) const {
    std::set<uint32_t> turns;
    for (const auto change : table_.chronicle.bindings.changesOf(table_.slots[slot].local))
      turns.insert(firstInstructionFrom(change.from, table_));
    for (const auto change : table_.chronicle.holdings.changesOf(object::Chronicle::placeOf(slot)))
      turns.insert(firstInstructionFrom(change.from, table_));
    return turns;
  }

  bool hasItsVariable(object::SlotId slot, object::Moment moment) const {
    const auto [presence, locations] = table_.whereIs(table_.slots[slot].local, moment);
    const auto isThere = [&](const object::Location& location) { return location.slot == slot; };
    return presence == object::Presence::PerhapsUnassigned || std::any_of(locations.begin(), locations.end(), isThere);
  }

  const object::Function& code_;
  const object::Locations& table_;
  const AllocationAccount& account_;
  Grouped<object::SlotId, UseReport> uses_;
};

}  // namespace

std::vector<ValueReport> reportOnResidents(const Compilation& compilation, FunctionId function,
                                           const Variables& variables) {
  const ResidentReporter reporter(compilation, function);
  const object::Locations& table = compilation.describe(function).locations;
  std::vector<ValueReport> reports;
  for (const object::SlotId id : table.slots.ids()) {
    const object::Slot& slot = table.slots[id];
    const bool isOwn = isForArray(slot.role) || compilation.options().locals == Locals::Stack;
    if (slot.local == kNo<LocalId> || !isOwn || slot.size() == 0) continue;
    ValueReport report = reporter.reportOn(id, variables[slot.local]);
    if (!report.stays.empty()) reports.push_back(std::move(report));
  }
  return reports;
}

}  // namespace spillway::inspect
