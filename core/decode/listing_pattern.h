#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace spillway::decode {

/// A text to look for in a listing, read for what it means and not for how it is spelt.
struct ListingPattern {
  struct Term {
    enum class Is : uint8_t {
      Mark,         // punctuation, or the end of a line
      Number,       // in any base
      AnyNumber,    // `0x`, with which a text breaks off
      Conditional,  // one condition, and not those whose names go on from it
      Mnemonic,
      Register,
      Callee,    // or any other symbol
      Fragment,  // a part of any word
    };

    Is is = Is::Mark;
    std::string text;     // in lower case, as Zydis would spell it
    std::string written;  // for the name of a function, in which case counts
    std::string attName;  // what it would be as a mnemonic in AT&T's syntax
    uint64_t number = 0;
    bool isNegative = false;
    unsigned memoryBits = 0;  // of a bracket that a size came before
    // A text may begin and end in the middle of a word.
    bool mayStartEarlier = false;
    bool mayGoOn = false;

    /// Whether a word of a listing is this part, with as much around it as there may be.
    bool fits(std::string_view word, std::string_view part) const;
  };

  std::vector<Term> terms;
};

using NameTest = std::function<bool(std::string_view name)>;

/// It fails for a text that no listing could hold.
Result<ListingPattern> readPattern(std::string_view text, const NameTest& isPartOfAFunctionsName);

struct ListedCode {
  std::string_view listing;  // in Intel's syntax, with an instruction a line
  std::span<const uint8_t> bytes;
  std::span<const uint32_t> offsets;  // of each instruction
  NameTest isFunction;
};

/// Each line of the listing on which a match of the pattern starts.
std::vector<std::string_view> findPattern(const ListingPattern& pattern, const ListedCode& code);

}  // namespace spillway::decode
