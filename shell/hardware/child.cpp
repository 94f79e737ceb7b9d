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
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "shell/hardware/image_transfer.h"
#include "shell/hardware/program_transfer.h"
#include "shell/hardware/run_transfer.h"
#include "shell/system/processor_time.h"
#include "shell/system/program_folder.h"

namespace spillway::hardware {
namespace {

/// How long a child may take over anything that is not the guest's own work.
constexpr double kPatienceSeconds = 5;

/// How long it has to send its output once it has been told to stop.
constexpr double kSecondsForLastWords = 1;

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

// Such code can read what earlier calls have left in the process, and leave anything for later ones. And only a new
// process can map constants, or has data that no call has changed.
bool needsOwnProcess(const guest::Image& image) {
  return image.metadata.mayMisbehave || image.constantPages().size + image.dataPages().size + image.arena().size > 0;
}

/// What would be a fault of ours is not, once code has run that can overwrite the runner.
void blameProgram(Outcome& outcome) {
  outcome.status = Status::Trapped;
  outcome.trap = Trap::BadAccess;
  outcome.message = "it has damaged the process that ran it";
}

}  // namespace

Child::Child(const std::string& program)
    : program_(program.empty() ? (programFolder() / "spillway-runner").string() : program) {}

std::optional<Outcome> Child::prepare(const std::shared_ptr<const guest::Image>& image) {
  lastRunSeconds_ = claimedSeconds_ = 0;
  if (auto reason = whyUnavailable(image->cpu)) return Outcome::skipped(std::move(*reason));
  // Once in its sandbox, a child can neither map code elsewhere nor change its filter.
  if (!isShared_ || needsOwnProcess(*image) || image->layout != layout_) kill();
  // An idle child says nothing, so there is something to read only if it has been killed since the last run.
  if (id_ != 0 && hasSpoken()) kill();
  if (id_ == 0) {
    if (auto failure = start(*image)) return failure;
  }
  return image == image_ ? std::nullopt : load(image);
}

std::optional<Outcome> Child::start(const guest::Image& image) {
  layout_ = image.layout;
  isShared_ = !needsOwnProcess(image);
  if (auto failure = spawn()) return failure;
  Packer setup;
  transferFixedParts(setup, image);
  unsent_ = protocol::framed(protocol::Frame::Setup, setup.bytes);

  ReplyReader greeting(image);
  Allowance patience = allow(kPatienceSeconds);
  const bool hasAnswered = converse(greeting, patience);
  if (hasAnswered && greeting.state() != ReplyReader::State::Ended) return reportDeath();
  if (hasAnswered && greeting.outcome().status == Status::Returned) return std::nullopt;
  kill();
  return hasAnswered ? greeting.outcome() : Outcome::fault(fmt::format("{} does not answer", program_));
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
  std::vector<uint8_t> pages = image->bytes;
  pages.resize(guest::pagesAt(layout_.code, pages.size()).size, guest::kCodeFiller);
  const auto size = static_cast<ssize_t>(pages.size());
  if (!layout_.roomForCode().contains(image->code())) return Outcome::fault("the code is too large for the runner");
  image_ = nullptr;
  if (pwrite(codeFile_.number(), pages.data(), pages.size(), 0) != size || ftruncate(codeFile_.number(), size) != 0) {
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

std::optional<Outcome> Child::send(const guest::Launch& launch, protocol::Mode mode) {
  Packer order;
  order.value(mode);
  transferLaunch(order, launch);
  input_ = launch.input;
  order.values(takeKnownInput());
  if (!std::exchange(hasDescribedImage_, true)) {
    order.value(image_->cpu);
    order.value(image_->code().size);
    order.value(image_->stackSize);
    transfer(order, image_->metadata);
    if (image_->program) transferProgram(order, *image_->program);
  }
  secondsAtOrder_ = secondsUsed();
  // No code has run since the child was ready, so it does read, and this cannot wait for ever.
  const std::string frame = protocol::framed(protocol::Frame::Order, order.bytes);
  return protocol::sendAll(socket_.number(), frame) ? std::nullopt : std::optional(reportDeath());
}

double Child::secondsUsed() const { return processorSeconds(clock_); }

Outcome Child::receive(double seconds, const std::atomic<bool>* stop, const Listener* listener) {
  const std::shared_ptr<const guest::Image> image = image_;
  if (!isShared_) limitProcessorTime(secondsAtOrder_ + seconds + kSecondsForLastWords);
  ReplyReader reader(*image, listener);
  Allowance allowance(id_, clock_, secondsAtOrder_, seconds);
  const bool isInTime = converse(reader, allowance, [stop] { return stop == nullptr || !*stop; });
  if (!isInTime) {
    // The signal is repeated because one that comes just as the child enters compiled code goes unnoticed.
    Allowance lastWords = allow(kSecondsForLastWords);
    converse(reader, lastWords, [this] { return ::kill(id_, protocol::kStopSignal) == 0; });
  }
  lastRunSeconds_ = allowance.secondsUsed();
  claimedSeconds_ = reader.seconds();

  Outcome outcome = std::move(reader.outcome());
  const bool hasEnded = reader.state() == ReplyReader::State::Ended;
  if (!isInTime || (!hasEnded && allowance.isSpent())) {
    outcome = {
        .status = Status::TimedOut, .output = outcome.output, .counters = outcome.counters, .errors = outcome.errors};
  } else if (!hasEnded) {
    outcome.status = Status::Fault;
    outcome.message = reportDeath().message;
  }
  // A stop signal may still be on its way, code that has faulted may have damaged anything, and memory may be short.
  if (!isShared_ || !isInTime || outcome.status == Status::Fault || outcome.status == Status::Skipped || !hasEnded)
    kill();
  if (outcome.status == Status::Fault && image->metadata.mayMisbehave) blameProgram(outcome);
  return outcome;
}

// We cannot watch the child while we wait for someone to type, or to read its output. The kernel can.
void Child::limitProcessorTime(double seconds) const {
  const auto whole = static_cast<rlim_t>(std::ceil(seconds)) + 1;
  const rlimit limit = {whole, whole};
  prlimit(id_, RLIMIT_CPU, &limit, nullptr);
}

bool Child::hasSpoken() const {
  pollfd watched = {.fd = socket_.number(), .events = POLLIN};
  return poll(&watched, 1, 0) > 0;
}

/// Says whether the child got to the end of its reply or of its life before we stopped waiting.
bool Child::converse(ReplyReader& reader, Allowance& allowance, const std::function<bool()>& keepsWaiting) {
  while (!keepsWaiting || keepsWaiting()) {
    if (!exchange(reader, allowance) || reader.state() != ReplyReader::State::Reading) return true;
    if (allowance.isSpent()) break;
  }
  return false;
}

/// Waits a little, and moves what bytes there are both ways. Nothing in it waits on the child beyond that. Says whether
/// the child is still there.
bool Child::exchange(ReplyReader& reader, Allowance& allowance) {
  if (unsent_.empty() && reader.takeRequestForInput()) {
    input_.peek();
    unsent_ = protocol::framed(protocol::Frame::Input, takeKnownInput());
  }
  const double wait = allowance.secondsToWait();
  pollfd watched = {.fd = socket_.number(), .events = POLLIN};
  if (!unsent_.empty()) watched.events |= POLLOUT;
  const int readyCount = poll(&watched, 1, static_cast<int>(std::ceil(1000 * wait)));
  allowance.look(readyCount == 0 ? wait : 0);
  if (readyCount <= 0) return true;

  if (!unsent_.empty()) sendSome();
  std::array<char, size_t{64} * 1024> bytes;
  const ssize_t count = recv(socket_.number(), bytes.data(), bytes.size(), MSG_DONTWAIT);
  if (count > 0) reader.feed({bytes.data(), static_cast<size_t>(count)});
  return count > 0 || (count < 0 && errno == EAGAIN);
}

void Child::sendSome() {
  const ssize_t count = ::send(socket_.number(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (count > 0) unsent_.erase(0, static_cast<size_t>(count));
}

std::string_view Child::takeKnownInput() {
  const std::string_view more = input_.text().substr(input_.position());
  input_.skip(more.size());
  return more;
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
  unsent_.clear();
  return status;
}

}  // namespace spillway::hardware
