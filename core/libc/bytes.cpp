#include "core/libc/bytes.h"

namespace spillway::libc {

int ByteReader::peek() {
  if (count_ == limit_ || call_.hasStopped()) return kEndOfFile;
  if (string_) return string_->peek() == 0 ? kEndOfFile : string_->peek();
  State& state = call_.state();
  if (!state.putBack.empty()) return static_cast<uint8_t>(state.putBack.back());
  const std::optional<uint8_t> byte = state.input.peek();
  if (!byte) state.hasMetEnd = true;
  return byte ? *byte : kEndOfFile;
}

void ByteReader::skip() {
  State& state = call_.state();
  ++count_;
  if (string_) {
    string_->take();
  } else if (state.putBack.empty()) {
    state.input.skip();
  } else {
    state.putBack.pop_back();
  }
}

}  // namespace spillway::libc
