// Looks for a pattern's terms among the tokens of a listing.

#include <algorithm>

#include "core/base/bits.h"
#include "core/decode/att_names.h"
#include "core/decode/listing.h"
#include "core/decode/listing_pattern.h"
#include "core/decode/listing_tokens.h"
#include "core/decode/vocabulary.h"

namespace spillway::decode {
namespace {

/// A token of a listing, which knows its instruction.
class ListingCursor {
 public:
  /// It starts on the end of a line before the first.
  explicit ListingCursor(const ListedCode& code) : code_(&code), rest_(code.listing), token_{"\n"} {}

  void advance() {
    previous_ = token_.text;
    isMnemonic_ = previous_ == "\n" || (isMnemonic_ && isPrefixWord(previous_));
    if (previous_ == "\n") {
      line_ = rest_;
      ++linesBegun_;
    }
    token_ = takeToken(rest_);
  }

  const ListedCode& code() const { return *code_; }
  const ListingToken& token() const { return token_; }
  bool isAtEnd() const { return token_.text.empty(); }
  bool isMnemonic() const { return isMnemonic_; }
  bool follows(std::string_view text) const { return previous_ == text; }
  bool endsLine() const { return rest_.starts_with('\n'); }
  /// Or any other symbol.
  bool isCallee() const {
    if (!token_.isWord() || isMnemonic_) return false;
    const std::string_view before = line_.substr(0, static_cast<size_t>(token_.text.data() - line_.data()));
    return before.ends_with("[rip+") || before.ends_with(" offset ") ||
           ((before == "call " || before.starts_with('j')) && decoded().info.raw.imm[0].is_relative);
  }
  bool isSize() const { return (token_.text == "ptr" || rest_.starts_with(" ptr ")) && !isMnemonic_ && !isCallee(); }
  std::string_view line() const { return line_.substr(0, line_.find('\n')); }

  std::span<const uint8_t> bytes() const { return code_->bytes.subspan(code_->offsets[linesBegun_ - 1]); }
  Decoded decoded() const { return *decodeFirst(bytes()); }

 private:
  const ListedCode* code_;
  std::string_view rest_;
  std::string_view line_;  // and all after it
  std::string_view previous_;
  ListingToken token_;
  size_t linesBegun_ = 0;
  bool isMnemonic_ = false;
};

using SoughtTerm = ListingPattern::Term;

// -1 and 0xffffffff are one immediate of 32 bits.
bool hasSameBits(const SoughtTerm& term, const ListingCursor& at) {
  if (!at.endsLine()) return false;
  const ZydisDecodedInstruction info = at.decoded().info;
  if (info.raw.imm[0].size == 0 || info.raw.imm[0].is_relative) return false;
  const unsigned width = info.raw.imm[0].is_signed ? info.operand_width : info.raw.imm[0].size;
  const uint64_t negative = term.isNegative ? term.number : *at.token().number;
  const uint64_t positive = term.isNegative ? *at.token().number : term.number;
  return negative <= signBit(width) && zeroExtend(-negative, width) == positive;
}

bool matchesNumber(const SoughtTerm& term, const ListingCursor& at) {
  const ListingToken& token = at.token();
  if (!token.number) return false;
  // A scale is a factor, and not one of the constants that hexadecimal is written for.
  if (at.follows("*") && term.mayStartEarlier && term.text.starts_with("0x")) return false;
  const bool isSameSign = term.isNegative == token.isNegative;
  if (term.is == SoughtTerm::Is::AnyNumber || term.number == *token.number) {
    if (isSameSign || (term.mayStartEarlier && !term.isNegative)) return true;
  }
  return !isSameSign && term.is == SoughtTerm::Is::Number && hasSameBits(term, at);
}

bool matchesAttName(const SoughtTerm& term, const ListingCursor& at) {
  if (term.attName.empty()) return false;
  const Decoded decoded = at.decoded();
  const std::string name = attMnemonic(decoded, at.bytes(), false);
  return term.attName == name || term.attName == std::string(name).append(attSuffix(decoded.info.operand_width));
}

// r15 is found in r15d, which is a part of it, but xmm1 is not in xmm10.
bool matchesRegister(const SoughtTerm& term, std::string_view word) {
  if (!term.fits(word, term.text) || !isRegisterName(word)) return false;
  const auto digitsOf = [](std::string_view name) {
    return std::count_if(name.begin(), name.end(), [](char c) { return c <= '9'; });
  };
  return digitsOf(term.text) == 0 || digitsOf(term.text) == digitsOf(word);
}

bool matchesWord(const SoughtTerm& term, const ListingCursor& at) {
  using Is = SoughtTerm::Is;
  const std::string_view word = at.token().text;
  if (term.is == Is::Conditional) return at.isMnemonic() && word == term.text;
  if (term.is == Is::Mnemonic) return at.isMnemonic() && (term.fits(word, term.text) || matchesAttName(term, at));
  if (term.is == Is::Register) return matchesRegister(term, word) && !at.isCallee();
  if (!at.isCallee()) return term.fits(word, term.text);
  // If there is a function f, then `call f` is not found in `call fib`.
  return word == term.written || (term.fits(word, term.written) && !at.code().isFunction(term.written));
}

bool matchesMark(const SoughtTerm& term, const ListingCursor& at) {
  if (at.token().text != term.text) return term.text == "-" && at.token().isNegative;
  return term.memoryBits == 0 || at.decoded().operandOfType(ZYDIS_OPERAND_TYPE_MEMORY)->size == term.memoryBits;
}

bool matches(const SoughtTerm& term, const ListingCursor& at) {
  if (term.is == SoughtTerm::Is::Mark) return matchesMark(term, at);
  if (term.is == SoughtTerm::Is::Number || term.is == SoughtTerm::Is::AnyNumber) return matchesNumber(term, at);
  return at.token().isWord() && matchesWord(term, at);
}

bool matchesFrom(const ListingPattern& pattern, ListingCursor at) {
  // Padding touches no memory, so a search for sizes of memory does not find its size.
  if (at.isSize() && at.line().starts_with("nop ")) return false;
  for (const SoughtTerm& term : pattern.terms) {
    while (term.text == "[" && at.isSize()) at.advance();
    if (!matches(term, at)) return false;
    at.advance();
  }
  return true;
}

}  // namespace

bool ListingPattern::Term::fits(std::string_view word, std::string_view part) const {
  if (mayStartEarlier) return mayGoOn ? word.find(part) != word.npos : word.ends_with(part);
  return mayGoOn ? word.starts_with(part) : word == part;
}

std::vector<std::string_view> findPattern(const ListingPattern& pattern, const ListedCode& code) {
  std::vector<std::string_view> lines;
  for (ListingCursor at(code); !at.isAtEnd(); at.advance()) {
    if (!matchesFrom(pattern, at)) continue;
    ListingCursor start = at;
    if (start.token().text == "\n") start.advance();
    if (lines.empty() || lines.back().data() != start.line().data()) lines.push_back(start.line());
  }
  return lines;
}

}  // namespace spillway::decode
