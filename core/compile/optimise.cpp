#include "core/compile/optimise.h"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/base/check.h"
#include "core/opt/passes.h"
#include "core/ssa/verifier.h"

namespace spillway {
namespace {

// Copies of a line, by inlining or unrolling, mostly meet the same fate.
void sortWithoutRepeats(std::vector<opt::Remark>& remarks) {
  std::set<std::tuple<uint32_t, std::string>> seen;
  std::erase_if(remarks, [&](const opt::Remark& remark) { return !seen.emplace(remark.line, remark.text).second; });
  std::stable_sort(remarks.begin(), remarks.end(),
                   [](const opt::Remark& a, const opt::Remark& b) { return a.line < b.line; });
}

}  // namespace

void requireSound(const std::optional<std::string>& fault, std::string_view function, std::string_view stage) {
  if (fault) internalFault(fmt::format("in {}, after {}: {}", inQuotes(function), stage, *fault));
}

void optimise(ssa::Function& function, opt::Context& context, const Supervision& supervision) {
  const program::Program& program = context.program();
  if (supervision.verifies) requireSound(ssa::verify(function, program), function.name, "building SSA");
  for (const opt::Pass& pass : opt::kPipeline) {
    if (program.options.opt < pass.level) continue;
    const uint32_t sizeBefore = supervision.verifies ? nodeSizeOf(function) : 0;
    context.remarkTo(supervision.remarks, pass.name);
    pass.run(function, context);
    if (supervision.afterEach) supervision.afterEach(pass.name);
    if (!supervision.verifies) continue;
    requireSound(ssa::verify(function, program), function.name, pass.name);
    if (!keepsSizeContract(pass, sizeBefore, nodeSizeOf(function)))
      requireSound("it has broken its size contract", function.name, pass.name);
  }
  if (supervision.remarks != nullptr) sortWithoutRepeats(*supervision.remarks);
}

}  // namespace spillway
