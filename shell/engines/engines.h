#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <utility>

#include "core/engines/run.h"
#include "shell/hardware/hardware.h"

namespace spillway::shell {

/// Runs calls to their end on any engine, within a limit on processor time. One child serves all of its native runs.
class Engines {
 public:
  /// Once `stop` is set, a run ends as interrupted.
  explicit Engines(const std::atomic<bool>* stop = nullptr) : stop_(stop) {}

  Outcome run(Engine engine, const std::shared_ptr<const Compilation>& compilation, const Call& call,
              double timeoutSeconds);
  Outcome finish(Run& run, double timeoutSeconds, const std::function<void()>& afterEachSlice = nullptr);

  /// What later runs on the CPU print goes to the listener as it is made.
  void streamTo(hardware::Listener listener) { runner_.streamTo(std::move(listener)); }

  double secondsOfLastRun() const { return seconds_; }

 private:
  Outcome runOnCpu(const Compilation& compilation, const Call& call, double timeoutSeconds);
  bool isStopped() const { return stop_ != nullptr && *stop_; }

  const std::atomic<bool>* stop_;
  hardware::Runner runner_;
  double seconds_ = 0;
};

}  // namespace spillway::shell
