#include "core/compile/recorder.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/base/check.h"
#include "core/compile/accountant.h"
#include "core/compile/packaging.h"
#include "core/compile/readable_run.h"
#include "core/compile/ssa_flow.h"
#include "core/lir/printer.h"
#include "core/locate/locate.h"
#include "core/object/linker.h"
#include "core/ssa/printer.h"

namespace spillway::pipeline {
namespace {

// Copies of a line, by inlining or unrolling, mostly meet the same fate.
void sortWithoutRepeats(std::vector<Remark>& remarks) {
  std::set<std::tuple<Line, std::string>> seen;
  std::erase_if(remarks, [&](const Remark& remark) { return !seen.emplace(remark.line, remark.text).second; });
  std::stable_sort(remarks.begin(), remarks.end(), [](const Remark& a, const Remark& b) { return a.line < b.line; });
}

std::vector<OperationCount> countOperations(const ssa::Function& function) {
  std::map<std::pair<Op, NodeSize>, uint32_t> counts;
  function.forEachInstruction([&](ssa::BlockId, ssa::ValueId value) {
    ++counts[{sizedOpOf(function, value), bucketOf(function, value)}];
  });
  std::vector<OperationCount> operations;
  for (const auto& [sized, count] : counts) operations.push_back({sized.first, sized.second, count});
  return operations;
}

/// Says whether a function has any code on the line of a position.
class LinesWithCode {
 public:
  LinesWithCode(const object::Functions& functions, const program::Program& program)
      : functions_(functions), program_(program) {}

  bool operator()(FunctionId function, PositionId position) {
    const std::vector<Line>& lines = functions_[function].lines;
    return known_.try_emplace(function, lines.begin(), lines.end()).first->second.contains(program_.lineOf(position));
  }

 private:
  const object::Functions& functions_;
  const program::Program& program_;
  std::map<FunctionId, std::set<Line>> known_;
};

std::string textOf(const Job& job) {
  return ssa::print(job.ssa, job.program(), [&](FunctionId callee) { return job.context.effects()[callee].throws; });
}

void requireSameBytes(object::Function again, FunctionId id, const object::Function& original,
                      const guest::Image& linked) {
  relocate(again, id, linked);
  require(again.code == original.code && again.data == original.data, "describing a function has changed its code");
}

}  // namespace

void Recorder::turnTo(FunctionId function, uint64_t inliningReserve, std::span<const regalloc::HandChoice> byHand) {
  byHand_ = byHand;
  function_ = function;
  context_.setInliningReserve(inliningReserve);
}

Job Recorder::start() {
  Job job = {context_, function_, true};
  job.byHand = byHand_;
  advance(job, building());
  return job;
}

void Recorder::advance(Job& job, Stages stages, Supervision supervision) const {
  supervision.checks = checks_;
  require(!run(job, stages, supervision), "a function that has compiled once has failed to again");
}

Description Recorder::describe(const object::Functions& originals, const guest::Image& linked) {
  const object::Function& original = originals[function_];
  Description description;
  Job job = start();
  description.nodeSizeAsWritten = nodeSizeOf(job.ssa);
  advance(job, passes(), {.remarks = &description.remarks});
  description.operations = countOperations(job.ssa);
  advance(job, backEnd(), {.remarks = &description.remarks});
  sortWithoutRepeats(description.remarks);
  description.locations =
      locate::tabulate({job.lir, job.allocation, *job.frame, job.code, LinesWithCode(originals, job.program())});
  description.allocation =
      accountFor(job.lir, job.allocation, job.frame->usesFramePointer, job.code.provenance, job.options(),
                 [&](VariableId variable) { return job.ssa.variables[variable].name; });
  requireSameBytes(takeFunction(job), function_, original, linked);
  return description;
}

std::string Recorder::print(Printout printout) {
  Job job = start();
  if (printout != Printout::Ssa) advance(job, passes());
  if (printout != Printout::Lir) return textOf(job);
  advance(job, backEnd());
  return lir::print(job.lir, [&](VariableId variable) { return job.ssa.variables[variable].name; });
}

std::vector<PassReport> Recorder::reportOnPasses() {
  Job job = start();
  std::vector<PassReport> reports;
  const auto record = [&](std::string_view name) {
    PassReport report = {std::string(name), textOf(job), nodeSizeOf(job.ssa)};
    report.hasChanged = !reports.empty() && report.text != reports.back().text;
    report.codeSize = reports.empty() || report.hasChanged ? codeSizeOf(job.ssa) : reports.back().codeSize;
    reports.push_back(std::move(report));
  };
  record("as written");
  advance(job, passes(), {.afterEach = [&](const Stage& pass) { record(pass.name); }});
  return reports;
}

AllocatorRun Recorder::watchAllocator() {
  regalloc::Record record;
  Job job = start();
  job.record = &record;
  advance(job, passes());
  advance(job, backEnd());
  return makeReadable(std::move(record), job);
}

analysis::Flow Recorder::flowAfter(size_t passCount) {
  Job job = start();
  size_t stageCount = 0;
  for (; passCount > 0; ++stageCount) passCount -= passes()[stageCount].runsUnder(job.options()) ? 1 : 0;
  advance(job, passes().first(stageCount));
  return flowOf(job.ssa, job.program());
}

std::optional<uint32_t> Recorder::codeSizeOf(const ssa::Function& function) {
  Job job = {.context = context_, .id = function_, .ssa = function};
  if (run(job, backEnd())) return std::nullopt;
  return static_cast<uint32_t>(job.code.machine.code.size());
}

}  // namespace spillway::pipeline
