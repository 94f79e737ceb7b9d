#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/analysis/liveness.h"
#include "core/base/json_writer.h"
#include "core/base/result.h"
#include "core/inspect/code/stage_report.h"
#include "core/meta/view.h"

/// The views cfg, liveness and dominators. Where a function cannot have one, the view says why instead.
namespace spillway::render {

constexpr bool isAnalysis(View view) { return view == View::Cfg || view == View::Liveness || view == View::Dominators; }

/// The rounds and the frontiers grow as the square of a function, or worse.
constexpr size_t kMostAnalysedBlocks = 1'000;
constexpr size_t kMostAnalysisSteps = 1'000'000;

/// Why a flow graph is not shown, or nothing.
std::string whyNoFlow(const inspect::StageReport& report);
Result<analysis::Liveness> livenessOf(const inspect::StageReport& report, analysis::Order order);
Result<inspect::DominanceReport> dominanceOf(const inspect::StageReport& report, const Compilation& compilation);

struct AnalysisSettings {
  std::string_view file;  // the text that has the function
  decode::Syntax syntax = decode::Syntax::Intel;
  inspect::FlowStage stage = {};
  analysis::Order order = analysis::Order::Backwards;
  std::optional<size_t> round = {};  // that a picture of liveness is of, if not of the fixed point
};

std::string textOfAnalysis(View view, const Compilation& compilation, FunctionId function,
                           const AnalysisSettings& settings);
std::string dotOfAnalysis(View view, const Compilation& compilation, FunctionId function,
                          const AnalysisSettings& settings);
/// One member of a function's object, which has the view's name.
void writeAnalysis(JsonWriter& json, View view, const Compilation& compilation, FunctionId function,
                   const AnalysisSettings& settings);

}  // namespace spillway::render
