#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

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

/// How fast the counter runs that `rdtsc` reads. The first use takes some milliseconds.
double ticksPerSecond();

enum class Stream : uint8_t { Output, Errors };
/// Is told what a run prints, as it does.
using Listener = std::function<void(Stream, std::string_view)>;

class Child;

/// Owns one child, which is started on first use. Code that may misbehave gets a new one for each call, which ends with
/// the call. Other code shares one until a timeout or a fault. One thread at a time may use it.
class Runner {
 public:
  /// `program` is the child's executable. By default it is `spillway-runner`, beside the running one.
  explicit Runner(const std::string& program = {});
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  /// For later runs, whose outcomes have all of their output all the same.
  void streamTo(Listener listener) { listener_ = std::move(listener); }

  /// Runs one call from a fresh state. The image is sent only if it is not the one of the run before. The timeout is
  /// in processor time, and comes at once when `stop` is set.
  Outcome run(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch, double timeoutSeconds,
              const std::atomic<bool>* stop = nullptr);

  /// By our own reading of the child's clock, which may be a tick of the scheduler behind.
  double secondsOfLastRun() const;
  /// By the child's own word: exact, unless its code has forged it.
  double secondsClaimedForLastRun() const;

 private:
  std::unique_ptr<Child> child_;
  Listener listener_;
};

}  // namespace spillway::hardware
