#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <fmt/format.h>

#include "core/base/result.h"
#include "core/ir/remark.h"
#include "core/meta/options.h"
#include "core/opt/effects.h"
#include "core/ssa/function.h"

namespace spillway::opt {

/// A function's SSA form after the passes of `opt=1`, from which it is inlined.
struct InlineBody {
  ssa::Function function;
  uint32_t size = 0;
  uint64_t bulk = 0;
  uint32_t safepointCount = 0;
  bool hasSlot = false;
};

/// The bulk that inlining may add to a program, beyond each function's own share.
constexpr uint64_t kInliningReserve = 500'000;

/// What passes know of the program around their function, and where they say what they have done.
class Context {
 public:
  Context(const program::Program& program, const Options& options, uint64_t inliningReserve = kInliningReserve);

  const program::Program& program() const { return program_; }
  const Options& options() const { return options_; }

  /// Null unless the compilation is being timed.
  Stopwatch* stopwatch() const { return stopwatch_; }
  void timeWith(Stopwatch* stopwatch) { stopwatch_ = stopwatch; }

  /// The functions that it builds keep trails, from which they can be described. It must have built none yet.
  void keepTrails() { keepsTrails_ = true; }

  /// A function's SSA form as the passes need it, with the states that inlining may come to want. It fails if the
  /// program then has too many phi inputs.
  Result<ssa::Function> build(FunctionId function);

  // These are worked out when first asked for.
  const EffectsTable& effects();
  /// None if it cannot be built.
  const std::optional<InlineBody>& bodyOf(FunctionId function);

  /// What an instruction may change outside raw memory, itself or through a call.
  MemorySet writesOf(const ssa::Function& function, ssa::ValueId value);

  uint64_t inliningReserve() const { return inliningReserve_; }
  /// A function that is compiled again gets the same code from the reserve that it found the first time.
  void setInliningReserve(uint64_t bulk) { inliningReserve_ = bulk; }
  void spendOnInlining(uint64_t bulk) { inliningReserve_ -= bulk; }

  /// Keeps the bodies from piling up, by dropping those that are quick to build again. It ends all references to them.
  void forgetSmallBodies();

  /// Remarks go to `remarks` from now on, under this pass's name; or nowhere, if it is null.
  void remarkTo(std::vector<Remark>* remarks, std::string_view pass) {
    remarks_ = remarks;
    pass_ = pass;
  }

  template <class... Arguments>
  void remark(Line line, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    if (remarks_ != nullptr)
      remarks_->push_back({pass_, line, fmt::format(format, std::forward<Arguments>(arguments)...)});
  }

 private:
  InlineBody measure(ssa::Function function);

  const program::Program& program_;
  Options options_;
  uint64_t inliningReserve_;
  uint64_t phiInputsLeft_;
  bool keepsTrails_ = false;
  IdMap<FunctionId, bool> wasBuilt_;
  std::optional<EffectsTable> effects_;
  std::unordered_map<FunctionId, std::optional<InlineBody>> bodies_;
  std::vector<FunctionId> smallBodies_;
  std::vector<Remark>* remarks_ = nullptr;
  std::string_view pass_;
  Stopwatch* stopwatch_ = nullptr;
};

}  // namespace spillway::opt
