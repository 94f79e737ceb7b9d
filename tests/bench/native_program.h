#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/front/compile.h"
#include "shell/hardware/child.h"
#include "tests/bench/best_time.h"

namespace spillway::bench {

/// A text that is compiled at opt=2 and one more setting, and a runner process of its own to call it in.
class NativeProgram {
 public:
  explicit NativeProgram(std::string text, std::string_view setting = "allocator=linear");

  const Compilation& compilation() const { return *compilation_; }
  const Options& options() const { return compilation_->options(); }

  /// Makes a call that must return, from a fresh heap, and times the runner's process.
  uint64_t call(std::string_view function, const std::vector<std::string>& arguments, BestTime& best);

  uint64_t peakResidentBytes() const;

 private:
  std::shared_ptr<const front::CompiledSource> compilation_;
  hardware::Child runner_{std::string()};
};

}  // namespace spillway::bench
