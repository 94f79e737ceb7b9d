#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "core/meta/library.h"

namespace spillway::libc {

/// A pointer of the program's. The library adds to one, compares two, and keeps one in memory as eight bytes.
using Address = uint64_t;

/// Of every block from malloc.
constexpr uint64_t kLeastAlignment = 16;

struct Argument {
  Type type = Type::None;
  uint64_t bits = 0;  // above the type's width, they mean nothing
};

/// All that a library function sees of the program that has called it. A machine does what the bytes do; the
/// interpreter judges each request.
///
/// Any request but `peek` may be refused, by false or nothing. The call then makes no further one, and its reply is
/// Reply::Is::Refused: this object knows why, and so how the run ends. No request is for zero bytes.
class Caller {
 public:
  virtual ~Caller() = default;

  /// The next argument, the fixed ones first. A machine cannot know its type, and answers with `wanted`: i32, i64,
  /// ptr, f32 or f64. The judge answers with the type that was passed, or Type::None if there is no further one, and
  /// the library objects to either in its own words. The judge refuses an argument that was never set.
  virtual std::optional<Argument> nextArgument(Type wanted) = 0;
  /// Of the next argument only so many of the lowest bytes will be used, as of the `int` that `%c` prints.
  virtual void narrowNextArgument(size_t /*size*/) {}
  /// From here on the arguments are those of the `va_list` at this address.
  virtual bool takeArgumentsFrom(Address list) = 0;

  /// Reads bytes that decide something, or are printed, so all their bits must have been set.
  virtual bool read(Address from, std::span<uint8_t> bytes) = 0;
  /// Reads ahead, as far as `read` would not refuse or less, and gives how far. Strings are read with this, and with
  /// `read` for the byte at which it gives 0.
  virtual size_t peek(Address from, std::span<uint8_t> bytes) = 0;
  virtual bool write(Address to, std::span<const uint8_t> bytes) = 0;
  /// Moves bytes without looking at them, so those that were never set stay so. The two places may overlap.
  virtual bool copy(Address to, Address from, uint64_t size) = 0;
  virtual bool fill(Address to, uint8_t byte, uint64_t size) = 0;

  /// Makes a block whose bytes are not set, or gives null. The size may be 0, and is within limits::kMallocBytes. The
  /// alignment is a power of two, from 16 to limits::kMallocAlignment.
  virtual Address allocate(uint64_t size, uint64_t alignment) = 0;
  /// The size of a block that is about to be freed or resized. It refuses any address but a live block's start.
  virtual std::optional<uint64_t> sizeOfBlock(Address block) = 0;
  // These are given only what `sizeOfBlock` has just accepted.
  virtual void release(Address block) = 0;
  /// Ends a block's life, and makes one that starts with the same bytes, set or not. Or gives null, and does nothing.
  virtual Address resize(Address block, uint64_t size) = 0;

  /// Of one of the library's data.
  virtual Address addressOf(LibraryId data) = 0;

  /// The call has done what C leaves undefined, and only the library can tell: an overlap in `memcpy`, an argument
  /// that the format does not ask for. The judge refuses, with this sentence; a machine goes on.
  virtual bool tolerate(const std::string& complaint) = 0;
};

}  // namespace spillway::libc
