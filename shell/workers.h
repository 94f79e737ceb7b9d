#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>

namespace spillway::shell {

/// How a job says how long it may take from now on. One that overstays is taken to hang.
class Deadline {
 public:
  void extend(double seconds);
  bool hasPassed() const;

 private:
  std::atomic<double> at_{0};
};

/// Why a job gave no answer.
enum class Mishap : uint8_t { None, Crashed, Hung };

struct Answer {
  std::string bytes;
  Mishap mishap = Mishap::None;
};

using Job = std::function<std::string(size_t index, Deadline& deadline)>;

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

}  // namespace spillway::shell
