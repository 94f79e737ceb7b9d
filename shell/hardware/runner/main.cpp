// spillway-runner: the sandboxed process in which compiled code meets the CPU.

#include <csignal>
#include <cstdio>
#include <cstring>

#include <fmt/format.h>
#include <sys/stat.h>

#include "core/base/check.h"
#include "core/program/builder.h"
#include "shell/hardware/image_transfer.h"
#include "shell/hardware/program_transfer.h"
#include "shell/hardware/protocol.h"
#include "shell/hardware/run_transfer.h"
#include "shell/hardware/runner/context_switch.h"
#include "shell/hardware/runner/executor.h"
#include "shell/hardware/runner/parent.h"
#include "shell/hardware/runner/sandbox.h"
#include "shell/system/processor_time.h"

namespace spillway::hardware {
namespace {

Outcome setUp(AddressSpace& memory, const guest::Image& fixedParts) {
  // These go to the whole process group, and the parent wants the output so far before it ends.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
  if (!dieWithParent() || !catchSignals(memory.layout()))
    return Outcome::skipped(fmt::format("this system refuses the runner its signals ({})", std::strerror(errno)));
  if (!memory.mapFixedParts(protocol::kCodeFile, fixedParts))
    return Outcome::skipped(fmt::format("this system refuses to map memory for the code ({})", std::strerror(errno)));
  if (auto refusal = enterSandbox(fixedParts)) return Outcome::skipped(std::move(*refusal));
  return {};
}

std::shared_ptr<const program::Program> unpackProgram(Unpacker& unpacker, const Options& options) {
  program::Draft draft;
  transferProgram(unpacker, draft);
  std::shared_ptr<const program::Program> program = program::Builder(std::move(draft), options).finish();
  require(program != nullptr, "a program has changed on its way to the runner");
  return program;
}

/// An image without its code, which is mapped already.
struct Loaded {
  std::shared_ptr<const guest::Image> image;
  uint64_t codeSize = 0;
};

// Only an image that has no constants and no data shares a process, so these are the same for all of them.
Loaded unpackImage(Unpacker& unpacker, guest::Image image) {
  uint64_t codeSize = 0;
  unpacker.value(image.cpu);
  unpacker.value(codeSize);
  unpacker.value(image.stackSize);
  transfer(unpacker, image.metadata);
  if (!unpacker.rest.empty()) image.program = unpackProgram(unpacker, image.metadata.options);
  return {std::make_shared<const guest::Image>(std::move(image)), codeSize};
}

guest::Launch unpackLaunch(Unpacker& unpacker) {
  guest::Launch launch;
  std::string input;
  transferLaunch(unpacker, launch);
  unpacker.values(input);
  launch.input = Input(std::move(input));
  return launch;
}

/// Says whether the parent is still there.
bool perform(const Job& job, uint64_t codeSize) {
  Reply reply;
  protocol::Circumstances circumstances;
  Outcome outcome = Outcome::skipped("this system's limit on memory leaves no room for the stack and the heap");
  if (job.memory.reset(codeSize, *job.image)) {
    prepareGuest(job.image->cpu);
    const double start = processorSeconds();
    outcome = execute(job, reply, circumstances.signal);
    circumstances.nanoseconds = static_cast<uint64_t>(1e9 * (processorSeconds() - start));
  }
  if (job.mode == protocol::Mode::Trace) asm volatile("int3; nop");
  return reply.end(outcome, circumstances);
}

void serve(AddressSpace& memory, const guest::Image& fixedParts) {
  Loaded loaded;
  while (const std::optional<std::string> order = receiveFrame()) {
    Unpacker unpacker = {*order};
    protocol::Mode mode{};
    unpacker.value(mode);
    const guest::Launch launch = unpackLaunch(unpacker);
    if (!unpacker.rest.empty()) loaded = unpackImage(unpacker, fixedParts);
    if (!perform({loaded.image, launch, mode, memory}, loaded.codeSize)) return;
  }
}

void work() {
  replyWhenOutOfMemory();
  const std::optional<std::string> setup = receiveFrame();
  if (!setup) return;
  guest::Image fixedParts;
  Unpacker unpacker = {*setup};
  transferFixedParts(unpacker, fixedParts);
  AddressSpace memory(fixedParts.layout);
  const Outcome greeting = setUp(memory, fixedParts);
  if (Reply().end(greeting) && greeting.status == Status::Returned) serve(memory, fixedParts);
}

}  // namespace
}  // namespace spillway::hardware

int main() {
  using namespace spillway;
  struct stat socket = {};
  if (fstat(hardware::protocol::kSocket, &socket) != 0 || !S_ISSOCK(socket.st_mode)) {
    std::fputs("spillway-runner is started by spillway, and does nothing by itself\n", stderr);
    return 2;
  }
  hardware::work();
  return 0;
}
