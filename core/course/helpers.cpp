#include "core/course/helpers.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/meta/library.h"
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
    for (const Relocation& relocation : compilation.function(symbol.function()).relocations)
      pending.emplace_back(relocation.target);
  }
  helpers.erase(function);
  return helpers;
}

bool isMetric(const Expectation& expectation, Metric metric) {
  return expectation.is == Expectation::Is::Metric && expectation.metric == metric;
}

struct HelpersShare {
  int64_t amount = 0;
  FunctionId largest = kNo<FunctionId>;
};

// Each is a spill by other means.
int64_t countStackArguments(const Compilation& compilation, FunctionId function) {
  const std::vector<ValuePlace>& arguments = compilation.recordOf(function).call.arguments;
  return std::count_if(arguments.begin(), arguments.end(), [](const ValuePlace& place) { return place.onStack(); });
}

HelpersShare shareOfHelpers(const Compilation& compilation, FunctionId function, Expectation expectation) {
  // A helper's return address holds none of the work.
  if (isMetric(expectation, Metric::TotalFrameSize)) expectation.metric = Metric::FrameSize;
  HelpersShare share;
  int64_t most = 0;
  for (const FunctionId helper : helpersOf(compilation, function)) {
    int64_t amount = amountIn(compilation, helper, expectation);
    if (isMetric(expectation, Metric::SpillSlots)) amount += countStackArguments(compilation, helper);
    share.amount += amount;
    if (amount <= most) continue;
    most = amount;
    share.largest = helper;
  }
  // One function's calls all share their room too.
  if (isMetric(expectation, Metric::OutgoingSize)) share.amount = most;
  return share;
}

/// Those that compute something, and so could do an exercise's work. No program can do without the others.
std::set<LibraryId> libraryWorkOf(const program::Program& program, std::span<const std::string> functions) {
  static constexpr auto kServices = std::to_array<std::string_view>(
      {"malloc", "calloc", "realloc", "aligned_alloc", "free", "exit", "abort", "assert", "__assert_fail", "printf",
       "fprintf", "puts", "putchar", "scanf", "getchar", "fgets", "__stack_chk_fail"});
  std::vector<FunctionId> roots;
  for (const std::string& name : functions) {
    if (const std::optional<FunctionId> id = program.functionNamed(name)) roots.push_back(*id);
  }
  std::set<LibraryId> work;
  const auto note = [&](Symbol symbol) {
    if (symbol.is() != Symbol::Is::Library) return;
    const LibraryId id = symbolOf(LibraryId{symbol.index()}).original;
    if (symbolOf(id).isFunction && !findWord(symbolOf(id).name, kServices)) work.insert(id);
  };
  const program::Reach reach = reachFrom(program, roots);
  for (const FunctionId id : reach.listOfFunctions()) {
    for (const program::Operand& operand : program.functions[id].operandPool) {
      if (operand.isSymbol()) note(operand.symbol());
    }
    if (!program.functions[id].isAssembly()) continue;
    for (const Relocation& relocation : program.functions[id].machineCode->relocations) note(relocation.target);
  }
  for (const DataId id : program.data.ids()) {
    if (!reach.data[id]) continue;
    for (const program::Data::Address& address : program.data[id].addresses) note(address.symbol);
  }
  return work;
}

}  // namespace

bool setsLimit(const claims::StatedExpectation& expectation) {
  if (expectation.view == render::View::Source) return false;
  if (expectation.is == Expectation::Is::Lacks) return true;
  const Relation relation = expectation.bound.relation;
  return (expectation.is == Expectation::Is::Metric || expectation.is == Expectation::Is::Count) &&
         (relation == Relation::Less || relation == Relation::AtMost || relation == Relation::Equal);
}

std::optional<std::string> findBorrowedWork(const program::Program& submission, const program::Program& key,
                                            std::span<const std::string> functions) {
  const std::set<LibraryId> allowed = libraryWorkOf(key, functions);
  for (const LibraryId id : libraryWorkOf(submission, functions)) {
    if (!allowed.contains(id)) return symbolOf(id).name;
  }
  return std::nullopt;
}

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
