#include "core/render/diagrams.h"

#include <utility>

#include <fmt/format.h>

#include "core/render/dot.h"
#include "core/render/flow_words.h"

namespace spillway::render {
namespace {

DotWriter::Row dotRowOf(const Diagram::Row& row) {
  switch (row.is) {
    case Diagram::Row::Is::LiveSet:
      return {row.text, "#01545b", row.isNew ? "#fff2b3" : "#e4f4f1"};
    case Diagram::Row::Is::Phi:
      return {row.text, "#a42580"};
    case Diagram::Row::Is::Fact:
    case Diagram::Row::Is::NoPhi:
      return {row.text, "#566176"};
    case Diagram::Row::Is::Code:
      break;
  }
  return {row.text, "", "#ffffff"};
}

void writeDotNode(uint32_t number, const Diagram::Node& node, DotWriter& dot) {
  std::vector<DotWriter::Row> rows = {{node.title, "", "#dce3ed", true}};
  for (const Diagram::Row& row : node.rows) rows.push_back(dotRowOf(row));
  dot.boxOfRows(number, rows);
}

void writeDotNodes(const Diagram& diagram, const analysis::LoopNest& nest, DotWriter& dot) {
  struct Contents {
    std::vector<uint32_t> blocks;
    std::vector<uint32_t> loops;
  };
  std::vector<Contents> contents(nest.loops.size() + 1);
  const auto within = [&](uint32_t loop) -> Contents& {
    return loop == analysis::kNone ? contents.back() : contents[loop];
  };
  for (uint32_t block = 0; block < diagram.nodes.size(); ++block)
    within(nest.loops.empty() ? analysis::kNone : nest.innermost[block]).blocks.push_back(block);
  for (uint32_t loop = 0; loop < nest.loops.size(); ++loop) within(nest.loops[loop].parent).loops.push_back(loop);

  for (uint32_t open = analysis::kNone;;) {
    for (const uint32_t block : std::exchange(within(open).blocks, {})) writeDotNode(block, diagram.nodes[block], dot);
    if (std::vector<uint32_t>& rest = within(open).loops; !rest.empty()) {
      open = rest.back();
      rest.pop_back();
      const bool isIrreducible = nest.loops[open].isIrreducible;
      const std::string_view ink = isIrreducible ? "#a34400" : "#5535c6";
      dot.beginCluster({{"label", isIrreducible ? "irreducible" : "loop"},
                        {"labeljust", "l"},
                        {"style", "rounded"},
                        {"color", ink},
                        {"fontcolor", ink}});
    } else if (open != analysis::kNone) {
      dot.endCluster();
      open = nest.loops[open].parent;
    } else {
      return;
    }
  }
}

}  // namespace

analysis::Successors Diagram::successors() const {
  analysis::Successors all;
  for (const Node& node : nodes) {
    std::vector<uint32_t>& own = all.emplace_back();
    for (const Edge& edge : node.edges) own.push_back(edge.to);
  }
  return all;
}

Diagram diagramOfFlow(const inspect::StageReport& report) {
  Diagram diagram;
  for (uint32_t index = 0; index < report.flow.blocks.size(); ++index) {
    const analysis::Flow::Block& block = report.flow.blocks[index];
    Diagram::Node node = {titleOf(index, report)};
    for (const auto& [text, line] : block.instructions) node.rows.push_back({Diagram::Row::Is::Code, text, line});
    if (block.jumpsAnywhere) node.rows.push_back({Diagram::Row::Is::Fact, "where to is not known"});
    for (const analysis::Flow::Edge& edge : block.edges) node.edges.push_back({edge.to, labelOf(edge)});
    diagram.nodes.push_back(std::move(node));
  }
  return diagram;
}

Diagram diagramOfLiveness(const analysis::Liveness& liveness, size_t steps, size_t since,
                          const inspect::StageReport& report) {
  Diagram diagram = diagramOfFlow(report);
  const analysis::Liveness::Visit unvisited;
  const auto visitAfter = [&](size_t count, uint32_t block) -> const analysis::Liveness::Visit& {
    const analysis::Liveness::Visit* visit = liveness.visitAfter(count, block);
    return visit != nullptr ? *visit : unvisited;
  };
  for (uint32_t block = 0; block < diagram.nodes.size(); ++block) {
    const analysis::Liveness::Visit& now = visitAfter(steps, block);
    const analysis::Liveness::Visit& before = visitAfter(since, block);
    std::vector<Diagram::Row>& rows = diagram.nodes[block].rows;
    rows.insert(rows.begin(),
                {Diagram::Row::Is::LiveSet, "in  " + setOfValues(now.in, report), {}, now.in != before.in});
    rows.push_back({Diagram::Row::Is::Fact, "use " + setOfValues(liveness.use[block], report)});
    rows.push_back({Diagram::Row::Is::Fact, "def " + setOfValues(liveness.def[block], report)});
    rows.push_back({Diagram::Row::Is::LiveSet, "out " + setOfValues(now.out, report), {}, now.out != before.out});
  }
  return diagram;
}

void addPhiRows(const inspect::DominanceReport& found, const inspect::StageReport& report, Diagram& diagram) {
  // In SSA form the titles have them.
  if (report.stage.is != inspect::FlowStage::Is::Source) return;
  for (const bool exists : {false, true}) {
    std::vector<std::vector<std::string_view>> names(diagram.nodes.size());
    for (const analysis::Phi& phi : found.phis) {
      if (phi.exists() == exists) names[phi.block].emplace_back(report.flow.values[phi.value].name);
    }
    for (size_t block = 0; block < names.size(); ++block) {
      if (names[block].empty()) continue;
      std::vector<Diagram::Row>& rows = diagram.nodes[block].rows;
      rows.insert(rows.begin(), {exists ? Diagram::Row::Is::Phi : Diagram::Row::Is::NoPhi,
                                 fmt::format("{}phi for {}", exists ? "" : "no ", fmt::join(names[block], ", "))});
    }
  }
}

Diagram diagramOfTree(const inspect::DominanceReport& found, const inspect::StageReport& report) {
  Diagram diagram;
  for (uint32_t block = 0; block < report.flow.blocks.size(); ++block) {
    Diagram::Node node = {report.nameOf(block)};
    node.rows.push_back({Diagram::Row::Is::Fact, "DF " + setOfBlocks(found.dominance.frontiers[block], report)});
    for (const uint32_t child : found.dominance.children[block]) node.edges.push_back({child});
    diagram.nodes.push_back(std::move(node));
  }
  addPhiRows(found, report, diagram);
  return diagram;
}

std::string dotOf(const Diagram& diagram, const analysis::LoopNest& nest, std::string_view title) {
  DotWriter dot(DotWriter::Edges::Directed, title);
  writeDotNodes(diagram, nest, dot);
  for (uint32_t from = 0; from < diagram.nodes.size(); ++from) {
    for (const auto& [to, label] : diagram.nodes[from].edges) {
      const bool closesLoop = !nest.loops.empty() && nest.isBackEdge(from, to);
      dot.edge(from, to, {{"label", label.empty() ? "" : " " + label}, {"color", closesLoop ? "#5535c6" : ""}});
    }
  }
  return dot.finish();
}

}  // namespace spillway::render
