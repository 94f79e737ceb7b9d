#include "core/inspect/code/pass_report.h"

#include "core/compile/optimise.h"
#include "core/compile/pipeline.h"
#include "core/ssa/printer.h"

namespace spillway {

std::vector<PassReport> reportOnPasses(const Compilation& compilation, FunctionId function) {
  const program::Program& program = compilation.program();
  opt::Context context(program, compilation.function(function).inliningReserve);
  ssa::Function ssa = std::move(*context.build(function));
  std::vector<PassReport> reports;
  const auto record = [&](std::string_view name) {
    PassReport report = {std::string(name), ssa::print(ssa, program), nodeSizeOf(ssa)};
    report.hasChanged = !reports.empty() && report.text != reports.back().text;
    if (!reports.empty() && !report.hasChanged) {
      report.codeSize = reports.back().codeSize;
    } else if (const Result<CompiledFunction> compiled = generateCode(ssa, program, {.keepStages = false})) {
      report.codeSize = static_cast<uint32_t>(compiled->code.machine.code.size());
    }
    reports.push_back(std::move(report));
  };
  record("as written");
  optimise(ssa, context, {.afterEach = record});
  return reports;
}

}  // namespace spillway
