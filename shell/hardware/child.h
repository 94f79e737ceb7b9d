#pragma once

#include <atomic>
#include <ctime>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <sys/types.h>

#include "shell/hardware/protocol.h"
#include "shell/system/descriptor.h"

namespace spillway::hardware {

/// The runner process, from the parent's side. A call that can fail gives the outcome to report if it did.
class Child {
 public:
  explicit Child(const std::string& program);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { kill(); }

  /// Starts the process if none is running with the image's layout, and hands it the image if it has another.
  std::optional<Outcome> prepare(const std::shared_ptr<const guest::Image>& image);

  /// Starts a run of the prepared image.
  std::optional<Outcome> send(const guest::Launch& launch, protocol::Mode mode, double budgetSeconds = 0);

  /// Waits for the end of the run, and stops it after that much processor time or once `stop` is set. After a timeout,
  /// a skip or a fault, the process is gone.
  Measurement receive(double seconds, const std::atomic<bool>* stop = nullptr);

  /// Ends the process, and gives its status as `waitpid` does.
  int kill();

  /// Changes one byte of the code that the process sees, and changes it back: a breakpoint.
  bool patchCode(uint64_t address, uint8_t byte) const;
  bool restoreCode(uint64_t address) const;

  pid_t id() const { return id_; }

  /// The processor time that the process has had, and what of it the last `receive` waited for.
  double secondsUsed() const;
  double secondsOfLastRun() const { return lastRunSeconds_; }

 private:
  std::optional<Outcome> start(const guest::Layout& layout);
  std::optional<Outcome> spawn();
  std::optional<Outcome> load(const std::shared_ptr<const guest::Image>& image);
  bool awaitReadable(double wallSeconds) const;
  bool isReadableWithin(double seconds, const std::function<bool()>& keepsWaiting = {}) const;
  bool stopRun() const;
  bool read(void* bytes, size_t size) const;
  std::optional<Measurement> readReply() const;
  Outcome reportDeath();

  std::string program_;
  pid_t id_ = 0;
  clockid_t clock_{};
  double lastRunSeconds_ = 0;
  guest::Layout layout_;
  Descriptor socket_;
  Descriptor codeFile_;
  Descriptor lifeline_;
  std::shared_ptr<const guest::Image> image_;
  bool hasDescribedImage_ = false;
};

}  // namespace spillway::hardware
