#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/libc/call.h"

namespace spillway::libc {

/// What `hh`, `h`, `l` and the others say of an argument.
enum class Length : uint8_t { Char, Short, Plain, Long, LongDouble };

constexpr size_t sizeOfInteger(Length length) {
  if (length == Length::Char) return 1;
  if (length == Length::Short) return 2;
  return length == Length::Plain ? 4 : 8;
}

/// Takes apart a format of printf's or scanf's.
class Format {
 public:
  Format(Call& call, Address format) : call_(call), text_(call.readString(format)) {}

  bool isAtEnd() const { return place_ == text_.size() || call_.hasStopped(); }
  /// At the end these give 0.
  char peek() const { return text_[place_]; }
  char take() { return place_ == text_.size() ? '\0' : text_[place_++]; }
  bool accept(char c) { return peek() == c && take() == c; }

  /// Up to the next conversion.
  std::string_view takePlainText();
  /// Takes a percent sign, if that is next.
  bool beginConversion();
  /// What has been taken of it so far.
  std::string_view conversion() const { return std::string_view(text_).substr(start_, place_ - start_); }

  /// Nothing if there is no digit. One that does not fit an int stays a little above.
  std::optional<uint64_t> takeNumber();
  Length takeLength();

  /// Whether the conversion that ends in `letter` is one that C has and this library lacks. That ends the run.
  bool refuseIfLacking(Length length, char letter);
  void refuseForLackOf(std::string_view lacking);
  void complainOfUnknown();

 private:
  Call& call_;
  std::string text_;
  size_t place_ = 0;
  size_t start_ = 0;
};

}  // namespace spillway::libc
