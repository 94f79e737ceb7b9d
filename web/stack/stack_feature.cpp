#include "web/stack/stack_feature.h"

#include <utility>

#include "web/workspace/workspace.h"

namespace spillway::web {

bool StackFeature::hasSomethingToSay() const { return workspace().run().session() != nullptr; }

const StackRows& StackFeature::rows() {
  const Runner& run = workspace().run();
  if (std::exchange(revision_, run.revision()) != run.revision()) rows_.emplace(run.session()->debugger());
  return *rows_;
}

}  // namespace spillway::web
