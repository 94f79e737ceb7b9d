#include "shell/hardware/runner/parent.h"

#include <new>
#include <utility>

#include <unistd.h>

#include "shell/hardware/run_transfer.h"
#include "shell/system/packing.h"

namespace spillway::hardware {
namespace {

bool receiveBytes(void* bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = recv(protocol::kSocket, static_cast<char*>(bytes) + done, size - done, 0);
    if (count <= 0) return false;
    done += static_cast<size_t>(count);
  }
  return true;
}

std::string frameForNews(protocol::Frame frame, std::string_view printed, size_t& sent) {
  if (printed.size() <= sent) return "";
  return protocol::framed(frame, printed.substr(std::exchange(sent, printed.size())));
}

std::string frameForEnding(Outcome outcome, const protocol::Circumstances& circumstances) {
  if (outcome.message.size() > protocol::kMaxMessageBytes) outcome.message.resize(protocol::kMaxMessageBytes);
  Packer packer;
  transferEnding(packer, outcome, circumstances);
  return protocol::framed(protocol::Frame::Ending, packer.bytes);
}

}  // namespace

std::optional<std::string> receiveFrame() {
  protocol::Header header{};
  if (!receiveBytes(&header, sizeof header)) return std::nullopt;
  std::string contents(header.size, '\0');
  if (!receiveBytes(contents.data(), contents.size())) return std::nullopt;
  return contents;
}

std::string Reply::framesFor(std::string_view output, std::string_view errors) {
  return frameForNews(protocol::Frame::Output, output, outputSent_) +
         frameForNews(protocol::Frame::Errors, errors, errorsSent_);
}

void Reply::catchUp(std::string_view output, std::string_view errors) {
  protocol::sendAll(protocol::kSocket, framesFor(output, errors));
}

std::string Reply::askForInput() {
  protocol::sendAll(protocol::kSocket, protocol::framed(protocol::Frame::WantsInput, ""));
  return receiveFrame().value_or("");
}

bool Reply::end(const Outcome& outcome, const protocol::Circumstances& circumstances) {
  return protocol::sendAll(protocol::kSocket,
                           framesFor(outcome.output, outcome.errors) + frameForEnding(outcome, circumstances));
}

// By then, nothing can be allocated.
void replyWhenOutOfMemory() {
  static const std::string kLastWords =
      frameForEnding(Outcome::skipped("this system's limit on memory leaves the runner too little"), {});
  std::set_new_handler([] {
    protocol::sendAll(protocol::kSocket, kLastWords);
    _exit(0);
  });
}

}  // namespace spillway::hardware
