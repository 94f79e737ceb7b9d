#include "web/cpu/cpu_feature.h"

#include <utility>

#include "web/workspace/workspace.h"

namespace spillway::web {

void CpuFeature::ask() {
  isCommandCopied_ = false;
  if (!workspace().host().hasServer() || isWaiting_) return;
  source_ = workspace().document().editor().text();
  answer_.reset();
  isWaiting_ = true;
  workspace().host().runOnCpu(source_);
}

void CpuFeature::receive(CpuAnswer answer) {
  answer_ = std::move(answer);
  isWaiting_ = false;
}

const CpuAnswer* CpuFeature::answer() const {
  return answer_ && workspace().document().editor().text() == source_ ? &*answer_ : nullptr;
}

}  // namespace spillway::web
