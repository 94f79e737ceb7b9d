#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "core/meta/options.h"
#include "core/runtime/guest.h"
#include "core/runtime/outcome.h"
#include "core/vm/image.h"

/// Running compiled code on this machine's own CPU, in a sandboxed child process.
namespace spillway::hardware {

/// What the CPU calls itself: "AMD EPYC 7763 64-Core Processor".
std::string cpuName();

/// Why code for this level cannot run here, or nothing if it can.
std::optional<std::string> whyUnavailable(Cpu level);

/// The time that a call takes. Calls are made in batches, and the fastest batch counts.
struct Timing {
  double nanosecondsPerCall = 0;   // beyond the overhead, and never below 0
  double overheadNanoseconds = 0;  // of calling a lone `ret` in the same way
  uint64_t calls = 0;
};

/// For how long a call is repeated to time it.
constexpr double kUsualBudgetSeconds = 0.02;

struct Measurement {
  Outcome outcome;               // of the first call
  std::optional<Timing> timing;  // if that returned
};

class Child;

/// Owns one child, which is started on first use and again after a timeout or a fault. One thread at a time may use it.
class Runner {
 public:
  /// `program` is the child's executable. By default it is `spillway-runner`, beside the running one.
  explicit Runner(const std::string& program = {});
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  /// Runs one call from a fresh state. The image is sent only if it is not the one of the run before. The timeout is
  /// in processor time, and comes at once when `stop` is set.
  Outcome run(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch, double timeoutSeconds,
              const std::atomic<bool>* stop = nullptr);
  double secondsOfLastRun() const;

  /// Runs one call, then repeats it for about `budgetSeconds`. The timeout is for the first, and the rest get the same.
  Measurement measure(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch,
                      double timeoutSeconds, double budgetSeconds = kUsualBudgetSeconds,
                      const std::atomic<bool>* stop = nullptr);

 private:
  std::unique_ptr<Child> child_;
};

}  // namespace spillway::hardware
