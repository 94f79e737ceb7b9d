#include "core/analysis/phis.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

namespace spillway::analysis {
namespace {

class PhiExplainer {
 public:
  PhiExplainer(const Flow& source, const Dominance& dominance, const Liveness& liveness, const BuiltForm& built)
      : source_(source),
        dominance_(dominance),
        liveness_(liveness),
        built_(built),
        predecessors_(predecessorsOf(source.successors())),
        assignments_(source.values.size()),
        stated_(source.values.size()) {
    for (uint32_t block = 0; block < source.blocks.size(); ++block) {
      for (const Flow::Access& access : source.blocks[block].accesses) {
        if (access.isWrite) assignments_[access.value][block] = {block, access.line};
      }
      for (const uint32_t value : built.phis[block]) stated_[value].push_back(block);
      if (block == 0) continue;
      for (const uint32_t value : source.blocks[block].parameters) stated_[value].push_back(block);
    }
  }

  std::optional<std::vector<Phi>> run(size_t mostWork) {
    std::vector<std::vector<Phi>> byBlock(source_.blocks.size());
    for (uint32_t value = 0; value < source_.values.size(); ++value) {
      followFrontiers(value);
      for (const uint32_t block : stated_[value]) causes_.try_emplace(block);
      for (const auto& [block, cause] : causes_) {
        Phi phi = {block, value, verdictOn(block, value), cause};
        if (phi.is == Phi::Is::Needed) addInputs(phi);
        if (phi.exists() || !source_.values[value].isTemporary) byBlock[block].push_back(std::move(phi));
      }
      if (work_ > mostWork) return std::nullopt;
    }
    std::vector<Phi> phis;
    for (std::vector<Phi>& own : byBlock) std::move(own.begin(), own.end(), std::back_inserter(phis));
    return phis;
  }

 private:
  /// Breadth first, so that a cause is an assignment wherever one will do.
  void followFrontiers(uint32_t value) {
    causes_.clear();
    std::vector<Phi::Definition> definitions;
    for (const auto& [block, assignment] : assignments_[value]) definitions.push_back(assignment);
    for (size_t next = 0; next < definitions.size(); ++next) {
      const Phi::Definition cause = definitions[next];
      work_ += dominance_.frontiers[cause.block].size();
      for (const uint32_t join : dominance_.frontiers[cause.block]) {
        if (causes_.try_emplace(join, cause).second && !assignments_[value].contains(join))
          definitions.push_back(mergeAt(join, value));
      }
    }
  }

  Phi::Definition mergeAt(uint32_t block, uint32_t value) const {
    return {block, source_.blocks[block].line, true, has(built_.phis[block], value)};
  }

  Phi::Is verdictOn(uint32_t block, uint32_t value) const {
    const std::vector<uint32_t>& parameters = source_.blocks[block].parameters;
    const bool isParameter = std::find(parameters.begin(), parameters.end(), value) != parameters.end();
    if (has(built_.phis[block], value)) {
      if (isParameter) return Phi::Is::Parameter;
      return causes_.at(block) ? Phi::Is::Needed : Phi::Is::Surplus;
    }
    if (!isParameter && !has(liveness_.fixedPointOf(block).in, value)) return Phi::Is::Dead;
    if (!built_.isCompiled[block]) return Phi::Is::NotCompiled;
    return built_.isInFrame[value] && !isParameter ? Phi::Is::InFrame : Phi::Is::OneValue;
  }

  void addInputs(Phi& phi) {
    for (const uint32_t from : predecessors_[phi.block]) phi.inputs.push_back({from, definitionAfter(from, phi.value)});
  }

  Phi::Definition definitionAfter(uint32_t block, uint32_t value) {
    for (; block != kNone; block = dominance_.parents[block], ++work_) {
      if (const auto found = assignments_[value].find(block); found != assignments_[value].end()) return found->second;
      if (causes_.contains(block)) return mergeAt(block, value);
    }
    return {};
  }

  const Flow& source_;
  const Dominance& dominance_;
  const Liveness& liveness_;
  const BuiltForm& built_;
  std::vector<Set> predecessors_;
  std::vector<std::map<uint32_t, Phi::Definition>> assignments_;  // for each variable, the last in each block
  std::vector<std::vector<uint32_t>> stated_;  // for each variable, where the compiler or the source has a phi
  std::map<uint32_t, std::optional<Phi::Definition>> causes_;  // for the present variable, by block
  size_t work_ = 0;
};

}  // namespace

std::optional<std::vector<Phi>> explainPhis(const Flow& source, const Dominance& dominance, const Liveness& liveness,
                                            const BuiltForm& built, size_t mostWork) {
  return PhiExplainer(source, dominance, liveness, built).run(mostWork);
}

}  // namespace spillway::analysis
