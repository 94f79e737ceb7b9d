#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "shell/hardware/hardware.h"
#include "shell/hardware/protocol.h"

namespace spillway::hardware {

/// Reads one reply, as its bytes come. The child has run code that can make it say anything, so any bytes at all give
/// either an outcome that is safe to use and to show, or a refusal. It keeps no more than the limits allow.
class ReplyReader {
 public:
  enum class State : uint8_t { Reading, Ended, Refused };

  /// The image is the one that runs. It and the listener must outlive this.
  explicit ReplyReader(const guest::Image& image, const Listener* listener = nullptr)
      : image_(image), listener_(listener) {}

  void feed(std::string_view bytes);

  State state() const { return state_; }
  /// Whether the child has asked for more input since this was last called.
  bool takeRequestForInput() { return std::exchange(wantsInput_, false); }

  /// Unless the reply has ended, it has only what was printed so far.
  Outcome& outcome() { return outcome_; }
  /// The processor time that the child says the run took.
  double seconds() const { return seconds_; }

 private:
  bool takeFrame(protocol::Frame frame, std::string_view contents);
  bool takePrinted(Stream stream, std::string& printed, std::string_view more);
  bool takeEnding(std::string_view contents);

  const guest::Image& image_;
  const Listener* listener_;
  State state_ = State::Reading;
  std::string unread_;
  bool wantsInput_ = false;
  Outcome outcome_;
  double seconds_ = 0;
};

}  // namespace spillway::hardware
