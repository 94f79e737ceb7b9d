#include "core/libc/call.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/runtime/layout.h"

namespace spillway::libc {
namespace {

/// In the words of C and of the IR, since a call may come from either.
std::string_view describeType(Type type) {
  if (type == Type::Ptr) return "a pointer";
  if (type == Type::I32) return "an int (i32)";
  if (type == Type::I64) return "a long (i64)";
  if (type == Type::F32) return "a float (f32)";
  return type == Type::F64 ? "a double (f64)" : "of another type";
}

uint64_t chargeFor(uint64_t size) { return std::max<uint64_t>(size, limits::kLeastMallocCharge); }

std::span<uint8_t> lowBytesOf(uint64_t& value, size_t size) { return {reinterpret_cast<uint8_t*>(&value), size}; }

}  // namespace

void Call::check(bool isAccepted) {
  if (!isAccepted && !hasStopped()) reply_ = {Reply::Is::Refused};
}

Argument Call::nextArgument(Type wanted) {
  const std::optional<Argument> argument = hasStopped() ? std::nullopt : caller_.nextArgument(wanted);
  check(argument.has_value());
  return argument ? Argument{argument->type, zeroExtend(argument->bits, widthOf(wanted))} : Argument{wanted};
}

void Call::takeFixedArguments() {
  const std::vector<Type>& parameters = symbol().parameters;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Argument argument = nextArgument(parameters[i]);
    fixed_[i] = argument.bits;
    if (argument.type == parameters[i]) continue;
    complain(fmt::format("takes {} as argument {}, but that is {}", describeType(parameters[i]), i + 1,
                         argument.type == Type::None ? "missing" : describeType(argument.type)));
  }
}

uint64_t Call::argumentFor(std::string_view conversion, Type type) {
  const Argument argument = nextArgument(type);
  ++variadicCount_;
  if (argument.type != type) {
    complain(fmt::format("needs {} for {}, but argument {} after the format is {}", describeType(type),
                         inQuotes(conversion), variadicCount_,
                         argument.type == Type::None ? "missing" : describeType(argument.type)));
  }
  return argument.bits;
}

void Call::takeArgumentsFrom(Address list) { check(hasStopped() || caller_.takeArgumentsFrom(list)); }

size_t Call::readAhead(Address from, std::span<uint8_t> bytes) {
  const size_t size = hasStopped() ? 0 : caller_.peek(from, bytes);
  if (size == 0) bytes[0] = static_cast<uint8_t>(read(from, 1));
  return std::max<size_t>(size, 1);
}

uint64_t Call::read(Address from, size_t size) {
  uint64_t value = 0;
  check(hasStopped() || caller_.read(from, lowBytesOf(value, size)));
  return hasStopped() ? 0 : value;
}

std::string Call::readBytes(Address from, uint64_t size) {
  std::string bytes(static_cast<size_t>(size), '\0');
  check(size == 0 || hasStopped() || caller_.read(from, {reinterpret_cast<uint8_t*>(bytes.data()), bytes.size()}));
  return hasStopped() ? std::string() : bytes;
}

std::string Call::readString(Address from, uint64_t most) {
  std::string text;
  for (Cursor cursor(*this, from); text.size() < most && cursor.peek() != 0;) text += static_cast<char>(cursor.take());
  return hasStopped() ? std::string() : text;
}

uint64_t Call::lengthOf(Address string, uint64_t most) {
  uint64_t length = 0;
  for (Cursor cursor(*this, string); length < most && cursor.take() != 0;) ++length;
  return length;
}

void Call::write(Address to, size_t size, uint64_t value) {
  check(hasStopped() || caller_.write(to, lowBytesOf(value, size)));
}

void Call::writeBytes(Address to, std::string_view bytes) {
  if (bytes.empty() || hasStopped()) return;
  check(caller_.write(to, {reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()}));
}

void Call::copy(Address to, Address from, uint64_t size) {
  check(size == 0 || hasStopped() || caller_.copy(to, from, size));
}

void Call::fill(Address to, uint8_t byte, uint64_t size) {
  check(size == 0 || hasStopped() || caller_.fill(to, byte, size));
}

Address Call::addressOf(std::string_view data) { return caller_.addressOf(*librarySymbolNamed(data)); }

int32_t Call::error() { return static_cast<int32_t>(read(addressOf("errno"), sizeof(int32_t))); }

void Call::setError(Error error) { write(addressOf("errno"), sizeof(int32_t), static_cast<uint64_t>(error)); }

// The limit is the library's rather than an engine's, so that all run out at the same call.
bool Call::admits(uint64_t size, uint64_t replacedCharge) const {
  return !hasStopped() && size <= limits::kMallocBytes &&
         state_.bytesInBlocks + chargeFor(size) <= limits::kMallocBytes + replacedCharge;
}

Address Call::allocate(uint64_t size, uint64_t alignment) {
  const bool isPossible = admits(size, 0) && alignment <= limits::kMallocAlignment;
  const Address block = isPossible ? caller_.allocate(size, std::max(alignment, kLeastAlignment)) : 0;
  if (block == 0) {
    setError(Error::NoMemory);
  } else {
    state_.bytesInBlocks += chargeFor(size);
  }
  return block;
}

std::optional<uint64_t> Call::sizeOfBlock(Address block) {
  const std::optional<uint64_t> size = hasStopped() ? std::nullopt : caller_.sizeOfBlock(block);
  check(size.has_value());
  return size;
}

// A block that was an argument of the run has never been charged, so the count stops at 0.
Address Call::resize(Address block, uint64_t size) {
  const uint64_t oldCharge = std::min(chargeFor(sizeOfBlock(block).value_or(0)), state_.bytesInBlocks);
  const Address resized = admits(size, oldCharge) ? caller_.resize(block, size) : 0;
  if (resized == 0) {
    setError(Error::NoMemory);
  } else {
    state_.bytesInBlocks += chargeFor(size) - oldCharge;
  }
  return resized;
}

void Call::release(Address block) {
  const std::optional<uint64_t> size = sizeOfBlock(block);
  if (!size) return;
  caller_.release(block);
  state_.bytesInBlocks -= std::min(chargeFor(*size), state_.bytesInBlocks);
}

void Call::complain(std::string_view words) {
  check(hasStopped() || caller_.tolerate(fmt::format("{} {}", symbol().name, words)));
}

void Call::expectApart(Address to, uint64_t written, Address from, uint64_t read) {
  if (guest::MemoryRange{to, written}.overlaps({from, read}))
    complain("writes to bytes that it also reads; only memmove may be given places that overlap");
}

void Call::end(Outcome outcome) {
  if (hasStopped()) return;
  state_.ending = std::move(outcome);
  reply_ = {Reply::Is::Ended};
}

void Call::trap(Trap trap, std::string message) {
  end({.status = Status::Trapped, .trap = trap, .message = std::move(message)});
}

void Call::expectRoom(uint64_t size, uint64_t room) {
  if (size <= room) return;
  trap(Trap::Abort, fmt::format("buffer overflow detected: {} has room for only {} bytes", symbol().name, room));
}

void Call::compare(Address comparison, Address left, Address right) {
  if (!hasStopped()) reply_ = {Reply::Is::Compares, comparison, {left, right}};
}

}  // namespace spillway::libc
