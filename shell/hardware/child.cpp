#include "shell/hardware/child.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstring>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "core/base/limits.h"
#include "shell/hardware/image_transfer.h"
#include "shell/hardware/program_transfer.h"
#include "shell/system/processor_time.h"
#include "shell/system/program_folder.h"

namespace spillway::hardware {
namespace {

/// How long a child may take over anything that is not the guest's own work.
constexpr double kPatienceSeconds = 5;

/// A child that gets no processor time at all for this long is stuck, and not just behind others.
constexpr double kStallSeconds = 60;
constexpr double kSecondsBetweenLooks = 0.05;

/// What this system does not allow is no fault of ours, nor of the program's.
Outcome refusedBySystem(std::string_view what, int error = errno) {
  return Outcome::skipped(fmt::format("this system refuses {} ({})", what, std::strerror(error)));
}

/// Takes over a new descriptor and moves it clear of the numbers that the child's are given.
Descriptor adopt(int number) {
  const Descriptor original(number);
  return original.isOpen() ? Descriptor(fcntl(number, F_DUPFD_CLOEXEC, protocol::kFirstFreeDescriptor)) : Descriptor();
}

/// The child gets nothing of our environment but what it may need to find its libraries.
std::vector<char*> childEnvironment() {
  std::vector<char*> kept;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (std::string_view(*entry).starts_with("LD_LIBRARY_PATH=")) kept.push_back(*entry);
  }
  kept.push_back(nullptr);
  return kept;
}

template <class Message>
std::string_view bytesOf(const Message& message) {
  return {reinterpret_cast<const char*>(&message), sizeof message};
}

// The child has run code of which nothing is known for sure, so its word is checked like any other input.
bool isPlausible(const protocol::Reply& reply) {
  constexpr std::array kStatuses = {Status::Returned,    Status::Trapped, Status::TimedOut,
                                    Status::OutputLimit, Status::Skipped, Status::Fault};
  const bool hasStatus = std::find(kStatuses.begin(), kStatuses.end(), reply.status) != kStatuses.end();
  return hasStatus && static_cast<size_t>(reply.trap) < kTrapNames.size() && reply.outputSize <= limits::kOutputBytes &&
         reply.messageSize <= protocol::kMaxMessageBytes;
}

}  // namespace

Child::Child(const std::string& program)
    : program_(program.empty() ? (programFolder() / "spillway-runner").string() : program) {}

std::optional<Outcome> Child::prepare(const std::shared_ptr<const guest::Image>& image) {
  lastRunSeconds_ = 0;
  if (auto reason = whyUnavailable(image->cpu)) return Outcome::skipped(std::move(*reason));
  // An idle child says nothing, so there is something to read only if it has been killed since the last run.
  if (id_ != 0 && awaitReadable(0)) kill();
  // Once in its sandbox, a child can neither map code elsewhere nor change its filter.
  if (image->layout != layout_) kill();
  if (id_ == 0) {
    if (auto failure = start(image->layout)) return failure;
  }
  return image == image_ ? std::nullopt : load(image);
}

std::optional<Outcome> Child::start(const guest::Layout& layout) {
  layout_ = layout;
  if (auto failure = spawn()) return failure;
  Outcome greeting = receive(kPatienceSeconds).outcome;
  if (greeting.status == Status::Returned) return std::nullopt;
  kill();
  if (greeting.status == Status::TimedOut) return Outcome::fault(fmt::format("{} does not answer", program_));
  return greeting;
}

std::optional<Outcome> Child::spawn() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return refusedBySystem("the runner a socket");
  socket_ = adopt(ends[0]);
  const Descriptor childSocket = adopt(ends[1]);
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return refusedBySystem("the runner a pipe");
  const Descriptor childLifeline = adopt(ends[0]);
  lifeline_ = adopt(ends[1]);
  codeFile_ = adopt(memfd_create("spillway-code", MFD_CLOEXEC));
  if (!codeFile_.isOpen()) return refusedBySystem("a file in memory for the code");
  const bool hasAll = socket_.isOpen() && childSocket.isOpen() && lifeline_.isOpen() && childLifeline.isOpen();
  if (!hasAll) return refusedBySystem("the runner its descriptors");
  if (!protocol::sendAll(socket_.number(), bytesOf(layout_))) return refusedBySystem("to write to the runner");

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, childSocket.number(), protocol::kSocket);
  posix_spawn_file_actions_adddup2(&actions, codeFile_.number(), protocol::kCodeFile);
  posix_spawn_file_actions_adddup2(&actions, childLifeline.number(), protocol::kLifeline);
  const std::array<char*, 2> arguments = {program_.data(), nullptr};
  const int error = posix_spawn(&id_, program_.c_str(), &actions, nullptr, arguments.data(), childEnvironment().data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    id_ = 0;
    if (error == EAGAIN || error == ENOMEM || error == EPERM) return refusedBySystem("to start the runner", error);
    return Outcome::fault(
        fmt::format("cannot start {}, the program that runs code on the CPU: {}", program_, std::strerror(error)));
  }
  const int clockError = clock_getcpuclockid(id_, &clock_);
  if (clockError == 0) return std::nullopt;
  kill();
  return refusedBySystem("to tell the runner's processor time", clockError);
}

std::optional<Outcome> Child::load(const std::shared_ptr<const guest::Image>& image) {
  const auto size = static_cast<ssize_t>(image->bytes.size());
  if (!layout_.roomForCode().contains(image->code())) return Outcome::fault("the code is too large for the runner");
  image_ = nullptr;
  if (pwrite(codeFile_.number(), image->bytes.data(), image->bytes.size(), 0) != size ||
      ftruncate(codeFile_.number(), size) != 0) {
    return refusedBySystem("room for the code");
  }
  image_ = image;
  hasDescribedImage_ = false;
  return std::nullopt;
}

bool Child::patchCode(uint64_t address, uint8_t byte) const {
  const uint64_t offset = address - layout_.code;
  return offset < image_->bytes.size() && pwrite(codeFile_.number(), &byte, 1, static_cast<off_t>(offset)) == 1;
}

bool Child::restoreCode(uint64_t address) const { return patchCode(address, image_->bytes[address - layout_.code]); }

std::optional<Outcome> Child::send(const guest::Launch& launch, protocol::Mode mode, double budgetSeconds) {
  Packer description;
  if (!std::exchange(hasDescribedImage_, true)) {
    transfer(description, image_->metadata);
    if (image_->program) transferProgram(description, *image_->program);
  }
  const protocol::Order order = {.mode = mode,
                                 .level = image_->cpu,
                                 .budgetSeconds = budgetSeconds,
                                 .imageSize = image_->bytes.size(),
                                 .stackSize = image_->stackSize,
                                 .registers = launch.registers,
                                 .preserved = launch.preserved,
                                 .result = launch.result,
                                 .stackWords = static_cast<uint32_t>(launch.stack.size()),
                                 .descriptionSize = description.bytes.size()};
  std::string packet(bytesOf(order));
  packet.append(reinterpret_cast<const char*>(launch.stack.data()), launch.stack.size() * sizeof(uint64_t));
  packet += description.bytes;
  if (!protocol::sendAll(socket_.number(), packet)) return reportDeath();
  return std::nullopt;
}

double Child::secondsUsed() const { return processorSeconds(clock_); }

Measurement Child::receive(double seconds, const std::atomic<bool>* stop) {
  const double start = secondsUsed();
  const bool isLate = !isReadableWithin(seconds, [stop] { return stop == nullptr || !*stop; });
  lastRunSeconds_ = std::max(secondsUsed() - start, 0.0);
  if (isLate && !stopRun()) {
    kill();
    return {{.status = Status::TimedOut}};
  }
  std::optional<Measurement> reply = readReply();
  if (!reply) return {reportDeath()};
  // A stop signal may still be on its way, code that has faulted may have damaged anything, and memory may be short.
  if (isLate || reply->outcome.status == Status::Fault || reply->outcome.status == Status::Skipped) kill();
  return std::move(*reply);
}

// The signal is repeated because one that comes just as the child enters compiled code goes unnoticed.
bool Child::stopRun() const {
  return isReadableWithin(kPatienceSeconds, [this] { return ::kill(id_, protocol::kStopSignal) == 0; });
}

bool Child::awaitReadable(double wallSeconds) const {
  pollfd watched = {.fd = socket_.number(), .events = POLLIN};
  return poll(&watched, 1, static_cast<int>(std::ceil(1000 * wallSeconds))) > 0;
}

// A stall is counted in looks and not by the clock, which would go on through a suspension.
bool Child::isReadableWithin(double seconds, const std::function<bool()>& keepsWaiting) const {
  const double start = secondsUsed();
  double used = 0;
  double stalled = 0;
  while (used < seconds && stalled < kStallSeconds && (!keepsWaiting || keepsWaiting())) {
    const double wait = std::min(seconds - used, kSecondsBetweenLooks);
    if (awaitReadable(wait)) return true;
    const double before = std::exchange(used, secondsUsed() - start);
    stalled = used > before ? 0 : stalled + wait;
  }
  return awaitReadable(0);
}

bool Child::read(void* bytes, size_t size) const {
  for (size_t done = 0; done < size;) {
    const ssize_t count = recv(socket_.number(), static_cast<char*>(bytes) + done, size - done, MSG_DONTWAIT);
    if (count > 0) {
      done += static_cast<size_t>(count);
    } else if (count == 0 || errno != EAGAIN || !isReadableWithin(kPatienceSeconds)) {
      return false;
    }
  }
  return true;
}

std::optional<Measurement> Child::readReply() const {
  protocol::Reply reply{};
  if (!read(&reply, sizeof reply) || !isPlausible(reply)) return std::nullopt;
  Outcome outcome = {.status = reply.status,
                     .value = reply.bits[0],
                     .trap = reply.trap,
                     .output = std::string(reply.outputSize, '\0'),
                     .message = std::string(reply.messageSize, '\0'),
                     .counters = reply.counters,
                     .address = reply.address,
                     .line = reply.line,
                     .bits = reply.bits};
  if (!read(outcome.output.data(), reply.outputSize) || !read(outcome.message.data(), reply.messageSize)) {
    return std::nullopt;
  }
  return Measurement{std::move(outcome), reply.timing.calls > 0 ? std::optional(reply.timing) : std::nullopt};
}

Outcome Child::reportDeath() {
  const int status = kill();
  const std::string how = WIFSIGNALED(status)
                              ? fmt::format("on signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)))
                              : fmt::format("with status {}", WEXITSTATUS(status));
  return Outcome::fault(fmt::format("{} gave no proper reply, and ended {}", program_, how));
}

int Child::kill() {
  int status = 0;
  if (id_ == 0) return status;
  ::kill(id_, SIGKILL);
  // A traced process may first report a stop.
  while (waitpid(id_, &status, 0) < 0 ? errno == EINTR : WIFSTOPPED(status)) continue;
  id_ = 0;
  image_ = nullptr;
  return status;
}

}  // namespace spillway::hardware
