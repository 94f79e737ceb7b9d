#include "core/render/analyses.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/render/diagrams.h"
#include "core/render/flow_json.h"
#include "core/render/flow_text.h"
#include "core/render/flow_words.h"

namespace spillway::render {
namespace {

std::string whyNoAnalysis(const inspect::StageReport& report) {
  if (report.isAssembly)
    return fmt::format("{} is written in assembly, so it has only the flow graph of its machine code.", report.name);
  if (report.stage.is == inspect::FlowStage::Is::Machine)
    return "Machine code has only a flow graph. The analyses are of the source, and of the SSA form after each pass.";
  if (report.flow.blocks.size() <= kMostAnalysedBlocks) return "";
  return fmt::format("{} has {} blocks, and at most {} are analysed.", report.name, report.flow.blocks.size(),
                     kMostAnalysedBlocks);
}

Failure tooMuchToAnalyse(const inspect::StageReport& report) {
  return {
      fmt::format("The sets of {} take more than the limit of {} steps to work out.", report.name, kMostAnalysisSteps)};
}

/// What one of the views is made from. It has a refusal, or else what that view needs.
struct Analysed {
  inspect::StageReport report;
  std::string refusal = {};
  std::optional<analysis::Liveness> liveness = {};
  std::optional<inspect::DominanceReport> dominance = {};
};

Analysed analyse(View view, const Compilation& compilation, FunctionId function, const AnalysisSettings& settings) {
  Analysed analysed = {inspect::reportOnStage(compilation, function, settings.stage, settings.file, settings.syntax)};
  const auto keep = [&](auto result, auto& kept) {
    analysed.refusal = result.error();
    if (result) kept = std::move(*result);
  };
  if (view == View::Cfg) analysed.refusal = whyNoFlow(analysed.report);
  if (view == View::Liveness) keep(livenessOf(analysed.report, settings.order), analysed.liveness);
  if (view == View::Dominators) keep(dominanceOf(analysed.report, compilation), analysed.dominance);
  return analysed;
}

std::string dotOfRound(const analysis::Liveness& liveness, std::optional<size_t> asked,
                       const inspect::StageReport& report, const std::string& subject) {
  const size_t round = std::min(asked.value_or(SIZE_MAX), liveness.roundCount());
  const size_t steps = round * liveness.blockCount();
  const std::string when = round == 0                       ? "before the first round"
                           : round == liveness.roundCount() ? "at the fixed point"
                                                            : fmt::format("after round {}", round);
  return dotOf(diagramOfLiveness(liveness, steps, round == 0 ? 0 : steps - liveness.blockCount(), report), report.nest,
               fmt::format("{}: live sets {}", subject, when));
}

}  // namespace

std::string whyNoFlow(const inspect::StageReport& report) {
  if (report.flow.blocks.empty()) return report.name + " has no instructions.";
  if (report.flow.blocks.size() <= inspect::StageReport::kMostBlocks) return "";
  return fmt::format("{} has {} blocks, and at most {} are shown.", report.name, report.flow.blocks.size(),
                     inspect::StageReport::kMostBlocks);
}

Result<analysis::Liveness> livenessOf(const inspect::StageReport& report, analysis::Order order) {
  if (std::string why = whyNoAnalysis(report); !why.empty()) return Failure{std::move(why)};
  std::optional<analysis::Liveness> liveness = solveLiveness(report.flow, order, kMostAnalysisSteps);
  if (!liveness) return tooMuchToAnalyse(report);
  return std::move(*liveness);
}

Result<inspect::DominanceReport> dominanceOf(const inspect::StageReport& report, const Compilation& compilation) {
  if (std::string why = whyNoAnalysis(report); !why.empty()) return Failure{std::move(why)};
  std::optional<inspect::DominanceReport> found = inspect::reportOnDominance(compilation, report, kMostAnalysisSteps);
  if (!found) return tooMuchToAnalyse(report);
  return std::move(*found);
}

std::string textOfAnalysis(View view, const Compilation& compilation, FunctionId function,
                           const AnalysisSettings& settings) {
  const auto [report, refusal, liveness, dominance] = analyse(view, compilation, function, settings);
  if (!refusal.empty()) return refusal + '\n';
  if (liveness) return textOfLiveness(*liveness, report);
  return dominance ? textOfDominance(*dominance, report) : textOfFlow(report);
}

std::string dotOfAnalysis(View view, const Compilation& compilation, FunctionId function,
                          const AnalysisSettings& settings) {
  const auto [report, refusal, liveness, dominance] = analyse(view, compilation, function, settings);
  const std::string subject = fmt::format("{} {}", report.name, textOf(report.stage));
  if (!refusal.empty()) return dotOf({}, {}, refusal);
  if (liveness) return dotOfRound(*liveness, settings.round, report, subject);
  if (!dominance) return dotOf(diagramOfFlow(report), report.nest, subject);
  return dotOf(diagramOfTree(*dominance, report), {}, subject + ": dominator tree");
}

void writeAnalysis(JsonWriter& json, View view, const Compilation& compilation, FunctionId function,
                   const AnalysisSettings& settings) {
  const Analysed analysed = analyse(view, compilation, function, settings);
  json.key(kViewNames[static_cast<size_t>(view)]).object([&] {
    json.member("stage", wordFor(analysed.report.stage));
    if (!analysed.refusal.empty()) return json.member("refusal", analysed.refusal);
    if (analysed.liveness) return writeLiveness(json, *analysed.liveness, analysed.report);
    analysed.dominance ? writeDominance(json, *analysed.dominance, analysed.report) : writeFlow(json, analysed.report);
  });
}

}  // namespace spillway::render
