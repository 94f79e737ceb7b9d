#include "core/render/flow_words.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/words.h"
#include "core/meta/passes.h"

namespace spillway::render {
namespace {

using analysis::Flow;
using analysis::Phi;
using inspect::FlowStage;
using inspect::StageReport;

/// "a, b and c".
std::string listedWithAnd(const std::vector<std::string>& items) {
  if (items.size() < 2) return items.empty() ? "" : items[0];
  return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

std::vector<std::string> namesOfBlocks(std::span<const uint32_t> blocks, const StageReport& report) {
  std::vector<std::string> names;
  for (const uint32_t block : blocks) names.push_back(report.nameOf(block));
  return names;
}

std::string namesOfValues(std::span<const uint32_t> values, const StageReport& report) {
  std::string names;
  for (const uint32_t value : values) names.append(names.empty() ? "" : ", ").append(report.flow.values[value].name);
  return names;
}

std::string wayOutBy(const Flow::Edge& edge, const StageReport& report) {
  const std::string& target = report.nameOf(edge.to);
  switch (edge.way) {
    case Flow::Way::FallThrough:
      return "runs on into " + target;
    case Flow::Way::Jump:
      return "jumps to " + target;
    case Flow::Way::Taken:
      return "or jumps to " + target;
    case Flow::Way::Switch:
      return fmt::format("jumps to {} for {}", target, labelOf(edge));
    case Flow::Way::GuardFails:
    case Flow::Way::CallThrows:
      return fmt::format("goes to {} if the next {}", target, labelOf(edge));
    case Flow::Way::IfTrue:
    case Flow::Way::IfFalse:
      break;
  }
  return fmt::format("jumps to {} if {}", target, labelOf(edge));
}

std::string textOfDefinition(const Phi::Definition& definition, const StageReport& report) {
  if (definition.block == analysis::kNone) return "no value";
  if (!definition.isMerge) return fmt::format("line {}'s value", definition.line);
  return fmt::format("{}'s {}", report.nameOf(definition.block), definition.isPlaced ? "phi" : "value");
}

std::string causeOf(const Phi& phi, const StageReport& report) {
  const std::vector<uint32_t>& parameters = report.flow.blocks[phi.block].parameters;
  const std::string& variable = report.flow.values[phi.value].name;
  if (std::find(parameters.begin(), parameters.end(), phi.value) != parameters.end())
    return variable + " is a parameter of the label";
  const Phi::Definition& cause = *phi.cause;
  const std::string deed = !cause.isMerge   ? fmt::format("which assigns {} at line {}", variable, cause.line)
                           : cause.isPlaced ? "which has a phi for " + variable
                                            : "where the rule puts a phi for " + variable;
  return fmt::format("{} is in the frontier of {}, {}", report.nameOf(phi.block), report.nameOf(cause.block), deed);
}

std::string inputsOf(const Phi& phi, const StageReport& report) {
  std::vector<std::string> inputs;
  for (const auto& [from, definition] : phi.inputs)
    inputs.push_back(fmt::format("{} via {}", textOfDefinition(definition, report), report.nameOf(from)));
  return listedWithAnd(inputs);
}

std::string argumentsOf(const Phi& phi, const StageReport& report) {
  const Flow::Block& block = report.flow.blocks[phi.block];
  const auto place = std::find(block.parameters.begin(), block.parameters.end(), phi.value) - block.parameters.begin();
  std::vector<std::string> inputs;
  for (const auto& [from, arguments] : block.arrivals)
    inputs.push_back(fmt::format("{} from {}", arguments[static_cast<size_t>(place)], report.nameOf(from)));
  return listedWithAnd(inputs);
}

}  // namespace

std::string wordFor(const FlowStage& stage) {
  if (stage.is != FlowStage::Is::Ssa) return stage.is == FlowStage::Is::Source ? "source" : "machine";
  const auto isForPass = [&](std::string_view word) { return isSkipWordFor(word, stage.pass); };
  return std::string(stage.passCount == 0 ? "ssa" : *std::find_if(kSkipWords.begin(), kSkipWords.end(), isForPass));
}

Result<FlowStage> stageNamed(std::string_view word, const Compilation& compilation) {
  const std::vector<FlowStage> stages = inspect::stagesOf(compilation);
  if (word == "opt") return stages.end()[-2];
  for (const FlowStage& stage : stages) {
    if (isSkipWordFor(wordFor(stage), word)) return stage;
  }
  std::vector<std::string_view> words = {"source", "ssa", "opt", "machine"};
  for (const std::string_view pass : std::span(kSkipWords).subspan(1)) {
    words.push_back(pass);
    if (!isSkipWordFor(pass, word)) continue;
    if ((compilation.options().skip & skipBitOf(pass)) != 0)
      return Failure{"the option skip leaves out " + inQuotes(pass)};
    return Failure{fmt::format("the pass {} does not run at opt={}", inQuotes(pass), compilation.options().opt)};
  }
  return Failure{fmt::format("no stage is called {}; {}", inQuotes(word), hintAmong(word, words))};
}

std::string textOf(const FlowStage& stage) {
  if (stage.is != FlowStage::Is::Ssa) return stage.is == FlowStage::Is::Source ? "as written" : "as machine code";
  return stage.passCount == 0 ? "in SSA form" : fmt::format("after {}", stage.pass);
}

std::string setOfValues(std::span<const uint32_t> values, const StageReport& report) {
  return "{" + namesOfValues(values, report) + "}";
}

std::string setOfBlocks(std::span<const uint32_t> blocks, const StageReport& report) {
  return fmt::format("{{{}}}", fmt::join(namesOfBlocks(blocks, report), ", "));
}

std::string titleOf(uint32_t block, const StageReport& report) {
  const Flow::Block& own = report.flow.blocks[block];
  return own.parameters.empty() ? own.name : fmt::format("{}({})", own.name, namesOfValues(own.parameters, report));
}

std::string labelOf(const Flow::Edge& edge) {
  constexpr std::array<std::string_view, 8> kLabels = {"",      "", "true",        "false",
                                                       "taken", "", "guard fails", "call throws"};
  if (edge.way != Flow::Way::Switch) return std::string(kLabels[static_cast<size_t>(edge.way)]);
  const std::string cases = fmt::format("{}", fmt::join(edge.cases, ", "));
  return !edge.isDefault ? cases : cases.empty() ? "default" : cases + ", default";
}

std::string waysOutOf(uint32_t block, const StageReport& report) {
  const Flow::Block& own = report.flow.blocks[block];
  if (own.jumpsAnywhere) return "jumps to an address that it computes";
  std::vector<std::string> ways;
  for (const Flow::Edge& edge : own.edges)
    ways.push_back(wayOutBy(edge, report) + (report.nest.isBackEdge(block, edge.to) ? ", closing a loop" : ""));
  if (!ways.empty()) return fmt::format("{}", fmt::join(ways, "; "));
  if (report.stage.is != FlowStage::Is::Machine) return "leaves the function";
  const std::string& last = own.instructions.back().text;
  return "ends in " + last.substr(0, last.find(' '));
}

std::string_view loopHeadedBy(uint32_t block, const StageReport& report) {
  const uint32_t loop = report.nest.loopHeadedBy(block);
  if (loop == analysis::kNone) return "";
  return report.nest.loops[loop].isIrreducible ? "heads an irreducible loop" : "heads a loop";
}

std::string noteOnUnreachable(const StageReport& report) {
  const std::vector<uint32_t>& lines = report.flow.unreachable;
  if (lines.empty()) return "";
  if (lines.size() == 1) return fmt::format("Nothing reaches the block at line {}, so it is left out.", lines[0]);
  return fmt::format("Nothing reaches {} blocks, from line {} on, so they are left out.", lines.size(), lines[0]);
}

std::string workingOfOut(const analysis::Liveness::Visit& visit, const StageReport& report) {
  std::vector<std::string> terms;
  for (const Flow::Edge& edge : report.flow.blocks[visit.block].edges)
    terms.push_back(fmt::format("in({})", report.nameOf(edge.to)));
  const std::string& name = report.nameOf(visit.block);
  if (terms.empty()) return fmt::format("out({}) = {{}}, since it has no successor", name);
  return fmt::format("out({}) = {} = {}", name, fmt::join(terms, " ∪ "), setOfValues(visit.out, report));
}

std::string workingOfIn(const analysis::Liveness::Visit& visit, const analysis::Liveness& liveness,
                        const StageReport& report) {
  return fmt::format("in({}) = {} ∪ ({} − {}) = {}", report.nameOf(visit.block),
                     setOfValues(liveness.use[visit.block], report), setOfValues(visit.out, report),
                     setOfValues(liveness.def[visit.block], report), setOfValues(visit.in, report));
}

std::string textOfLoop(uint32_t loop, const inspect::DominanceReport& found, const StageReport& report) {
  const analysis::LoopNest::Loop& own = report.nest.loops[loop];
  const analysis::LoopBlocks& blocks = found.loops[loop];
  std::string text = setOfBlocks(blocks.all, report);
  if (own.isIrreducible) {
    text += fmt::format(" is irreducible: it is entered at {}, so none of its blocks dominates the rest",
                        listedWithAnd(namesOfBlocks(blocks.entries, report)));
  } else {
    text += fmt::format(" has the header {}, and {} from {}", report.nameOf(own.header),
                        blocks.latches.size() == 1 ? "a back edge" : "back edges",
                        listedWithAnd(namesOfBlocks(blocks.latches, report)));
  }
  if (own.parent == analysis::kNone) return text;
  return fmt::format("{}; it is within the loop at {}", text, report.nameOf(report.nest.loops[own.parent].header));
}

std::string reasonForFrontier(uint32_t block, uint32_t member, const inspect::DominanceReport& found,
                              const StageReport& report) {
  const analysis::Set& predecessors = report.predecessors[member];
  const auto isDominated = [&](uint32_t from) { return found.dominance.dominates(block, from); };
  const uint32_t from = *std::find_if(predecessors.begin(), predecessors.end(), isDominated);
  const std::string way = from == block ? "" : fmt::format("dominates {}, which ", report.nameOf(from));
  return fmt::format("{} {}goes to {}, but does not strictly dominate {}", report.nameOf(block), way,
                     report.nameOf(member), member == block ? "itself" : report.nameOf(member));
}

std::string_view wordFor(Phi::Is verdict) {
  constexpr std::array<std::string_view, 7> kWords = {"needed",   "parameter",    "surplus",  "dead",
                                                      "in_frame", "not_compiled", "one_value"};
  return kWords[static_cast<size_t>(verdict)];
}

std::string headingOf(const Phi& phi, const StageReport& report) {
  return fmt::format("{}phi for {} at {}", phi.exists() ? "" : "no ", report.flow.values[phi.value].name,
                     report.nameOf(phi.block));
}

std::string reasonFor(const Phi& phi, const StageReport& report) {
  const std::string& variable = report.flow.values[phi.value].name;
  switch (phi.is) {
    case Phi::Is::Needed:
      return fmt::format("{}, and {} is live there. It takes {}", causeOf(phi, report), variable,
                         inputsOf(phi, report));
    case Phi::Is::Parameter:
      if (report.stage.is != FlowStage::Is::Source) return "it takes " + argumentsOf(phi, report);
      return causeOf(phi, report) + ", which is how a phi is written";
    case Phi::Is::Surplus:
      return "no frontier asks for it. It only ever has one value, which the compiler's single sweep has not seen";
    case Phi::Is::Dead:
      return fmt::format("{}, but {} is not live there, so nothing would read it", causeOf(phi, report), variable);
    case Phi::Is::InFrame:
      return fmt::format("{}, but {} stays in the frame, and memory needs none", causeOf(phi, report), variable);
    case Phi::Is::NotCompiled:
      return causeOf(phi, report) + ", but only the interpreter comes there";
    case Phi::Is::OneValue:
      break;
  }
  return causeOf(phi, report) + ", but every edge that is compiled brings the same value";
}

}  // namespace spillway::render
