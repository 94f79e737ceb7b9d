#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/analysis/flow.h"
#include "core/compile/allocator_run.h"
#include "core/compile/description.h"
#include "core/compile/pipeline.h"
#include "core/object/object.h"
#include "core/vm/image.h"

namespace spillway::pipeline {

/// Compiles a program's functions a second time, and watches. One serves them all, so that what the passes know of the
/// whole program is worked out once.
class Recorder {
 public:
  Recorder(const program::Program& program, const Options& options, bool checks)
      : context_(program, options), checks_(checks) {
    context_.keepTrails();
  }

  /// Chooses the function for one of the calls below. It has compiled before, with this much left for inlining.
  void turnTo(FunctionId function, uint64_t inliningReserve, std::span<const regalloc::HandChoice> byHand);

  /// It is a fault if the bytes are not those of its original, which `linked` has placed.
  Description describe(const object::Functions& originals, const guest::Image& linked);
  std::string print(Printout printout);
  std::vector<PassReport> reportOnPasses();
  AllocatorRun watchAllocator();
  analysis::Flow flowAfter(size_t passCount);

 private:
  /// A job with its SSA form built.
  Job start();
  void advance(Job& job, Stages stages, Supervision supervision = {}) const;
  std::optional<uint32_t> codeSizeOf(const ssa::Function& function);

  opt::Context context_;
  bool checks_;
  FunctionId function_{};
  std::span<const regalloc::HandChoice> byHand_;
};

}  // namespace spillway::pipeline
