// The Allocator panel's words and commands while the user colours by hand.

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/render/spills.h"
#include "web/allocator/allocator_feature.h"

namespace spillway::web {

using inspect::NodeId;

void AllocatorFeature::describeHandControls(Sheet& sheet) {
  std::vector<RegisterClass> classes;
  std::vector<Sheet::Alternative> alternatives;
  for (const regalloc::Round& round : walk().run().record.rounds) {
    if (!classes.empty() && classes.back() == round.graph.registerClass) continue;
    classes.push_back(round.graph.registerClass);
    alternatives.push_back({render::adjectiveFor(classes.back())});
  }
  const RegisterClass shown = walk().run().record.rounds[roundByHand()].graph.registerClass;
  const Command which = {"alloc:class", "registers", "Each class of registers has a graph of its own"};
  if (const auto index =
          classes.size() > 1 ? sheet.choice(which, alternatives, render::adjectiveFor(shown)) : std::nullopt) {
    classByHand_ = classes[*index];
    pick(NodeId{0});
  }
  if (sheet.button({.id = "alloc:clear", .label = "Clear all", .isEnabled = !doings_.choices.empty()}))
    change().choices.clear();
}

void AllocatorFeature::describePalette(Sheet& sheet) {
  const AllocatorRun& run = walk().run();
  const regalloc::Graph& graph = run.record.rounds[roundByHand()].graph;
  const NodeId node = picked_;
  const std::string name = render::nameOf(node, graph, run);
  const auto line = sheet.line({.name = "alloc:palette"});
  sheet.text(asCode(name) + ":");
  if (graph.nodes[node].grain != regalloc::Node::Grain::Whole) {
    sheet.text("it arrives on the stack, and is left to the allocator.");
  } else {
    const auto current = doings_.choices.find(name);
    const std::optional<Reg> chosen = current == doings_.choices.end() ? std::nullopt : std::optional(current->second);
    const auto offer = [&](std::string_view word, Reg reg) {
      if (!sheet.toggle({fmt::format("colour={}", word), std::string(word)}, chosen == reg)) return;
      change().choices.erase(name);
      if (chosen != reg) doings_.choices[name] = reg;
    };
    for (const Reg reg : graph.colours) offer(nameOf(reg), reg);
    offer("spill", Reg::None);
  }
  if (sheet.button({.id = "alloc:next", .label = "Pick the next node", .symbol = Symbol::Forwards})) {
    pick(NodeId{(indexOf(node) + 1) % graph.nodes.size()});
  }
}

void AllocatorFeature::describeOutcome(Sheet& sheet) {
  constexpr size_t kMostObjections = 50;
  catchUp();
  if (!outcome_.objections.empty()) {
    Phrase words;
    for (size_t index = 0; index < std::min(outcome_.objections.size(), kMostObjections); ++index)
      words += (index == 0 ? "" : " ") + outcome_.objections[index];
    if (outcome_.objections.size() > kMostObjections)
      words += fmt::format(" There are {} more.", outcome_.objections.size() - kMostObjections);
    return sheet.status(words, {"alloc:conflicts", Tone::Bad});
  }
  const std::string progress = outcome_.undecided == 0
                                   ? "Your colouring is complete, and has no conflict."
                                   : fmt::format("No conflict. The allocator has decided the {} that you have not.",
                                                 counted(outcome_.undecided, "node"));
  sheet.status(
      fmt::format("{} This code has {}. The compiler's own has {}.", progress, render::textOf(outcome_.traffic),
                  render::textOf(inspect::trafficOf(*key_.compilation, key_.function))),
      {"alloc:verdict", outcome_.undecided == 0 ? Tone::Good : Tone::Plain});
  const std::vector<std::string_view> lines = linesOf(outcome_.code);
  const auto [first, end] = sheet.page("alloc:code", lines.size());
  std::string shown;
  for (size_t index = first; index < end; ++index) shown.append(lines[index]).append("\n");
  sheet.code(shown, {.name = "alloc:code"});
}

}  // namespace spillway::web
