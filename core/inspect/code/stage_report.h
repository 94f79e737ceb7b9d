#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/dominance.h"
#include "core/analysis/flow.h"
#include "core/analysis/loops.h"
#include "core/analysis/phis.h"
#include "core/compile/compilation.h"
#include "core/decode/listing.h"

namespace spillway::inspect {

/// A point on a function's way through the compiler.
struct FlowStage {
  enum class Is : uint8_t { Source, Ssa, Machine };

  Is is = Is::Source;
  uint32_t passCount = 0;      // that have run on the SSA form
  std::string_view pass = {};  // the last of those

  bool operator==(const FlowStage&) const = default;
};

/// From the source, by each pass that runs, to the machine code.
std::vector<FlowStage> stagesOf(const Compilation& compilation);

/// A function's flow graph at one stage.
struct StageReport {
  /// No one could read more, and the time to find loops is not linear in the worst case.
  static constexpr size_t kMostBlocks = 10'000;

  FunctionId id{};
  std::string name;
  FileId file{};  // that all its lines are in
  std::string fileName;
  bool isAssembly = false;  // so the stage is Machine, whichever was asked for
  FlowStage stage;
  analysis::Flow flow;
  std::vector<analysis::Set> predecessors;
  analysis::LoopNest nest;  // empty with too many blocks

  const std::string& nameOf(uint32_t block) const { return flow.blocks[block].name; }
};

/// `file` is the text that has the function.
StageReport reportOnStage(const Compilation& compilation, FunctionId function, FlowStage stage, std::string_view file,
                          decode::Syntax syntax = decode::Syntax::Intel);

struct DominanceReport {
  analysis::Dominance dominance;
  std::vector<analysis::LoopBlocks> loops;  // parallel to those of the nest
  std::vector<analysis::Phi> phis;
};

/// For a stage before the machine code. Nothing if the phis take more than `mostWork` steps to explain.
std::optional<DominanceReport> reportOnDominance(const Compilation& compilation, const StageReport& report,
                                                 size_t mostWork);

}  // namespace spillway::inspect
