#include "core/render/interference.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/render/allocator_steps.h"
#include "core/render/dot.h"
#include "core/render/spills.h"

namespace spillway::render {
namespace {

using inspect::ColouringReplay;
using inspect::NodeId;

/// A round, and how it ended.
class RoundReader {
 public:
  RoundReader(const regalloc::Round& round, const AllocatorRun& run)
      : graph(round.graph), end(round, round.steps.size()), run_(run) {}

  std::string name(NodeId node) const { return nameOf(node, graph, run_); }
  uint32_t lineOf(NodeId node) const { return inspect::lineAt(graph.nodes[node].life.from, run_).number(); }
  uint32_t lineOf(const regalloc::NodeMove& move) const {
    return inspect::lineAt(regalloc::earlyOf(move.instruction), run_).number();
  }
  std::string farEndOf(const regalloc::NodeMove& move) const {
    return move.other == kNo<NodeId> ? std::string(nameOf(move.reg)) : name(move.other);
  }

  /// What the node gets in this round, or under linear scan what its value gets.
  std::vector<Reg> placesOf(NodeId node) const {
    return isColoured() ? std::vector{end.colourOf(node)} : run_.values[graph.nodes[node].vreg].places;
  }
  bool isColoured() const { return run_.record.allocator == Allocator::Colouring; }

  const regalloc::Graph& graph;
  const ColouringReplay end;

 private:
  const AllocatorRun& run_;
};

std::string_view nameOfPlace(Reg reg) { return reg == Reg::None ? "spilled" : nameOf(reg); }

std::string namesOfPlaces(const std::vector<Reg>& places) {
  std::string text;
  for (const Reg reg : places) text += fmt::format("{}{}", text.empty() ? "" : ", ", nameOfPlace(reg));
  return text;
}

std::string stepLine(size_t number, const StepWords& words) {
  return fmt::format("  {:>4}  {} {}: {}\n", number, words.action, words.subject, words.reason);
}

std::string graphText(const RoundReader& round) {
  constexpr std::string_view kRow = "  {:<12} {:>5} {:>6}  {:<8} {}\n";
  std::string text = fmt::format(kRow, "node", "line", "cost", "gets", "interferes with");
  for (const NodeId node : round.graph.nodes.ids()) {
    std::vector<std::string> names;
    for (const NodeId neighbour : round.graph.neighbours[node]) names.push_back(round.name(neighbour));
    for (const Reg reg : round.graph.nodes[node].forbidden) names.emplace_back(nameOf(reg));
    if (names.empty()) names.emplace_back("nothing");
    text += fmt::format(kRow, round.name(node), round.lineOf(node), round.graph.nodes[node].cost,
                        namesOfPlaces(round.placesOf(node)), fmt::join(names, ", "));
  }
  for (const inspect::MoveId id : round.graph.moves.ids()) {
    const regalloc::NodeMove& move = round.graph.moves[id];
    if (!inspect::isCopy(move)) continue;
    text += fmt::format("  move between {} and {} on line {}{}{}\n", round.name(move.node), round.farEndOf(move),
                        round.lineOf(move), round.isColoured() ? ": " : "",
                        round.isColoured() ? wordFor(round.end.stateOf(id)) : "");
  }
  return text;
}

void writeStepWords(JsonWriter& json, const StepWords& words, Reg reg) {
  json.member("action", words.action);
  json.member("subject", words.subject);
  json.memberOrNull("register", reg == Reg::None ? "" : nameOf(reg));
  json.member("reason", words.reason);
}

void writeGraph(JsonWriter& json, const RoundReader& round) {
  json.member("class", adjectiveFor(round.graph.registerClass));
  json.key("registers").array(round.graph.colours, [&](Reg reg) { json.value(nameOf(reg)); });
  json.key("nodes").objects(round.graph.nodes.ids(), [&](NodeId node) {
    json.member("name", round.name(node));
    json.member("line", round.lineOf(node));
    json.member("cost", round.graph.nodes[node].cost);
    json.key("places").array(round.placesOf(node), [&](Reg reg) { json.value(nameOfPlace(reg)); });
    json.key("neighbours").array(round.graph.neighbours[node], [&](NodeId each) { json.value(round.name(each)); });
    json.key("precoloured").array(round.graph.nodes[node].forbidden, [&](Reg reg) { json.value(nameOf(reg)); });
  });
  json.key("moves").array([&] {
    for (const inspect::MoveId id : round.graph.moves.ids()) {
      const regalloc::NodeMove& move = round.graph.moves[id];
      if (!inspect::isCopy(move)) continue;
      json.object([&] {
        json.member("node", round.name(move.node));
        json.member("other", round.farEndOf(move));
        json.member("line", round.lineOf(move));
        json.memberOrNull("state", round.isColoured() ? wordFor(round.end.stateOf(id)) : "");
      });
    }
  });
}

/// Pale enough for black letters, and for a projector.
std::string_view fillFor(Reg reg, const regalloc::Graph& graph) {
  constexpr std::array<std::string_view, 8> kFills = {"#a6cee3", "#fdbf6f", "#b2df8a", "#f4b6dd",
                                                      "#ffff99", "#cab2d6", "#8dd3c7", "#d9d9d9"};
  const auto index =
      static_cast<size_t>(std::find(graph.colours.begin(), graph.colours.end(), reg) - graph.colours.begin());
  return index < std::min(kFills.size(), graph.colours.size()) ? kFills[index] : "white";
}

/// Its nodes are numbered from `base`, and the registers come after them. Gives the next number that is free.
uint32_t drawInterference(DotWriter& dot, uint32_t base, const regalloc::Graph& graph, const AllocatorRun& run) {
  const auto numberOfNode = [&](NodeId node) { return base + indexOf(node); };
  const auto numberOfRegister = [&](Reg reg) { return base + graph.nodes.size() + static_cast<uint32_t>(reg); };
  for (const NodeId node : graph.nodes.ids()) {
    const std::vector<Reg>& places = run.values[graph.nodes[node].vreg].places;
    const bool isSpilled = std::find(places.begin(), places.end(), Reg::None) != places.end();
    dot.node(numberOfNode(node),
             {{"label", nameOf(node, graph, run) + '\n' + (isSpilled ? "spilled" : namesOfPlaces(places))},
              {"style", isSpilled ? "dashed" : "filled"},
              {"fillcolor", places.size() == 1 ? fillFor(places[0], graph) : "white"}});
    for (const NodeId neighbour : graph.neighbours[node]) {
      if (neighbour < node) dot.edge(numberOfNode(neighbour), numberOfNode(node));
    }
  }
  for (const RegisterSet registers : inspect::precolouredOf(graph)) {
    const Reg first = *registers.begin();
    dot.node(numberOfRegister(first), {{"label", namesOf(registers)},
                                       {"shape", "box"},
                                       {"style", "filled"},
                                       {"fillcolor", registers.size() == 1 ? fillFor(first, graph) : "white"}});
    for (const NodeId node : graph.nodes.ids()) {
      if (graph.nodes[node].forbidden.contains(first)) dot.edge(numberOfNode(node), numberOfRegister(first));
    }
  }
  std::set<std::pair<uint32_t, uint32_t>> drawn;
  for (const regalloc::NodeMove& move : graph.moves) {
    const uint32_t one = numberOfNode(move.node);
    const uint32_t other = move.other == kNo<NodeId> ? numberOfRegister(move.reg) : numberOfNode(move.other);
    if (inspect::isCopy(move) && drawn.emplace(std::min(one, other), std::max(one, other)).second)
      dot.edge(one, other, {{"style", "dashed"}});
  }
  return base + graph.nodes.size() + kRegisterCount;
}

}  // namespace

std::string interferenceView(const AllocatorRun& run) {
  const regalloc::Record& record = run.record;
  if (record.isTooLarge) return fmt::format("{}\n", kTooLargeToColour);
  std::string text = record.rounds.empty() ? "no value is left to the allocator\n" : "";
  for (size_t index = 0; index < record.rounds.size(); ++index) {
    const RoundReader round(record.rounds[index], run);
    text += fmt::format("{} {} registers{}: {}\n", round.graph.colours.size(), adjectiveFor(round.graph.registerClass),
                        round.isColoured() ? fmt::format(", round {}", inspect::numberOfRound(index, run)) : "",
                        summaryOf(round.graph));
    text += graphText(round);
    size_t number = 0;
    for (ColouringReplay replay(record.rounds[index]); replay.next() != nullptr; replay.advance())
      text += stepLine(++number, wordsForNext(replay, run));
  }
  if (record.scan.steps.empty()) return text;
  text += "linear scan, which uses no graph, by the instructions of the lir view:\n";
  for (inspect::ScanReplay replay(record); replay.next() != nullptr; replay.advance())
    text += stepLine(regalloc::instructionAt(replay.next()->position), wordsForNext(replay, run));
  return text;
}

void writeInterference(JsonWriter& json, const AllocatorRun& run) {
  const regalloc::Record& record = run.record;
  json.object([&] {
    json.member("allocator", record.allocator == Allocator::Colouring ? "colouring" : "linear");
    json.member("too_large", record.isTooLarge);
    json.key("rounds").objects(record.rounds, [&](const regalloc::Round& round) {
      writeGraph(json, RoundReader(round, run));
      json.key("steps").array([&] {
        for (ColouringReplay replay(round); replay.next() != nullptr; replay.advance())
          json.object([&] { writeStepWords(json, wordsForNext(replay, run), replay.next()->reg); });
      });
    });
    json.key("scan").array([&] {
      if (record.scan.steps.empty()) return;
      for (inspect::ScanReplay replay(record); replay.next() != nullptr; replay.advance()) {
        json.object([&] {
          json.member("instruction", regalloc::instructionAt(replay.next()->position));
          writeStepWords(json, wordsForNext(replay, run), replay.next()->reg);
        });
      }
    });
  });
}

std::string interferenceDot(const AllocatorRun& run, std::string_view title) {
  // A ring is the clearest, but Graphviz takes minutes over a large one.
  constexpr size_t kMostOnRing = 30;
  const bool isSmall =
      std::all_of(run.record.rounds.begin(), run.record.rounds.end(),
                  [](const regalloc::Round& round) { return round.graph.nodes.size() <= kMostOnRing; });
  DotWriter dot(DotWriter::Edges::Undirected, title, {{"layout", isSmall ? "circo" : "neato"}, {"overlap", "scale"}});
  if (run.record.isTooLarge) dot.node(0, {{"label", kTooLargeToColour}, {"shape", "plain"}});
  uint32_t base = 0;
  for (size_t round = 0; round < run.record.rounds.size(); ++round) {
    if (inspect::numberOfRound(round, run) == 1)
      base = drawInterference(dot, base, run.record.rounds[round].graph, run);
  }
  return dot.finish();
}

}  // namespace spillway::render
