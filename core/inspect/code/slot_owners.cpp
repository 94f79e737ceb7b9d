#include "core/inspect/code/slot_owners.h"

#include <set>
#include <tuple>
#include <utility>

namespace spillway::inspect {
namespace {

class OwnerFinder {
 public:
  OwnerFinder(const Compilation& compilation, FunctionId function, const ValueNamer& namer,
              std::span<const SpillReport> spills)
      : table_(compilation.describe(function).locations),
        account_(compilation.describe(function).allocation),
        namer_(namer),
        spills_(spills) {}

  SlotOwners run() {
    addResidents();
    addSpilledValues();
    addPassedValues();
    return std::move(owners_);
  }

 private:
  void add(int64_t offset, Holders holders, std::optional<SpillReason> spill = std::nullopt) {
    if (holders.tense == Holders::Tense::Future) holders.tense = Holders::Tense::Present;
    std::vector<LocalId> ids;
    for (const VariableName& variable : holders.variables) ids.push_back(variable.id);
    const std::optional<SpillCause> cause = spill ? std::optional(spill->cause) : std::nullopt;
    if (seen_.emplace(offset, std::move(ids), holders.tense, cause).second)
      owners_[offset].push_back({std::move(holders), std::move(spill)});
  }

  void addResidents() {
    for (const object::Slot& slot : table_.slots) {
      if (slot.local != kNo<LocalId> && slot.size() > 0) add(slot.offset, {{namer_.variables()[slot.local]}});
    }
  }

  void addSpilledValues() {
    std::vector<std::vector<AllocationAccount::Stay>> staysOf(spills_.size());
    for (const AllocationAccount::Value& value : account_.values) {
      for (const AllocationAccount::Stay& stay : value.stays) {
        if (stay.spill) staysOf[*stay.spill].push_back(stay);
      }
    }
    std::set<VRegId> stored;
    for (size_t number = 0; number < spills_.size(); ++number) {
      const SpillReport& spill = spills_[number];
      // A value that is stored just once is in its slot for all its life, whoever has it.
      const bool isThereForLife = spill.reason.isStoredOnce && stored.insert(spill.value).second;
      for (const AllocationAccount::Stay& stay :
           isThereForLife ? account_.values[spill.value].stays : staysOf[number]) {
        namer_.forEachPart(spill.value, stay, [&](Tick, Tick, Holders holders) {
          add(spill.slot.offset, std::move(holders), spill.reason);
        });
      }
      add(spill.slot.offset, spill.holders, spill.reason);
    }
  }

  void addPassedValues() {
    for (const object::OutgoingArgument& argument : table_.arguments) {
      Holders holders = namer_.holdersOfCargo(argument.store);
      if (!holders.variables.empty()) add(table_.slots[argument.slot].offset, std::move(holders));
    }
  }

  const object::Locations& table_;
  const AllocationAccount& account_;
  const ValueNamer& namer_;
  std::span<const SpillReport> spills_;
  std::set<std::tuple<int64_t, std::vector<LocalId>, Holders::Tense, std::optional<SpillCause>>> seen_;
  SlotOwners owners_;
};

}  // namespace

SlotOwners findSlotOwners(const Compilation& compilation, FunctionId function, const ValueNamer& namer,
                          std::span<const SpillReport> spills) {
  return OwnerFinder(compilation, function, namer, spills).run();
}

}  // namespace spillway::inspect
