#include "core/course/helpers.h"

#include <algorithm>
#include <cstdint>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "core/program/reach.h"

namespace spillway::course {
namespace {

using claims::Expectation;
using claims::Metric;
using claims::Relation;

/// Those that its code can call, however indirectly. One that is inlined is part of that code already.
std::set<FunctionId> helpersOf(const Compilation& compilation, FunctionId function) {
  const program::Program& program = compilation.program();
  const program::Reach reach = reachFrom(program, function);
  std::vector<Symbol> pending = {function};
  for (const DataId id : program.data.ids()) {
    if (!reach.data[id]) continue;
    for (const program::Data::Address& address : program.data[id].addresses) pending.push_back(address.symbol);
  }
  std::set<FunctionId> helpers;
  while (!pending.empty()) {
    const Symbol symbol = pending.back();
    pending.pop_back();
    if (symbol.is() != Symbol::Is::Function || !helpers.insert(symbol.function()).second) continue;
    for (const Relocation32& relocation : compilation.function(symbol.function()).relocations)
      pending.emplace_back(relocation.target);
  }
  helpers.erase(function);
  return helpers;
}

bool isMetric(const Expectation& expectation, Metric metric) {
  return expectation.is == Expectation::Is::Metric && expectation.metric == metric;
}

bool setsLimit(const Expectation& expectation) {
  if (expectation.view == render::View::Source) return false;
  if (expectation.is == Expectation::Is::Lacks) return true;
  const Relation relation = expectation.bound.relation;
  return (expectation.is == Expectation::Is::Metric || expectation.is == Expectation::Is::Count) &&
         (relation == Relation::Less || relation == Relation::AtMost || relation == Relation::Equal);
}

struct HelpersShare {
  int64_t amount = 0;
  FunctionId largest = kNo<FunctionId>;
};

HelpersShare shareOfHelpers(const Compilation& compilation, FunctionId function, Expectation expectation) {
  // A helper's return address holds none of the work.
  if (isMetric(expectation, Metric::TotalFrameSize)) expectation.metric = Metric::FrameSize;
  HelpersShare share;
  int64_t most = 0;
  for (const FunctionId helper : helpersOf(compilation, function)) {
    const int64_t amount = amountIn(compilation, helper, expectation);
    share.amount += amount;
    if (amount <= most) continue;
    most = amount;
    share.largest = helper;
  }
  // One function's calls all share their room too.
  if (isMetric(expectation, Metric::OutgoingSize)) share.amount = most;
  return share;
}

}  // namespace

Verdict judgeWithHelpers(const Compilation& submission, std::string_view text, const Expectation& expectation,
                         const Compilation& key, std::optional<FunctionId> keys) {
  Verdict verdict = judge(submission, expectation, text);
  if (verdict.is != Verdict::Is::Passed || !setsLimit(expectation)) return verdict;
  const HelpersShare share = shareOfHelpers(submission, expectation.function, expectation);
  const int64_t excess = share.amount - (keys ? shareOfHelpers(key, *keys, expectation).amount : 0);
  if (excess <= 0) return verdict;

  const std::string start = fmt::format("what {} leaves to {} counts too", inQuotes(expectation.functionName),
                                        inQuotes(submission.program().functions[share.largest].name));
  if (expectation.is == Expectation::Is::Lacks)
    return {Verdict::Is::Failed, fmt::format("{}, and that has {}", start, inQuotes(expectation.sought))};
  const int64_t own = amountIn(submission, expectation.function, expectation);
  const int64_t total = isMetric(expectation, Metric::OutgoingSize) ? std::max(own, share.amount) : own + excess;
  if (holds(total, expectation.bound)) return verdict;
  return {Verdict::Is::Failed, fmt::format("{}, which makes it {}", start, total)};
}

}  // namespace spillway::course
