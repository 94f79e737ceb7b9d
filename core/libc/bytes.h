#pragma once

#include <cstdint>
#include <optional>

#include "core/libc/call.h"
#include "core/libc/characters.h"

namespace spillway::libc {

/// Standard input or a string, with one byte of look-ahead.
class ByteReader {
 public:
  /// Of standard input.
  explicit ByteReader(Call& call) : call_(call) {}
  ByteReader(Call& call, Address string) : call_(call), string_(std::in_place, call, string) {}

  /// The next byte, or kEndOfFile.
  int peek();
  /// Only after `peek` has given a byte.
  void skip();

  int take() {
    const int byte = peek();
    if (byte != kEndOfFile) skip();
    return byte;
  }

  /// Skips this character, or its capital, if it is next.
  bool accept(char c) { return lowerOf(peek()) == c && take() != kEndOfFile; }

  void skipSpace() {
    while (isSpace(peek())) skip();
  }

  uint64_t count() const { return count_; }
  /// Has the text seem to end after so many more bytes.
  void limitTo(uint64_t bytes) { limit_ = bytes > kNoLimit - count_ ? kNoLimit : count_ + bytes; }

 private:
  Call& call_;
  std::optional<Cursor> string_;
  uint64_t count_ = 0;
  uint64_t limit_ = kNoLimit;
};

/// Stores bytes as they come, so that an endless input cannot fill our own memory.
class ByteWriter {
 public:
  ByteWriter(Call& call, Address to, uint64_t room = kNoLimit) : call_(call), to_(to), room_(room) {}

  void add(int byte) {
    constexpr size_t kPiece = 4096;
    pending_ += static_cast<char>(byte);
    if (pending_.size() == kPiece) flush();
  }

  void flush() {
    call_.expectRoom(count(), room_);
    call_.writeBytes(to_ + written_, pending_);
    written_ = count();
    pending_.clear();
  }

  /// With a 0.
  void finishString() {
    add(0);
    flush();
  }

  uint64_t count() const { return written_ + pending_.size(); }

 private:
  Call& call_;
  Address to_;
  uint64_t room_;
  uint64_t written_ = 0;
  std::string pending_;
};

}  // namespace spillway::libc
