#pragma once

#include <memory>

#include "core/driver/run.h"
#include "shell/hardware/hardware.h"

namespace spillway::shell {

/// Runs calls to their end on any engine, against the clock. One child process serves all of its native runs.
class Engines {
 public:
  Outcome run(Engine engine, const std::shared_ptr<const Compilation>& compilation, const Call& call,
              double timeoutSeconds);

 private:
  hardware::Runner runner_;
};

}  // namespace spillway::shell
