#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace spillway::shell {

/// Why a job gave no answer.
enum class Mishap : uint8_t { None, Crashed, Hung };

struct Answer {
  std::string bytes;
  Mishap mishap = Mishap::None;
};

/// It says through `deadline::extend` how long it may take. One that overstays is taken to hang.
using Job = std::function<std::string(size_t index)>;

struct Batch {
  size_t count;
  unsigned workers;
  /// Called once in each worker, whose jobs can so share what is costly to set up.
  std::function<Job()> makeJob;
  /// Called here, in the order of the jobs. Returning false gives up on the rest.
  std::function<bool(size_t index, Answer answer)> take;
};

/// Runs jobs in forked processes, so that one that crashes or hangs takes no other with it. The caller must have no
/// other threads. No worker outlives the call, or this process.
void runInWorkers(const Batch& batch);

/// How many cores this process may run on.
unsigned usableCores();

}  // namespace spillway::shell
