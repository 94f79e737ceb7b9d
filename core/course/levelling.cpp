#include "core/course/levelling.h"

#include <algorithm>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "core/program/reach.h"

namespace spillway::course {
namespace {

using program::Function;
using program::Inlining;
using program::RegisterRequest;

/// A name that the submission shares with any other of the key's functions is only chance.
IdMap<FunctionId, bool> findFunctionsAskedFor(const Key& key) {
  const program::Program& reference = key.reference()->program();
  if (!key.exercises().empty()) return reachFrom(reference, key.exercises(), key.exercises()).functions;
  std::vector<FunctionId> claimed;
  for (const Demand& demand : key.demands()) {
    if (const std::optional<FunctionId> id = reference.functionNamed(demand.claim().functionName))
      claimed.push_back(*id);
  }
  return reachFrom(reference, claimed).functions;
}

// Even one of the first few is an addition, since the allocator is given another in its place.
std::string dropFurtherRequests(Function& function, const Function* keys, const Options& options) {
  std::map<RegisterClass, size_t> spare;
  if (keys != nullptr) {
    for (const RegisterRequest& request : keys->requests) ++spare[classOf(keys->variables[request.variable].requested)];
  }
  std::string reason;
  std::erase_if(function.requests, [&](const RegisterRequest& request) {
    Reg& reg = function.variables[request.variable].requested;
    if (classOf(reg) == RegisterClass::Mask) return false;
    if (spare[classOf(reg)] > 0) {
      --spare[classOf(reg)];
      return false;
    }
    if (reason.empty())
      reason = fmt::format("'@{}' is ignored, since regs={} allows no further register", nameOf(reg), options.regs);
    reg = Reg::None;
    return true;
  });
  return reason;
}

std::string describeAttribute(const Function& own, Inlining keys) {
  const auto wordFor = [](Inlining inlining) { return inlining == Inlining::Always ? "'inline'" : "'noinline'"; };
  if (keys == Inlining::Unstated)
    return fmt::format("{} on {} is ignored, since the task does without it", wordFor(own.inlining),
                       inQuotes(own.name));
  return fmt::format("{} counts as {}, since the task has it so", inQuotes(own.name), wordFor(keys));
}

}  // namespace

std::vector<Overruled> level(program::Draft& submission, const Key& key) {
  const program::Program& reference = key.reference()->program();
  const IdMap<FunctionId, bool> isAskedFor = findFunctionsAskedFor(key);
  std::vector<Overruled> overruled;
  for (const FunctionId id : submission.functions.ids()) {
    Function& function = submission.functions[id];
    const std::optional<FunctionId> namesake = reference.functionNamed(function.name);
    const Function* keys = namesake && isAskedFor[*namesake] ? &reference.functions[*namesake] : nullptr;
    if (key.options().regs != kAllRegisters) {
      if (std::string reason = dropFurtherRequests(function, keys, key.options()); !reason.empty())
        overruled.push_back({id, std::move(reason)});
    }
    // To change an attribute may be just what a lesson asks, and only its solution would tell.
    if (keys == nullptr || !key.isSolved() || function.inlining == keys->inlining) continue;
    if (function.isAssembly() || keys->isAssembly()) continue;
    overruled.push_back({id, describeAttribute(function, keys->inlining)});
    function.inlining = keys->inlining;
  }
  return overruled;
}

}  // namespace spillway::course
