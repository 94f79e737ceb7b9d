#include "core/course/entry.h"

#include <algorithm>
#include <set>
#include <utility>
#include <variant>

#include <fmt/format.h>

#include "core/course/helpers.h"
#include "core/course/items.h"
#include "core/program/builder.h"
#include "core/program/graft.h"
#include "core/program/reach.h"

namespace spillway::course {
namespace {

using Compiled = Result<std::shared_ptr<const Compilation>>;

/// Adds to each file of IR the declarations of those classes and structs that it has none for.
Sources withTypes(Sources sources, std::span<const Item> known) {
  for (SourceFile& file : sources) {
    if (file.language != Language::Sir) continue;
    std::set<std::string, std::less<>> declared;
    for (const Item& item : itemsOf(file.text)) {
      if (item.is == Item::Is::Type) declared.emplace(item.name);
    }
    for (const Item& item : known) {
      if (item.is == Item::Is::Type && declared.emplace(item.name).second)
        file.text.append("\n").append(item.span.of(item.text)).append("\n");
    }
  }
  return sources;
}

// They are to the exercise what a header is in C, so a student need not hand them back in.
std::shared_ptr<const front::CompiledSource> compileWithTypes(Sources sources, const Key& key,
                                                              const front::Settings& settings) {
  const std::shared_ptr<const front::CompiledSource> bare = front::compile(std::move(sources), settings);
  if (bare->ok()) return bare;
  std::vector<Item> known = itemsOf(bare->sources());
  if (!key.exercises().empty()) {
    for (Item& item : itemsOf(key.reference()->sources())) known.push_back(std::move(item));
  }
  Sources completed = withTypes(bare->sources(), known);
  if (completed == bare->sources()) return bare;
  const std::shared_ptr<const front::CompiledSource> whole = front::compile(std::move(completed), settings);
  if (whole->ok()) return whole;
  const Diagnostic& error = whole->firstError();
  return error.span.offset < bare->text(error.line.file()).size() ? whole : bare;
}

Failure firstErrorAmong(const std::vector<program::Problem>& problems) {
  const auto isError = [](const program::Problem& problem) { return problem.severity == Severity::Error; };
  return {std::find_if(problems.begin(), problems.end(), isError)->message};
}

}  // namespace

Entry::Entry(const Key& key, Sources submission, front::Settings settings) : key_(key), settings_(std::move(settings)) {
  settings_.imposed = key.options();
  for (const Demand& demand : key.demands())
    settings_.called.insert(settings_.called.end(), demand.subjects.begin(), demand.subjects.end());
  source_ = compileWithTypes(std::move(submission), key, settings_);
  if (!source_->ok()) {
    alone_ = Failure{source_->describeFirstError()};
    return;
  }
  level();
  if (alone_) addDrivers();
}

void Entry::level() {
  program::Draft draft = source_->program();
  overruled_ = course::level(draft, key_);
  const bool isRetyped = imposeTypes(draft, key_.reference()->program());
  alone_ = overruled_.empty() && !isRetyped ? Compiled(source_) : compile(std::move(draft));
}

// A driver that needs a missing exercise is left out, or it would get the key's own solution.
void Entry::addDrivers() {
  const program::Program& reference = key_.reference()->program();
  std::set<std::string> fitting;
  std::vector<FunctionId> substituted;
  for (const FunctionId id : key_.exercises()) {
    const std::string& name = reference.functions[id].name;
    if (!findMisfit(name, true) && fitting.insert(name).second) substituted.push_back(id);
  }
  const auto fits = [&](const std::string& name) { return fitting.contains(name); };
  std::vector<FunctionId> drivers;
  for (const Demand& demand : key_.demands()) {
    if (demand.isDriven && std::all_of(demand.subjects.begin(), demand.subjects.end(), fits))
      drivers.push_back(*reference.functionNamed(demand.claim().functionName));
  }
  if (!drivers.empty()) driven_ = join(drivers, substituted);
}

std::optional<Failure> Entry::findMisfit(const std::string& function, bool isJoined) const {
  const program::Program& own = (*alone_)->program();
  const program::Program& reference = key_.reference()->program();
  const std::optional<FunctionId> id = own.functionNamed(function);
  const std::optional<FunctionId> keys = reference.functionNamed(function);
  if (!id) return Failure{own.describeMissingFunction(function)};
  if (!keys || reference.functions[*keys].isUntyped()) return std::nullopt;
  if (!haveSameSignature(own, *id, reference, *keys)) {
    return Failure{fmt::format("{} must have the signature {}, but yours has {}", inQuotes(function),
                               reference.nameOf(reference.functions[*keys].prototype()),
                               own.nameOf(own.functions[*id].prototype()))};
  }
  const std::optional<ClassId> unshared = isJoined ? findUnsharedClass(own, reference, *keys) : std::nullopt;
  if (!unshared) return std::nullopt;
  return Failure{fmt::format("{} needs its class just as it was given: {}", inQuotes(function),
                             declarationOf(reference.classes[*unshared], reference.classes))};
}

Compiled Entry::join(std::span<const FunctionId> roots, std::span<const FunctionId> substituted) const {
  const program::Program& own = (*alone_)->program();
  const program::Program& reference = key_.reference()->program();
  std::vector<program::Substitution> substitutions;
  for (const FunctionId id : substituted)
    substitutions.push_back({id, *own.functionNamed(reference.functions[id].name)});
  Compiled joined = compile(graft(own, reference, roots, substitutions));
  // The message might name something of the key's.
  return joined ? joined
                : Failure{"together with the code that tests it, your program is beyond the compiler's limits"};
}

Compiled Entry::compile(program::Draft draft) const {
  for (program::Function& function : draft.functions) function.flow = {};
  program::Builder builder(std::move(draft), source_->options());
  std::shared_ptr<const program::Program> program = builder.finish();
  if (!program) return firstErrorAmong(builder.problems().take());
  const auto compilation = std::make_shared<const Compilation>(std::move(program), source_->options(),
                                                               CompileSettings{settings_.verify, settings_.layout});
  return compilation->ok() ? Compiled(compilation) : firstErrorAmong(compilation->problems());
}

Compiled Entry::programFor(const Demand& demand) const {
  if (!alone_) return alone_;
  for (const std::string& subject : demand.subjects) {
    if (std::optional<Failure> misfit = findMisfit(subject, demand.isDriven)) return *misfit;
  }
  return demand.isDriven ? driven_ : alone_;
}

Result<BoundTest> Entry::bindIn(const Compiled& compilation, const Demand& test) const {
  if (!compilation) return compilation.failure();
  auto binding = claims::Binder((*compilation)->program(), key_.reference()).bind(*test.test());
  if (!binding.misfits.empty()) return Failure{binding.misfits.front().text()};
  return BoundTest{*compilation, std::move(binding.claim)};
}

Result<BoundTest> Entry::bind(const Demand& test) const { return bindIn(programFor(test), test); }

Result<BoundTest> Entry::bindAround(const Demand& test, const std::string& function) const {
  if (!alone_) return alone_.failure();
  if (std::optional<Failure> misfit = findMisfit(function, true)) return *misfit;
  const program::Program& reference = key_.reference()->program();
  const FunctionId caller = *reference.functionNamed(test.claim().functionName);
  const FunctionId callee = *reference.functionNamed(function);
  return bindIn(join({&caller, 1}, {&callee, 1}), test);
}

Verdict Entry::judge(const Demand& expectation) const {
  const Compiled compilation = programFor(expectation);
  if (!compilation) return {Verdict::Is::Failed, compilation.error()};
  const auto binding =
      claims::Binder((*compilation)->program()).bind(std::get<claims::StatedExpectation>(expectation.stated));
  if (!binding.misfits.empty()) return {Verdict::Is::Failed, binding.misfits.front().text()};
  const Compilation& reference = *key_.reference();
  const std::optional<FunctionId> keys = reference.program().functionNamed(binding.claim.functionName);
  const std::string& text = expectation.isDriven
                                ? key_.reference()->textWith(*keys)
                                : source_->textWith(*source_->program().functionNamed(binding.claim.functionName));
  return judgeWithHelpers(**compilation, text, binding.claim, reference, reference.ok() ? keys : std::nullopt);
}

std::string Entry::findOverruled(const Demand& demand) const {
  if (overruled_.empty()) return "";
  std::vector<FunctionId> subjects;
  for (const std::string& subject : demand.subjects) {
    if (const std::optional<FunctionId> id = source_->program().functionNamed(subject)) subjects.push_back(*id);
  }
  const program::Reach reach = reachFrom(source_->program(), subjects);
  const auto found = std::find_if(overruled_.begin(), overruled_.end(),
                                  [&](const Overruled& each) { return reach.functions[each.function]; });
  return found == overruled_.end() ? "" : found->reason;
}

}  // namespace spillway::course
