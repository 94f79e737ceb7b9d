#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/runtime/outcome.h"
#include "shell/hardware/protocol.h"

namespace spillway::hardware {

/// The contents of the parent's next frame, or nothing if it has gone.
std::optional<std::string> receiveFrame();

/// One reply to the parent. It sends each byte of the run's output once.
class Reply {
 public:
  /// Sends what is new in all that has been printed.
  void catchUp(std::string_view output, std::string_view errors);

  /// More standard input, or nothing at its end.
  static std::string askForInput();

  /// Says whether the parent is still there.
  bool end(const Outcome& outcome, const protocol::Circumstances& circumstances = {});

 private:
  std::string framesFor(std::string_view output, std::string_view errors);

  size_t outputSent_ = 0;
  size_t errorsSent_ = 0;
};

/// From now on, running out of memory ends the process with a reply that says so.
void replyWhenOutOfMemory();

}  // namespace spillway::hardware
