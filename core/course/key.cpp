#include "core/course/key.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/course/goal.h"
#include "core/course/handing_out.h"
#include "core/course/lesson.h"
#include "core/front/sir/parser.h"
#include "core/program/reach.h"

namespace spillway::course {
namespace {

std::shared_ptr<const front::CompiledSource> compileReference(const Sources& sources, const Options& options,
                                                              front::Settings settings) {
  settings.imposed = options;
  const Sources solved = solvedIfLesson(sources);
  const std::shared_ptr<const front::CompiledSource> reference = front::compile(solved, settings);
  return reference->ok() || solved == sources ? reference : front::compile(sources, settings);
}

struct Terms {
  Options options;
  claims::Stated claims;
};

/// As far as they can be read, whatever errors the files have.
Terms termsOf(const Sources& sources) {
  Terms terms;
  for (const FileId file : sources.ids()) {
    Diagnostics ignored;
    const std::string demands = withDemandsAlone(sources[file].text, sources[file].language);
    sir::Tree tree = sir::parse(demands, ignored);
    for (const sir::Setting& setting : tree.settings) {
      const program::OptionInfo& option = **program::optionNamed(setting.key.of(demands));
      setOption(terms.options, option, option.textIn(tree.options));
    }
    tree.claims.placeIn(file);
    claims::append(terms.claims, std::move(tree.claims));
  }
  return terms;
}

template <class AnyClaims>
std::set<std::string> textsOf(const AnyClaims& all) {
  std::set<std::string> texts;
  for (const claims::Claim& claim : all.tests) texts.insert(claim.text);
  for (const claims::Claim& claim : all.expectations) texts.insert(claim.text);
  return texts;
}

}  // namespace

const claims::Claim& Demand::claim() const {
  return *std::visit([](const auto& each) -> const claims::Claim* { return &each; }, stated);
}

Key::Key(Sources sources, const front::Settings& settings) : sources_(std::move(sources)) {
  const Terms terms = termsOf(sources_);
  reference_ = compileReference(sources_, terms.options, settings);
  for (const claims::Name& name : terms.claims.exercises) {
    if (const std::optional<FunctionId> id = reference_->program().functionNamed(name.text)) exercises_.push_back(*id);
  }
  addDemands(terms.claims);
  findPrerequisites();
}

Key Key::ofGoal(Sources goal, const front::Settings& settings) {
  Key key(std::move(goal), settings);
  key.isSolved_ = false;
  for (Demand& demand : key.demands_) demand.isHandedOut = true;
  return key;
}

void Key::addDemands(const claims::Stated& stated) {
  const std::set<std::string> open = textsOf(termsOf(handedOut(sources_)).claims);
  const auto add = [&](auto claim) {
    // What the key's own program is known to get wrong is asked of a submission all the same.
    claim.knownFault.reset();
    const bool isHandedOut = !claim.isHidden && open.contains(claim.text);
    findSubjects(demands_.emplace_back(Demand{.stated = std::move(claim), .isHandedOut = isHandedOut}));
  };
  std::for_each(stated.tests.begin(), stated.tests.end(), add);
  // Only a program can tell whether `f.ssa` is a function or a view of one, and that must not be the submission.
  const claims::Binder binder(reference_->program());
  for (const claims::StatedExpectation& each : stated.expectations)
    add(static_cast<claims::StatedExpectation>(binder.bind(each).claim));
  std::sort(demands_.begin(), demands_.end(), [](const Demand& a, const Demand& b) {
    return std::pair(a.claim().line, a.claim().span.offset) < std::pair(b.claim().line, b.claim().span.offset);
  });
}

void Key::findSubjects(Demand& demand) const {
  const program::Program& program = reference_->program();
  const std::optional<FunctionId> function = program.functionNamed(demand.claim().functionName);
  demand.isDriven = function && !exercises_.empty() && std::count(exercises_.begin(), exercises_.end(), *function) == 0;
  if (!demand.isDriven) return demand.subjects.push_back(demand.claim().functionName);
  const program::Reach reach = reachFrom(program, {&*function, 1}, exercises_);
  for (const FunctionId id : exercises_) {
    if (reach.functions[id]) demand.subjects.push_back(program.functions[id].name);
  }
}

// Only a function that no test has to itself answers for those that it shares with others.
std::vector<size_t> Key::testsOf(const std::string& function) const {
  const program::Program& program = reference_->program();
  const std::optional<FunctionId> id = program.functionNamed(function);
  std::vector<size_t> own;
  std::vector<size_t> shared;
  for (size_t i = 0; i < demands_.size(); ++i) {
    const Demand& demand = demands_[i];
    if (demand.test() == nullptr) continue;
    const std::optional<FunctionId> tested = program.functionNamed(demand.claim().functionName);
    if (demand.subjects.size() == 1 && demand.subjects[0] == function) {
      own.push_back(i);
    } else if (own.empty() && id && tested && reachFrom(program, *tested).functions[*id]) {
      shared.push_back(i);
    }
  }
  return own.empty() ? shared : own;
}

void Key::findPrerequisites() {
  std::map<std::string, std::vector<size_t>> testsByFunction;
  for (Demand& demand : demands_) {
    if (!demand.isAboutCode()) continue;
    for (const std::string& subject : demand.subjects) {
      if (!testsByFunction.contains(subject)) testsByFunction[subject] = testsOf(subject);
      // Two bounds on the work must not each cost the other's point.
      for (const size_t test : testsByFunction[subject]) {
        if (demand.test() == nullptr || !demands_[test].isAboutCode()) demand.prerequisites.push_back(test);
      }
    }
  }
}

uint64_t Key::totalPoints() const {
  uint64_t total = 0;
  for (const Demand& demand : demands_) total += demand.claim().points;
  return total;
}

std::optional<std::string> Key::findDeparture(const front::CompiledSource& attempt) const {
  for (const program::OptionInfo& option : program::optionTable()) {
    if (option.get(attempt.options()) != option.get(options()))
      return fmt::format("set {} back to {}", option.name, option.textIn(options()));
  }
  const std::set<std::string> present = textsOf(attempt.claims());
  for (const Demand& demand : demands_) {
    if (demand.isHandedOut && !present.contains(demand.claim().text))
      return "bring back the line " + inQuotes(demand.claim().text);
  }
  return std::nullopt;
}

}  // namespace spillway::course
