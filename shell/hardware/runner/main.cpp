// spillway-runner: the sandboxed process in which compiled code meets the CPU.

#include <csignal>
#include <cstdio>
#include <cstring>
#include <new>

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/check.h"
#include "core/program/builder.h"
#include "shell/hardware/image_transfer.h"
#include "shell/hardware/program_transfer.h"
#include "shell/hardware/protocol.h"
#include "shell/hardware/runner/context_switch.h"
#include "shell/hardware/runner/executor.h"
#include "shell/hardware/runner/sandbox.h"

namespace spillway::hardware {
namespace {

bool receive(void* bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = recv(protocol::kSocket, static_cast<char*>(bytes) + done, size - done, 0);
    if (count <= 0) return false;
    done += static_cast<size_t>(count);
  }
  return true;
}

bool reply(const Measurement& result) {
  const Outcome& outcome = result.outcome;
  const std::string_view message = std::string_view(outcome.message).substr(0, protocol::kMaxMessageBytes);
  const protocol::Reply header = {.status = outcome.status,
                                  .trap = outcome.trap,
                                  .bits = outcome.bits,
                                  .address = outcome.address,
                                  .line = outcome.line,
                                  .counters = outcome.counters,
                                  .timing = result.timing.value_or(Timing{}),
                                  .outputSize = static_cast<uint32_t>(outcome.output.size()),
                                  .messageSize = static_cast<uint32_t>(message.size())};
  std::string packet(reinterpret_cast<const char*>(&header), sizeof header);
  packet += outcome.output;
  packet += message;
  return protocol::sendAll(protocol::kSocket, packet);
}

// It can allocate nothing.
[[noreturn]] void replyOutOfMemory() {
  constexpr std::string_view kMessage = "this system's limit on memory leaves the runner too little";
  const protocol::Reply header = {.status = Status::Skipped, .messageSize = kMessage.size()};
  protocol::sendAll(protocol::kSocket, {reinterpret_cast<const char*>(&header), sizeof header});
  protocol::sendAll(protocol::kSocket, kMessage);
  _exit(0);
}

Outcome setUp(const AddressSpace& memory) {
  std::set_new_handler(replyOutOfMemory);
  // These go to the whole process group, and the parent wants the output so far before it ends.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
  if (!dieWithParent() || !catchSignals(memory.layout()))
    return Outcome::skipped(fmt::format("this system refuses the runner its signals ({})", std::strerror(errno)));
  if (!memory.mapFixedParts(protocol::kCodeFile))
    return Outcome::skipped(fmt::format("this system refuses to map memory for the code ({})", std::strerror(errno)));
  if (auto refusal = enterSandbox(memory.layout())) return Outcome::skipped(std::move(*refusal));
  return {};
}

std::shared_ptr<const program::Program> unpackProgram(Unpacker& unpacker, const Options& options) {
  program::Draft draft;
  transferProgram(unpacker, draft);
  std::shared_ptr<const program::Program> program = program::Builder(std::move(draft), options).finish();
  require(program != nullptr, "a program has changed on its way to the runner");
  return program;
}

/// All of an image but its bytes, which are mapped already.
std::shared_ptr<const guest::Image> receiveImage(const protocol::Order& order, const guest::Layout& layout) {
  std::string description(order.descriptionSize, '\0');
  if (!receive(description.data(), description.size())) return nullptr;
  guest::Image image = {.stackSize = order.stackSize, .layout = layout};
  Unpacker unpacker = {description};
  transfer(unpacker, image.metadata);
  if (!unpacker.rest.empty()) image.program = unpackProgram(unpacker, image.metadata.options);
  return std::make_shared<const guest::Image>(std::move(image));
}

Measurement perform(const protocol::Order& order, const Job& job) {
  if (!job.memory.reset(order.imageSize, *job.image)) {
    return {Outcome::skipped("this system's limit on memory leaves no room for the stack and the heap")};
  }
  setGuestLevel(order.level);
  if (order.mode == protocol::Mode::Time) return {.timing = timeCalls(job, order.budgetSeconds)};
  return {execute(job, order.mode == protocol::Mode::Trace)};
}

void serve(AddressSpace& memory) {
  std::shared_ptr<const guest::Image> image;
  protocol::Order order{};
  while (receive(&order, sizeof order)) {
    guest::Launch launch = {order.registers, std::vector<uint64_t>(order.stackWords), order.preserved, order.result};
    if (!receive(launch.stack.data(), launch.stack.size() * sizeof(uint64_t))) return;
    if (order.descriptionSize > 0) image = receiveImage(order, memory.layout());
    if (!image) return;
    const Measurement result = perform(order, {image, launch, memory});
    if (order.mode == protocol::Mode::Trace) asm volatile("int3");
    if (!reply(result)) return;
  }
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
  guest::Layout layout;
  if (!hardware::receive(&layout, sizeof layout)) return 0;
  hardware::AddressSpace memory(layout);
  const Outcome greeting = hardware::setUp(memory);
  if (hardware::reply({greeting}) && greeting.status == Status::Returned) hardware::serve(memory);
  return 0;
}
