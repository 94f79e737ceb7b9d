#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// How the parts of a link are spelt.
namespace spillway {

constexpr bool isLetterOrDigit(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

constexpr bool isPayloadDigit(char c) { return isLetterOrDigit(c) || c == '-' || c == '_'; }

/// A source in zlib's format and base64url. It ends in a letter or a digit.
std::string payloadOf(std::string_view source);

struct Payload {
  enum class Is : uint8_t { Whole, CutShort, Damaged, TooLarge };

  Is is = Is::Whole;
  std::string source;
  size_t length = 0;  // in digits, if it is whole
};

/// Reads the payload that these digits start with. It says itself where it ends, so more may follow.
Payload readPayload(std::string digits);

std::string percentEncoded(std::string_view text);

/// The text ends at a NUL, escaped or not.
std::string percentDecoded(std::string_view text);

}  // namespace spillway
