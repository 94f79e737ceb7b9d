#include "core/inspect/code/holders.h"

#include <span>

namespace spillway::inspect {

Holders ValueNamer::holdersOf(VRegId value, uint32_t instruction) const {
  if (tenures_[value].empty()) return {};
  const std::span<const Tenure> rest = unfinishedAt(instruction, tenures_[value]);
  const Tenure& nearest = rest.empty() ? tenures_[value].back() : rest.front();
  Holders holders;
  for (const LocalId variable : nearest.variables) holders.variables.push_back(variables_[variable]);
  if (nearest.from > instruction) holders.tense = Holders::Tense::Future;
  if (nearest.to <= instruction) holders.tense = Holders::Tense::Past;
  return holders;
}

Holders ValueNamer::claimantsOf(VRegId value, uint32_t instruction) const {
  if (!tenures_[value].empty() || table_.names[value].empty()) return holdersOf(value, instruction);
  return {{variables_[table_.names[value].front()]}, Holders::Tense::Future};
}

Holders ValueNamer::holdersOfCargo(uint32_t instruction) const {
  const auto [value, isForLabel] = account_.cargo[instruction];
  return value == kNo<VRegId> ? Holders() : holdersOf(value, isForLabel ? 0 : instruction);
}

void ValueNamer::forEachPart(VRegId value, const AllocationAccount::Stay& stay,
                             const std::function<void(Tick, Tick, Holders)>& visit) const {
  Tick from = stay.from;
  for (uint32_t next = instructionOf(from + 1);;) {
    const std::span<const Tenure> rest = unfinishedAt(next, tenures_[value]);
    const Holders holders = holdersOf(value, next);
    if (!rest.empty()) next = rest[0].from > next ? rest[0].from : rest[0].to;
    if (rest.empty() || next > instructionOf(stay.to - 1)) return visit(from, stay.to, holders);
    visit(from, middleOf(next - 1), holders);
    from = middleOf(next - 1);
  }
}

}  // namespace spillway::inspect
