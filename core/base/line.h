#pragma once

#include <compare>
#include <cstdint>

#include "core/base/id.h"

namespace spillway {

/// One of the files that make a program.
enum class FileId : uint32_t {};

/// A line of one of a program's files, or none. Lines are ordered by file, and then by number.
///
/// It cannot be printed, since a number alone says nothing where there are several files: see Draft::nameOf.
class Line {
 public:
  constexpr Line() = default;
  /// A bare number is a line of the first file. Numbers count from 1.
  constexpr Line(uint32_t number, FileId file = {}) : bits_(number == 0 ? 0 : indexOf(file) << kNumberBits | number) {}

  constexpr bool exists() const { return bits_ != 0; }
  constexpr FileId file() const { return FileId{bits_ >> kNumberBits}; }
  constexpr uint32_t number() const { return bits_ & kLastNumber; }

  constexpr bool operator==(const Line&) const = default;
  constexpr std::strong_ordering operator<=>(const Line& other) const { return bits_ <=> other.bits_; }

  static constexpr unsigned kNumberBits = 26;
  static constexpr uint32_t kLastNumber = (1U << kNumberBits) - 1;

 private:
  uint32_t bits_ = 0;
};

}  // namespace spillway
