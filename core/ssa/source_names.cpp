#include "core/ssa/source_names.h"

#include <string_view>
#include <unordered_set>

#include <fmt/format.h>

namespace spillway::ssa {
namespace {

std::string ownNameOf(const program::Label& label) { return label.name; }
std::string ownNameOf(const program::Variable& variable) {
  return variable.name + (variable.isShadow ? ".shadow" : "");
}

/// The first to have a name keeps it, and the rest get their ids added.
template <class Id, class Named>
IdMap<Id, std::string> madeDistinct(const IdMap<Id, Named>& all, std::string_view nameless) {
  IdMap<Id, std::string> names(all.size());
  std::unordered_set<std::string_view> taken;
  for (const Id id : all.ids()) {
    names[id] = ownNameOf(all[id]);
    if (!names[id].empty() && !taken.insert(names[id]).second) names[id].clear();
  }
  for (const Id id : all.ids()) {
    if (!names[id].empty()) continue;
    names[id] = fmt::format("{}_{}", all[id].name.empty() ? std::string(nameless) : ownNameOf(all[id]), indexOf(id));
    while (!taken.insert(names[id]).second) names[id] += '_';
  }
  return names;
}

}  // namespace

const SourceNames::Names& SourceNames::namesIn(FunctionId function) {
  const auto [entry, isNew] = known_.try_emplace(function);
  const program::Function& source = program_.functions[function];
  if (isNew) entry->second = {madeDistinct(source.variables, "t"), madeDistinct(source.labels, "block")};
  return entry->second;
}

}  // namespace spillway::ssa
