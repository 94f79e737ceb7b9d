#include "core/inspect/code/holders.h"

#include <algorithm>

#include "core/compile/stages.h"

namespace spillway::inspect {

Tenures::Tenures(const Compilation& compilation, FunctionId function)
    : account_(compilation.describe(function).allocation), variables_(variablesOf(compilation, function)) {
  for (const AllocationAccount::Value& value : account_.values) {
    tenures_.startList();
    if (value.lirName != kNo<VariableId> && !value.isAddress) tenures_.append({0, UINT32_MAX, {value.lirName}});
  }
}

std::span<const Tenures::Tenure> Tenures::unfinishedAt(ValueId value, uint32_t instruction) const {
  const std::span<const Tenure> all = tenures_[value];
  const auto isOver = [&](const Tenure& tenure) { return tenure.to <= instruction; };
  return all.subspan(std::partition_point(all.begin(), all.end(), isOver) - all.begin());
}

Holders Tenures::holdersOf(ValueId value, uint32_t instruction) const {
  if (tenures_[value].empty()) return {};
  const std::span<const Tenure> rest = unfinishedAt(value, instruction);
  const Tenure& nearest = rest.empty() ? tenures_[value].back() : rest.front();
  Holders holders;
  for (const VariableId variable : nearest.variables) holders.variables.push_back(variables_[variable]);
  if (nearest.from > instruction) holders.tense = Holders::Tense::Future;
  if (nearest.to <= instruction) holders.tense = Holders::Tense::Past;
  return holders;
}

Holders Tenures::holdersOfCargo(uint32_t instruction) const {
  const auto [value, isForLabel] = account_.cargo[instruction];
  return value == kNo<ValueId> ? Holders() : holdersOf(value, isForLabel ? 0 : instruction);
}

void Tenures::forEachPart(ValueId value, const AllocationAccount::Stay& stay,
                          const std::function<void(Tick, Tick, Holders)>& visit) const {
  Tick from = stay.from;
  for (uint32_t next = instructionOf(from + 1);;) {
    const std::span<const Tenure> rest = unfinishedAt(value, next);
    const Holders holders = holdersOf(value, next);
    if (!rest.empty()) next = rest[0].from > next ? rest[0].from : rest[0].to;
    if (rest.empty() || next > instructionOf(stay.to - 1)) return visit(from, stay.to, holders);
    visit(from, middleOf(next - 1), holders);
    from = middleOf(next - 1);
  }
}

}  // namespace spillway::inspect
