#pragma once

#include <string>
#include <vector>

#include "core/inspect/code/flow_report.h"
#include "web/graph/graph_layout.h"

namespace spillway::web {

/// A function's machine code as a graph, laid out both ways.
struct FlowGraph {
  /// No one could read more, and the time to find loops is not linear in the worst case.
  static constexpr size_t kMostBlocks = 10'000;

  /// With too many blocks, it has no layouts.
  static FlowGraph of(const Compilation& compilation, FunctionId function, const inspect::FunctionReport& report);

  std::vector<inspect::BlockReport> blocks;
  GraphLayout downwards;
  GraphLayout rightwards;
};

/// Its label, or else its offset.
std::string titleOf(const inspect::BlockReport& block, const inspect::FunctionReport& function);
/// "lines 3–5", "line 2 in square", or what it is for if it is a stub.
std::string summaryOf(const inspect::BlockReport& block, const inspect::FunctionReport& function);
/// That, and how many instructions it has.
std::string contentsOf(const inspect::BlockReport& block, const inspect::FunctionReport& function);
/// Its first few instructions and its last, a line each.
std::string excerptOf(const inspect::BlockReport& block, const inspect::FunctionReport& function);

}  // namespace spillway::web
