#include "core/inspect/code/stage_report.h"

#include <utility>

#include "core/analysis/liveness.h"
#include "core/compile/source_flow.h"
#include "core/inspect/code/machine_flow.h"

namespace spillway::inspect {
namespace {

analysis::Flow flowAt(FlowStage stage, const Compilation& compilation, FunctionId function, std::string_view file,
                      decode::Syntax syntax) {
  if (stage.is == FlowStage::Is::Source) return flowAsWritten(compilation.program(), function, file);
  if (stage.is == FlowStage::Is::Ssa) return compilation.flowAfter(stage.passCount, function);
  return flowOfMachineCode(compilation, function, reportOn(compilation, function, syntax));
}

std::vector<analysis::Phi> phisOfSsaForm(const analysis::Flow& flow) {
  std::vector<analysis::Phi> phis;
  for (uint32_t block = 1; block < flow.blocks.size(); ++block) {
    for (const uint32_t value : flow.blocks[block].parameters)
      phis.push_back({block, value, analysis::Phi::Is::Parameter});
  }
  return phis;
}

}  // namespace

std::vector<FlowStage> stagesOf(const Compilation& compilation) {
  std::vector<FlowStage> stages = {{FlowStage::Is::Source}, {FlowStage::Is::Ssa}};
  for (const std::string_view pass : compilation.passes())
    stages.push_back({FlowStage::Is::Ssa, stages.back().passCount + 1, pass});
  stages.push_back({FlowStage::Is::Machine});
  return stages;
}

StageReport reportOnStage(const Compilation& compilation, FunctionId function, FlowStage stage, std::string_view file,
                          decode::Syntax syntax) {
  const program::Function& source = compilation.program().functions[function];
  StageReport report;
  report.id = function;
  report.name = source.name;
  report.file = compilation.program().fileOf(function);
  report.fileName = compilation.program().files[report.file];
  report.isAssembly = source.isAssembly();
  report.stage = report.isAssembly ? FlowStage{FlowStage::Is::Machine} : stage;
  report.flow = flowAt(report.stage, compilation, function, file, syntax);
  const analysis::Successors successors = report.flow.successors();
  report.predecessors = analysis::predecessorsOf(successors);
  if (successors.size() <= StageReport::kMostBlocks) report.nest = analysis::LoopNest::of(successors);
  return report;
}

std::optional<DominanceReport> reportOnDominance(const Compilation& compilation, const StageReport& report,
                                                 size_t mostWork) {
  DominanceReport found = {analysis::Dominance::of(report.flow.successors()), {}, {}};
  for (uint32_t loop = 0; loop < report.nest.loops.size(); ++loop)
    found.loops.push_back(blocksOf(loop, report.nest, report.predecessors));
  if (report.stage.is != FlowStage::Is::Source) {
    found.phis = phisOfSsaForm(report.flow);
    return found;
  }
  const std::optional<analysis::Liveness> liveness = solveLiveness(report.flow, analysis::Order::Backwards, mostWork);
  if (!liveness) return std::nullopt;
  const analysis::BuiltForm built = builtFormOf(compilation.program(), compilation.options(), report.id);
  auto phis = explainPhis(report.flow, found.dominance, *liveness, built, mostWork);
  if (!phis) return std::nullopt;
  found.phis = std::move(*phis);
  return found;
}

}  // namespace spillway::inspect
