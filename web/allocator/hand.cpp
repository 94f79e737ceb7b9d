#include "web/allocator/hand.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/inspect/code/report.h"
#include "core/render/allocator_steps.h"

namespace spillway::web {
namespace {

constexpr std::string_view kSpillWord = "spill";

std::string plainListingOf(const inspect::FunctionReport& function) {
  std::string text;
  for (const inspect::InstructionReport& instruction : function.instructions) {
    if (!instruction.label.empty()) text += instruction.label + ":\n";
    text += fmt::format("  {}\n", instruction.text);
  }
  return text;
}

}  // namespace

std::string linkTextOf(const HandChoices& choices) {
  std::string text;
  for (const auto& [name, reg] : choices)
    text += fmt::format("{}{}:{}", text.empty() ? "" : ",", name, reg == Reg::None ? kSpillWord : nameOf(reg));
  return text;
}

HandChoices handChoicesIn(std::string_view text) {
  HandChoices choices;
  while (!text.empty()) {
    const std::string_view choice = text.substr(0, text.find(','));
    text.remove_prefix(std::min(text.size(), choice.size() + 1));
    const size_t colon = choice.rfind(':');
    if (colon == std::string_view::npos) continue;
    const std::string name(choice.substr(0, colon));
    if (choice.substr(colon + 1) == kSpillWord) choices[name] = Reg::None;
    for (const Reg reg : registersAt(Cpu::V4)) {
      if (choice.substr(colon + 1) == nameOf(reg)) choices[name] = reg;
    }
  }
  return choices;
}

std::map<inspect::NodeId, Reg> coloursIn(const regalloc::Graph& graph, const HandChoices& choices,
                                         const AllocatorRun& run) {
  std::map<inspect::NodeId, Reg> colours;
  for (const inspect::NodeId node : graph.nodes.ids()) {
    const auto choice = choices.find(run.values[graph.nodes[node].vreg].name);
    if (choice == choices.end() || graph.nodes[node].grain != regalloc::Node::Grain::Whole) continue;
    const Reg reg = choice->second;
    if (reg == Reg::None || std::find(graph.colours.begin(), graph.colours.end(), reg) != graph.colours.end())
      colours[node] = reg;
  }
  return colours;
}

HandOutcome HandOutcome::of(const HandChoices& choices, const AllocatorRun& run, const FunctionKey& key,
                            decode::Syntax syntax) {
  HandOutcome outcome;
  CompileSettings settings = {.byHand = {key.function, {}}};
  for (size_t round = 0; round < run.record.rounds.size(); ++round) {
    if (inspect::numberOfRound(round, run) > 1) continue;
    const regalloc::Graph& graph = run.record.rounds[round].graph;
    const std::map<inspect::NodeId, Reg> colours = coloursIn(graph, choices, run);
    for (const regalloc::Node& node : graph.nodes)
      outcome.undecided += node.grain == regalloc::Node::Grain::Whole ? 1 : 0;
    outcome.undecided -= colours.size();
    for (const auto& [node, reg] : colours) settings.byHand.choices.push_back({graph.nodes[node].vreg, reg});
    for (const inspect::Conflict& conflict : inspect::findConflicts(run.record, graph, colours))
      outcome.objections.push_back(render::textOf(conflict, graph, run));
  }
  if (!outcome.objections.empty()) return outcome;

  Options options = key.compilation->options();
  options.allocator = Allocator::Colouring;
  const Compilation coloured(key.compilation->sharedProgram(), options, settings);
  for (const program::Problem& problem : coloured.problems()) {
    if (problem.severity != Severity::Error) continue;
    outcome.objections.push_back(
        fmt::format("Line {}: {}.", coloured.program().lineOf(problem.place.position).number(), problem.message));
  }
  if (!coloured.ok()) return outcome;
  outcome.code = plainListingOf(inspect::reportOn(coloured, key.function, syntax));
  outcome.traffic = inspect::trafficOf(coloured, key.function);
  return outcome;
}

}  // namespace spillway::web
