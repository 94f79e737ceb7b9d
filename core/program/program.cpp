#include "core/program/program.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/name_table.h"
#include "core/program/problems.h"

namespace spillway::program {
namespace {

// A graft's donor has files without names, which come last.
bool hasSeveralFiles(const Draft& draft) { return draft.files.size() > 1 && !draft.files[FileId{1}].empty(); }

}  // namespace

std::vector<VariableId> Function::variablesVisibleIn(ScopeId scope) const {
  IdMap<ScopeId, bool> encloses(outerScopes.size());
  for (ScopeId each = scope; each != kNo<ScopeId>; each = outerScopes[each]) encloses[each] = true;
  std::vector<VariableId> visible;
  for (const VariableId id : variables.ids()) {
    if (encloses[variables[id].scope] && variables[id].isShown()) visible.push_back(id);
  }
  if (outerScopes[scope] == kNo<ScopeId>) return visible;

  // A scope has a higher id than those around it, so the first of each name is then the one that hides the others.
  std::stable_sort(visible.begin(), visible.end(),
                   [&](VariableId a, VariableId b) { return variables[a].scope > variables[b].scope; });
  NameTable<VariableId> innermost;
  for (const VariableId id : visible) innermost.findOrAdd(variables[id].name, [&] { return id; });
  std::erase_if(visible, [&](VariableId id) { return innermost.find(variables[id].name) != id; });
  std::sort(visible.begin(), visible.end());
  return visible;
}

bool Function::isCalled(std::string_view candidate) const {
  const auto isIt = [&](const MachineCode::Label& label) { return label.isAlias && label.name == candidate; };
  return name == candidate ||
         (isAssembly() && std::any_of(machineCode->labels.begin(), machineCode->labels.end(), isIt));
}

Prototype Function::prototype() const {
  Prototype own = {.result = {resultType, resultAggregate}, .isVariadic = isVariadic};
  for (const Assignee& parameter : ownParameters()) own.parameters.push_back(variables[parameter.variable].asPassed());
  return own;
}

bool Function::isPlain() const {
  const auto isSlot = [&](const Assignee& parameter) { return variables[parameter.variable].isStackArray; };
  const std::span<const Assignee> all = ownParameters();
  return !isVariadic && resultAggregate == kNo<AggregateId> && std::none_of(all.begin(), all.end(), isSlot);
}

std::string nameOf(const Prototype& prototype, const std::function<std::string(const PassedType&)>& nameOfType) {
  std::vector<std::string> names;
  for (const PassedType& parameter : prototype.parameters) names.push_back(nameOfType(parameter));
  if (prototype.isVariadic) names.emplace_back("...");
  const std::string result = prototype.result.type == Type::None ? "" : " -> " + nameOfType(prototype.result);
  return fmt::format("({}){}", fmt::join(names, ", "), result);
}

std::string Draft::nameOf(const PassedType& passed) const {
  return passed.isAggregate() ? aggregates[passed.aggregate].name : nameOf(passed.type);
}

std::string Draft::nameOf(const Prototype& prototype) const {
  return program::nameOf(prototype, [&](const PassedType& type) { return nameOf(type); });
}

std::string Draft::nameOf(Line line) const {
  return hasSeveralFiles(*this) ? fmt::format("{} of {}", line.number(), files[line.file()])
                                : std::to_string(line.number());
}

std::string Draft::shortNameOf(Line line) const {
  return hasSeveralFiles(*this) ? fmt::format("{}:{}", files[line.file()], line.number())
                                : std::to_string(line.number());
}

std::string Draft::describeLine(Line line) const {
  const Upstream* origin = upstreamOf(line);
  return origin == nullptr ? "line " + nameOf(line) : fmt::format("line {} ({})", nameOf(line), origin->text());
}

std::string Draft::typeNameOf(const Variable& variable) const {
  if (variable.sourceType != kNo<SourceTypeId>) return sourceTypes[variable.sourceType].name;
  if (variable.slot.hasRunTimeLength) return nameOf(variable.type) + "[*]";
  return nameOf(variable.type) + (variable.isStackArray ? fmt::format("[{}]", variable.length) : "");
}

std::optional<FunctionId> Draft::functionNamed(std::string_view name) const {
  std::optional<FunctionId> local;
  for (const FunctionId id : functions.ids()) {
    if (!functions[id].isCalled(name)) continue;
    if (!functions[id].isLocal) return id;
    if (!local) local = id;
  }
  return local;
}

bool Draft::hasAssembly() const {
  return std::any_of(functions.begin(), functions.end(), [](const Function& each) { return each.isAssembly(); });
}

std::string Draft::describeMissingFunction(std::string_view name) const {
  return program::describeMissingFunction(name, functions);
}

}  // namespace spillway::program
