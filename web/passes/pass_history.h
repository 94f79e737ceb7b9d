#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "core/base/line_diff.h"
#include "core/compile/compilation.h"

namespace spillway::web {

/// One function's way through the optimiser, and the pass that the user has chosen to look at.
class PassHistory {
 public:
  /// Runs the passes again if either has changed. The choice stays with the pass of the same name, if that did
  /// anything.
  void follow(const std::shared_ptr<const Compilation>& compilation, FunctionId function);

  /// The function as written, and then after each pass that changed it.
  const std::vector<PassReport>& steps() const { return steps_; }
  const std::vector<std::string>& idlePasses() const { return idlePasses_; }

  size_t chosen() const { return chosen_; }
  void choose(size_t step);
  /// A pass may have run twice, so a choice of that name stays. So does any, if none has the name.
  void chooseByName(std::string_view name);
  /// The chosen step's IR, against that of the step before.
  const std::vector<DiffLine>& diff() const { return diff_; }
  /// The line of that to start reading at.
  size_t firstChange() const;
  /// Changes whenever the difference does.
  uint64_t revision() const { return revision_; }

 private:
  std::shared_ptr<const Compilation> compilation_;
  FunctionId function_{};
  std::vector<PassReport> steps_;
  std::vector<std::string> idlePasses_;
  size_t chosen_ = 0;
  std::vector<DiffLine> diff_;
  uint64_t revision_ = 0;
};

}  // namespace spillway::web
