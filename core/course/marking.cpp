#include "core/course/marking.h"

#include <algorithm>
#include <variant>

#include <fmt/format.h>

#include "core/course/helpers.h"
#include "core/engines/call_text.h"
#include "core/program/reach.h"

namespace spillway::course {
namespace {

constexpr uint64_t kEndlessSteps = UINT64_MAX;

/// Where the key leaves a rare case to the interpreter, a submission may take this many times the steps over it.
constexpr uint64_t kInterpreterLeeway = 3;

bool mayLeaveCompiledCode(const BoundTest& bound) {
  const program::Program& program = bound.compilation->program();
  const auto leaves = [](const program::Statement& statement) {
    return statement.op == Op::Deopt || statement.op == Op::Guard || statement.op == Op::Throw;
  };
  const std::vector<FunctionId> reached = reachFrom(program, bound.test.call.function).listOfFunctions();
  return std::any_of(reached.begin(), reached.end(), [&](FunctionId id) {
    return std::any_of(program.functions[id].statements.begin(), program.functions[id].statements.end(), leaves);
  });
}

uint64_t interpretedIn(const std::optional<Attempt>& watched) {
  if (!watched) return 0;
  return watched->status == Status::TimedOut ? kEndlessSteps : watched->steps.value_or(Steps()).interpreted;
}

/// Whether the test itself says that the interpreter may take over.
bool allowsInterpreter(const claims::Test& test) {
  const auto allowsDeopts = [](const claims::CounterBound& each) {
    return each.counter == Counter::Deopts && (holds(1, each.bound) || !holds(0, each.bound));
  };
  return test.trap == Trap::Uncaught || std::any_of(test.counters.begin(), test.counters.end(), allowsDeopts);
}

std::optional<BoundTest> bindInKey(const Key& key, const Demand& test) {
  if (!key.reference()->ok()) return std::nullopt;
  auto binding = claims::Binder(key.reference()->program()).bind(*test.test());
  if (!binding.misfits.empty()) return std::nullopt;
  return BoundTest{key.reference(), std::move(binding.claim)};
}

Mark refusedFor(std::string reason) { return {{Verdict::Is::Failed, std::move(reason)}}; }

}  // namespace

Marking::Marking(const Key& key, Sources submission, const front::Settings& settings)
    : key_(key), entry_(key, std::move(submission), settings), evidence_(key.demands().size()) {
  for (size_t claim = 0; claim < key.demands().size(); ++claim) {
    if (key.demands()[claim].test() != nullptr) evidence_[claim].push_back(addSitting(claim, ""));
  }
  for (size_t claim = 0; claim < key.demands().size(); ++claim) {
    if (key.demands()[claim].isAboutCode()) gatherEvidence(claim);
  }
}

size_t Marking::addSitting(size_t claim, const std::string& around) {
  const auto [place, isNew] = placesOfSittings_.try_emplace({claim, around}, sittings_.size());
  if (!isNew) return place->second;
  const Demand& test = key_.demands()[claim];
  sittings_.push_back({claim, around.empty() ? entry_.bind(test) : entry_.bindAround(test, around), around});
  if (!sittings_.back().bound) sittings_.back().mark = refusedFor(sittings_.back().bound.error());
  return place->second;
}

// The submission's own caller could do the work itself, and so the function is tried under the key's.
void Marking::gatherEvidence(size_t claim) {
  const Demand& demand = key_.demands()[claim];
  const std::string& function = demand.claim().functionName;
  for (const size_t test : demand.prerequisites) {
    const Demand& prerequisite = key_.demands()[test];
    const bool isOfCaller = !demand.isDriven && !prerequisite.isDriven && prerequisite.claim().functionName != function;
    evidence_[claim].push_back(addSitting(test, ""));
    if (isOfCaller) evidence_[claim].push_back(addSitting(test, function));
  }
  for (const size_t sitting : evidence_[claim]) sittings_[sitting].backsCode = true;
}

std::optional<Marking::Errand> Marking::next() {
  for (; current_ < sittings_.size(); ++current_) {
    if (const std::optional<Errand> errand = errandFor(sittings_[current_])) return errand;
  }
  return std::nullopt;
}

std::optional<Marking::Errand> Marking::errandFor(Sitting& sitting) const {
  if (!sitting.mark) return Errand{&*sitting.bound, sitting.claim, false};
  if (!sitting.mark->isEarned() || sitting.keysWatched) return std::nullopt;
  if (sitting.backsCode && !sitting.watched && mayLeaveCompiledCode(*sitting.bound))
    return Errand{&*sitting.bound, sitting.claim, true};
  if (interpretedIn(sitting.watched) == 0 && !exitsPastDriver(sitting)) return std::nullopt;
  if (!sitting.keys) sitting.keys = bindInKey(key_, key_.demands()[sitting.claim]);
  if (!sitting.keys) return std::nullopt;
  sitting.awaitsKeys = true;
  return Errand{&*sitting.keys, sitting.claim, true};
}

// For `main`, an exit is as good as a return, so a submission could give the driver's result in its place.
bool Marking::exitsPastDriver(const Sitting& sitting) const {
  const bool keyExits = sitting.keysWatched && sitting.keysWatched->hasExited;
  return key_.demands()[sitting.claim].isDriven && sitting.mark->hasExited && !keyExits;
}

Mark Marking::markOf(const Sitting& sitting) const {
  if (!sitting.mark->isEarned() || !exitsPastDriver(sitting)) return *sitting.mark;
  return refusedFor("your code calls 'exit', so the test never gets to its end");
}

void Marking::record(Mark mark) {
  Sitting& sitting = sittings_[current_];
  const BoundTest& bound = *sitting.bound;
  if (mark.verdict.is == Verdict::Is::Failed && !mark.isUndecided && (mark.verdict.call || !bound.test.model))
    mark.call = callTextOf(*bound.compilation, mark.verdict.call.value_or(bound.test.call));
  sitting.mark = std::move(mark);
}

void Marking::recordWatched(const Attempt& attempt) {
  Sitting& sitting = sittings_[current_];
  (sitting.awaitsKeys ? sitting.keysWatched : sitting.watched) = attempt;
}

// The words must do for a student, who may not be told of the test.
std::optional<Mark> Marking::findObjection(const Demand& demand, const Sitting& sitting) const {
  const std::string function = inQuotes(demand.subjects.size() == 1 ? demand.subjects[0] : demand.claim().functionName);
  if (sitting.mark->isUndecided) return Mark{{sitting.mark->verdict.is, "a test that it needs was not decided"}, true};
  if (!markOf(sitting).isEarned() && sitting.around.empty())
    return refusedFor(fmt::format("this counts only once the tests of {} pass", function));
  if (!sitting.bound) return sitting.mark;
  if (!sitting.mark->isEarned())
    return refusedFor(fmt::format("{} must do its own work, but a test fails with it and the given caller", function));

  const uint64_t steps = interpretedIn(sitting.watched);
  const uint64_t keys = interpretedIn(sitting.keysWatched);
  if (steps == 0 || keys == kEndlessSteps) return std::nullopt;
  if (steps <= keys * kInterpreterLeeway || allowsInterpreter(sitting.bound->test)) return std::nullopt;
  if (steps == kEndlessSteps)
    return refusedFor(fmt::format("{} takes too long to show that it leaves no work to the interpreter", function));
  return refusedFor(fmt::format(
      "this is about compiled code, but {} leaves work to the interpreter, by 'deopt', 'guard' or 'throw'", function));
}

// To call the library may be just what a lesson asks, and only its solution would tell.
std::optional<std::string> Marking::findBorrowedWorkFor(const Demand& demand) const {
  const bool hasLimit = demand.test() != nullptr ? !demand.test()->steps.empty()
                                                 : setsLimit(std::get<claims::StatedExpectation>(demand.stated));
  if (!hasLimit || !key_.isSolved()) return std::nullopt;
  return findBorrowedWork(entry_.source().program(), key_.reference()->program(), demand.subjects);
}

Mark Marking::markOf(size_t claim) const {
  const Demand& demand = key_.demands()[claim];
  Mark mark = demand.test() != nullptr ? markOf(sittings_[evidence_[claim].front()]) : Mark{entry_.judge(demand)};
  if (!demand.isAboutCode() || mark.isUndecided) return mark;
  if (!mark.isEarned()) {
    if (const std::string overruled = entry_.findOverruled(demand); !overruled.empty())
      mark.verdict.message += "; " + overruled;
    return mark;
  }
  if (const std::optional<std::string> borrowed = findBorrowedWorkFor(demand))
    return refusedFor(
        fmt::format("this is about your own code, but that leaves work to the library's {}", inQuotes(*borrowed)));
  for (const size_t sitting : evidence_[claim]) {
    std::optional<Mark> objection = findObjection(demand, sittings_[sitting]);
    if (objection && !objection->isUndecided) return std::move(*objection);
    if (objection) mark = std::move(*objection);
  }
  return mark;
}

std::vector<Mark> Marking::marks() const {
  std::vector<Mark> all;
  for (size_t claim = 0; claim < key_.demands().size(); ++claim) all.push_back(markOf(claim));
  return all;
}

}  // namespace spillway::course
