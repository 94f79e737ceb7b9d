#include "core/compile/refusals.h"

#include "core/program/register_request.h"

namespace spillway::pipeline {
namespace {

std::string reasonFor(const regalloc::Refusal& refusal, const Job& job) {
  const VariableId rival = refusal.rival == kNo<lir::VReg> ? kNo<VariableId> : job.lir.vregs[refusal.rival].variable;
  if (rival == kNo<VariableId>) return "a call or another instruction needs that register meanwhile";
  if (rival == job.lir.vregs[refusal.vreg].variable) return "two of its values are needed at once";
  return inQuotes(job.source().variables[rival].name) + " is in it meanwhile";
}

}  // namespace

void warnOfRefusals(const Job& job, program::Problems& problems) {
  if (job.allocation.refusals.empty()) return;
  const program::Function& function = job.source();
  IdMap<VariableId, const regalloc::Refusal*> refusalOf(function.variables.size());
  for (const regalloc::Refusal& refusal : job.allocation.refusals)
    refusalOf[job.lir.vregs[refusal.vreg].variable] = &refusal;
  for (const program::RegisterRequest& request : function.requests) {
    if (const regalloc::Refusal* refusal = refusalOf[request.variable])
      warnOfRefusal(function, request, reasonFor(*refusal, job), problems);
  }
}

}  // namespace spillway::pipeline
