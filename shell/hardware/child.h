#pragma once

#include <atomic>
#include <ctime>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <sys/types.h>

#include "shell/hardware/allowance.h"
#include "shell/hardware/protocol.h"
#include "shell/hardware/reply_reader.h"
#include "shell/system/descriptor.h"

namespace spillway::hardware {

/// The runner process, from the parent's side. A call that can fail gives the outcome to report if it did.
class Child {
 public:
  explicit Child(const std::string& program);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { kill(); }

  /// Starts a process unless the one that is running may run the image, and hands it the image if it has another.
  std::optional<Outcome> prepare(const std::shared_ptr<const guest::Image>& image);

  /// Starts a run of the prepared image.
  std::optional<Outcome> send(const guest::Launch& launch, protocol::Mode mode);

  /// Waits for the end of the run, and stops it after that much processor time or once `stop` is set. After a timeout,
  /// a skip, a fault or code that may misbehave, the process is gone.
  Outcome receive(double seconds, const std::atomic<bool>* stop = nullptr, const Listener* listener = nullptr);

  /// Ends the process, and gives its status as `waitpid` does.
  int kill();

  /// Changes one byte of the code that the process sees, and changes it back: a breakpoint.
  bool patchCode(uint64_t address, uint8_t byte) const;
  bool restoreCode(uint64_t address) const;

  pid_t id() const { return id_; }

  /// The processor time that the process has had, and what of it the last run took.
  double secondsUsed() const;
  double secondsOfLastRun() const { return lastRunSeconds_; }
  double secondsClaimedForLastRun() const { return claimedSeconds_; }

 private:
  std::optional<Outcome> start(const guest::Image& image);
  std::optional<Outcome> spawn();
  std::optional<Outcome> load(const std::shared_ptr<const guest::Image>& image);
  bool hasSpoken() const;
  void limitProcessorTime(double seconds) const;
  Allowance allow(double seconds) const { return {id_, clock_, secondsUsed(), seconds}; }
  bool converse(ReplyReader& reader, Allowance& allowance, const std::function<bool()>& keepsWaiting = {});
  bool exchange(ReplyReader& reader, Allowance& allowance);
  void sendSome();
  std::string_view takeKnownInput();
  Outcome reportDeath();

  std::string program_;
  pid_t id_ = 0;
  clockid_t clock_{};
  double secondsAtOrder_ = 0;
  double lastRunSeconds_ = 0;
  double claimedSeconds_ = 0;
  bool isShared_ = false;  // whether it may go on to run other images
  guest::Layout layout_;
  Descriptor socket_;
  Descriptor codeFile_;
  Descriptor lifeline_;
  std::shared_ptr<const guest::Image> image_;
  bool hasDescribedImage_ = false;
  Input input_;         // of the present run, read as far as the child has been sent it
  std::string unsent_;  // what the child has not taken yet
};

}  // namespace spillway::hardware
