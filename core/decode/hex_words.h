#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/decode/hex_text.h"

/// What the readers of pasted text share.
namespace spillway::decode {

using TextLines = std::span<const std::string_view>;

// Each gives its bytes in short runs. One without an address goes on from the one before.

/// Gives no runs if the lines are not those of a disassembler or a hex dump. If they would also do as bare bytes, it
/// takes them only where they clearly start with an address.
Result<std::vector<ByteRun>> readDump(TextLines lines, bool mayBeBare);
Result<std::vector<ByteRun>> readBareBytes(TextLines lines);

constexpr std::string_view kHexDigits = "0123456789abcdefABCDEF";
constexpr std::string_view kBlanks = " \t";

inline bool isHex(std::string_view word) { return !word.empty() && withoutLeading(word, kHexDigits).empty(); }

/// The digits must be an even number of hexadecimal ones.
inline void appendPairs(std::vector<uint8_t>& bytes, std::string_view digits) {
  for (size_t at = 0; at < digits.size(); at += 2)
    bytes.push_back(static_cast<uint8_t>(*numberIn(digits.substr(at, 2), 16)));
}

}  // namespace spillway::decode
