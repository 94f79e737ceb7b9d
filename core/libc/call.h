#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/libc/library.h"
#include "core/libc/state.h"

namespace spillway::libc {

/// The values of errno, as Linux numbers them.
enum class Error : uint8_t { BadStream = 9, NoMemory = 12, Invalid = 22, Domain = 33, Range = 34, Overflow = 75 };

constexpr int32_t kEndOfFile = -1;
constexpr uint64_t kNoLimit = UINT64_MAX;

/// One call of a library function, as that function sees it.
///
/// Once the Caller has refused something, or the run has ended, the call has stopped: it reads zeros and writes
/// nothing. So a function need only ask whether it has stopped in a loop that zeros would not end.
class Call {
 public:
  Call(LibraryId function, Caller& caller, State& state, Output& output)
      : function_(function), caller_(caller), state_(state), output_(output) {}

  LibraryId function() const { return function_; }
  const LibrarySymbol& symbol() const { return symbolOf(function_); }
  State& state() { return state_; }
  Output& output() { return output_; }

  // Arguments

  void takeFixedArguments();
  uint64_t fixedArgument(size_t index) const { return fixed_[index]; }
  /// The next of the variadic ones, which this part of a format asks for.
  uint64_t argumentFor(std::string_view conversion, Type type);
  void narrowNextArgument(size_t size) { caller_.narrowNextArgument(size); }
  void takeArgumentsFrom(Address list);

  // Memory

  /// Some bytes from the start of `from`, and at least one. What lies beyond the first is read only if it can be.
  size_t readAhead(Address from, std::span<uint8_t> bytes);
  uint64_t read(Address from, size_t size);
  std::string readBytes(Address from, uint64_t size);
  /// Without its 0. Nothing is read beyond that, or beyond the first `most` bytes.
  std::string readString(Address from, uint64_t most = kNoLimit);
  uint64_t lengthOf(Address string, uint64_t most = kNoLimit);

  void write(Address to, size_t size, uint64_t value);
  void writeBytes(Address to, std::string_view bytes);
  void copy(Address to, Address from, uint64_t size);
  void fill(Address to, uint8_t byte, uint64_t size);

  Address addressOf(std::string_view data);
  int32_t error();
  void setError(Error error);

  // Blocks. These set errno if they give null.

  Address allocate(uint64_t size, uint64_t alignment = 1);
  Address resize(Address block, uint64_t size);
  void release(Address block);

  // Endings

  /// Says what the call has done that is undefined. The words follow the function's name.
  void complain(std::string_view words);
  /// Complains if the bytes that are written overlap those that are read.
  void expectApart(Address to, uint64_t written, Address from, uint64_t read);
  void end(Outcome outcome);
  void trap(Trap trap, std::string message);
  /// What glibc's checking relatives do before they would write beyond the room that the compiler knows of.
  void expectRoom(uint64_t size, uint64_t room);
  /// Has the program compare two things, and resume the innermost of State::waiting.
  void compare(Address comparison, Address left, Address right);

  bool hasStopped() const { return reply_.has_value(); }
  Reply replyWith(uint64_t result) const { return reply_.value_or(Reply{Reply::Is::Returned, result}); }

 private:
  static constexpr size_t kMostFixedArguments = 6;

  void check(bool isAccepted);
  Argument nextArgument(Type wanted);
  std::optional<uint64_t> sizeOfBlock(Address block);
  bool admits(uint64_t size, uint64_t replacedCharge) const;

  LibraryId function_;
  Caller& caller_;
  State& state_;
  Output& output_;
  std::array<uint64_t, kMostFixedArguments> fixed_{};
  uint32_t variadicCount_ = 0;
  std::optional<Reply> reply_;
};

/// Reads the program's memory byte by byte, and answers for no byte that it was not asked for.
class Cursor {
 public:
  Cursor(Call& call, Address address) : call_(call), address_(address) {}

  Address address() const { return address_; }

  uint8_t peek() {
    if (place_ == size_) refill();
    return bytes_[place_];
  }

  uint8_t take() {
    const uint8_t byte = peek();
    ++place_;
    ++address_;
    return byte;
  }

 private:
  void refill() {
    size_ = call_.readAhead(address_, bytes_);
    place_ = 0;
  }

  Call& call_;
  Address address_;
  std::array<uint8_t, 64> bytes_{};
  size_t place_ = 0;
  size_t size_ = 0;
};

}  // namespace spillway::libc
