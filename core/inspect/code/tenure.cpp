#include "core/inspect/code/tenure.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace spillway::inspect {
namespace {

/// A variable takes a value or lets go of it, from an instruction on.
struct Handover {
  uint32_t instruction;
  LocalId variable;
  bool takes;
};

/// Visits the instructions from `first` up to `end` as runs, before each of which a thing is in one state.
template <class Thing, class Visit>
void forEachRun(const object::History<Thing, object::ValueId>& history, Thing thing, uint32_t first, uint32_t end,
                const object::Locations& table, Visit visit) {
  const auto changes = history.changesOf(thing);
  while (first < end) {
    const object::Moment now = table.instructions[first].before;
    const auto next = std::partition_point(changes.begin(), changes.end(), [&](auto each) { return each.from <= now; });
    const uint32_t until = next == changes.end() ? end : std::min(end, firstInstructionFrom(next->from, table));
    if (next != changes.begin()) visit(first, until, next[-1].state);
    first = until;
  }
}

class TenureFinder {
 public:
  explicit TenureFinder(const object::Locations& table) : table_(table), chronicle_(table.chronicle) {
    Grouped<object::ValueId, Handover> handovers = findHandovers();
    for (const object::ValueId value : chronicle_.values.ids()) addTenuresOf(handovers[value]);
  }

  std::vector<Tenure> tenuresOf(object::VRegId id, const AllocationAccount::Value& value) const {
    // A result may have its register while that still holds an operand.
    const bool isComputed = !value.uses.empty() && value.uses[0].writes;
    uint32_t earliest = isComputed ? instructionOf(value.uses[0].at + 1) : 0;
    std::vector<Tenure> tenures;
    for (const AllocationAccount::Stay& stay : value.stays) {
      const uint32_t first = std::max(earliest, instructionOf(stay.from + 1));
      earliest = std::max(first, std::min(instructionOf(stay.to) + 1, instructionCount()));
      const auto place = stay.place.isSlot() ? object::Chronicle::placeOf(stay.place.slot)
                                             : object::Chronicle::placeOf(stay.place.reg);
      forEachRun(
          chronicle_.holdings, place, first, earliest, table_, [&](uint32_t from, uint32_t to, object::ValueId held) {
            for (const Tenure& all : unfinishedAt(from, tenuresOfAll_[held])) {
              if (all.from >= to) break;
              extend(tenures, {std::max(from, all.from), std::min(to, all.to), rightfulAmong(all.variables, id)});
            }
          });
    }
    return tenures;
  }

 private:
  // These bound the work where a great many variables are copies of one.
  static constexpr size_t kMostConsidered = 16;
  static constexpr size_t kMostNamed = 4;

  uint32_t instructionCount() const { return static_cast<uint32_t>(table_.instructions.size()); }

  Grouped<object::ValueId, Handover> findHandovers() const {
    Grouped<object::ValueId, Handover>::Entries handovers;
    for (const LocalId variable : IdRange<LocalId>(table_.localCount())) {
      forEachRun(chronicle_.bindings, variable, 0, instructionCount(), table_,
                 [&](uint32_t from, uint32_t to, object::ValueId value) {
                   if (!isValue(value)) return;
                   handovers.push_back({value, {from, variable, true}});
                   handovers.push_back({value, {to, variable, false}});
                 });
    }
    return {chronicle_.values.size(), handovers};
  }

  static bool isValue(object::ValueId id) {
    using enum object::ValueId;
    return id != Unknown && id != Unassigned && id != PerhapsUnassigned;
  }

  void addTenuresOf(std::span<Handover> handovers) {
    std::sort(handovers.begin(), handovers.end(), [](Handover a, Handover b) {
      return std::tie(a.instruction, a.takes, a.variable) < std::tie(b.instruction, b.takes, b.variable);
    });
    tenuresOfAll_.startList();
    std::set<LocalId> holders;
    uint32_t since = 0;
    for (const auto [instruction, variable, takes] : handovers) {
      if (instruction > since && !holders.empty()) {
        const auto end = std::next(holders.begin(), static_cast<ptrdiff_t>(std::min(holders.size(), kMostConsidered)));
        tenuresOfAll_.append({since, instruction, {holders.begin(), end}});
      }
      since = instruction;
      holders.erase(variable);
      if (takes) holders.insert(variable);
    }
  }

  /// The moves of an edge put other values where the allocator still has this one, so not all that are there are its
  /// holders: only those that the table knows it by, or else those of a call that it was passed to.
  std::vector<LocalId> rightfulAmong(std::vector<LocalId> variables, object::VRegId value) const {
    const std::span<const LocalId> names = table_.names[value];
    if (names.empty()) return {};
    const FrameId home = table_.frameOf(names[0]);
    std::erase_if(variables, [&](LocalId variable) {
      return table_.frameOf(variable) <= home && std::find(names.begin(), names.end(), variable) == names.end();
    });
    if (variables.empty()) return {};
    const FrameId outermost = table_.frameOf(variables[0]);
    std::erase_if(variables, [&](LocalId variable) { return table_.frameOf(variable) != outermost; });
    variables.resize(std::min(variables.size(), kMostNamed));
    return variables;
  }

  static void extend(std::vector<Tenure>& tenures, Tenure next) {
    if (next.variables.empty()) return;
    if (tenures.empty() || tenures.back().to != next.from || tenures.back().variables != next.variables)
      return tenures.push_back(std::move(next));
    tenures.back().to = next.to;
  }

  const object::Locations& table_;
  const object::Chronicle& chronicle_;
  Grouped<object::ValueId, Tenure> tenuresOfAll_;  // by the table's values, and with the variables of every frame
};

}  // namespace

Grouped<object::VRegId, Tenure> findTenures(const object::Locations& table, const AllocationAccount& account) {
  const TenureFinder finder(table);
  Grouped<object::VRegId, Tenure> all;
  for (const object::VRegId id : account.values.ids()) {
    all.startList();
    for (const Tenure& tenure : finder.tenuresOf(id, account.values[id])) all.append(tenure);
  }
  return all;
}

std::span<const Tenure> unfinishedAt(uint32_t instruction, std::span<const Tenure> tenures) {
  const auto isOver = [&](const Tenure& tenure) { return tenure.to <= instruction; };
  return {std::partition_point(tenures.begin(), tenures.end(), isOver), tenures.end()};
}

uint32_t firstInstructionFrom(object::Moment moment, const object::Locations& table) {
  const auto isEarlier = [&](const object::Instruction& instruction) { return instruction.before < moment; };
  const std::vector<object::Instruction>& all = table.instructions;
  return static_cast<uint32_t>(std::partition_point(all.begin(), all.end(), isEarlier) - all.begin());
}

}  // namespace spillway::inspect
