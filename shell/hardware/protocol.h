#pragma once

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include <sys/socket.h>

#include "shell/hardware/hardware.h"

/// What passes between a Runner and its child. The child is first sent the guest::Layout that it keeps for life. It
/// replies once when it is ready, and then once to each order.
namespace spillway::hardware::protocol {

/// The descriptors that the child starts with.
constexpr int kSocket = 3;
constexpr int kCodeFile = 4;  // the parent writes each image here, so the child needs no writable view of code
constexpr int kLifeline = 5;  // a pipe that closes when the parent dies
constexpr int kFirstFreeDescriptor = 6;

/// Asks the child to give up the run, and to reply with the output so far.
constexpr int kStopSignal = SIGUSR1;

/// The signals that an instruction can raise.
constexpr std::array<int, 6> kFaultSignals = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS};

constexpr uint32_t kMaxMessageBytes = 4096;

enum class Mode : uint8_t {
  Run,
  Time,
  Trace,  // the child executes `int3` just before each jump into compiled code, and once more before it replies
};

/// The words of Launch::stack follow it, and then the image's metadata and program if the child does not have them.
struct Order {
  Mode mode;
  Cpu level;
  double budgetSeconds;
  uint64_t imageSize;
  uint64_t stackSize;
  guest::Registers registers;
  RegisterSet preserved;
  ValuePlace result;
  uint32_t stackWords;
  uint64_t descriptionSize;
};

/// The output follows it, and then the message.
struct Reply {
  Status status;
  Trap trap;
  WideBits bits;
  uint64_t address;
  uint32_t line;
  Counters counters;
  Timing timing;
  uint32_t outputSize;
  uint32_t messageSize;
};

static_assert(std::is_trivially_copyable_v<Order> && std::is_trivially_copyable_v<Reply>);

/// Fails, without a SIGPIPE, if the other side is gone.
inline bool sendAll(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

}  // namespace spillway::hardware::protocol
