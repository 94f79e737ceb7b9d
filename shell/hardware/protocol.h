#pragma once

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <string>
#include <string_view>

#include <sys/socket.h>

#include "core/base/limits.h"
#include "core/meta/registers.h"

/// What passes between a Runner and its child, in frames. The child is first sent the parts of an image that it keeps
/// for life. It ends a reply once when it is ready, and then once for each order.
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
/// Of a frame from the child.
constexpr uint32_t kMaxFrameBytes = limits::kOutputBytes;

enum class Frame : uint32_t {
  // From the parent.
  Setup,
  Order,
  Input,  // the answer to WantsInput, which is empty at the end of the input
  // From the child.
  Output,
  Errors,
  WantsInput,
  Ending,
};

/// So many bytes follow it.
struct Header {
  Frame frame;
  uint32_t size;
};

inline std::string framed(Frame frame, std::string_view contents) {
  const Header header = {frame, static_cast<uint32_t>(contents.size())};
  return std::string(reinterpret_cast<const char*>(&header), sizeof header).append(contents);
}

/// Fails, without a SIGPIPE, if the other side is gone.
inline bool sendAll(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

enum class Mode : uint8_t {
  Run,
  Stream,  // the child sends output as soon as there is any
  Trace,   // the child executes `int3` just before each jump into compiled code, and `int3; nop` before it replies
};

/// What the kernel says of a signal that an instruction has raised.
struct Signal {
  uint64_t number = 0;     // 0 if there was none
  uint64_t exception = 0;  // the CPU's own number for it
  uint64_t errorCode = 0;
  uint64_t address = 0;  // of a page fault
  uint64_t rip = 0;
  std::array<uint64_t, kGeneralRegisterCount> registers{};
  uint64_t topOfStack = 0;
};

/// What the child tells of a run besides its outcome.
struct Circumstances {
  Signal signal;
  uint64_t nanoseconds = 0;  // of processor time
};

}  // namespace spillway::hardware::protocol
