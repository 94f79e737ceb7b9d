#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/liveness.h"
#include "core/inspect/code/stage_report.h"

namespace spillway::render {

/// What a picture of blocks says, without its layout. The page draws one, and so does Graphviz.
struct Diagram {
  struct Row {
    enum class Is : uint8_t { Code, LiveSet, Fact, Phi, NoPhi };

    Is is = Is::Code;
    std::string text;
    uint32_t line = 0;
    bool isNew = false;  // a set that has just grown
  };

  struct Edge {
    uint32_t to = 0;
    std::string label = {};
  };

  struct Node {
    std::string title;
    std::vector<Row> rows = {};
    std::vector<Edge> edges = {};
  };

  analysis::Successors successors() const;

  std::vector<Node> nodes;  // one for each block
};

Diagram diagramOfFlow(const inspect::StageReport& report);

/// With the sets as the first `steps` visits leave them. Those that have grown since the first `since` are new.
Diagram diagramOfLiveness(const analysis::Liveness& liveness, size_t steps, size_t since,
                          const inspect::StageReport& report);

/// At the top of each block: the phis that are there, and those that are not.
void addPhiRows(const inspect::DominanceReport& found, const inspect::StageReport& report, Diagram& diagram);

/// The dominator tree, with the phis and the frontiers.
Diagram diagramOfTree(const inspect::DominanceReport& found, const inspect::StageReport& report);

/// Each loop of the nest is framed. A tree has an empty one.
std::string dotOf(const Diagram& diagram, const analysis::LoopNest& nest, std::string_view title);

}  // namespace spillway::render
