// From the text of a `contains` or a `lacks` to its terms.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/decode/listing.h"
#include "core/decode/listing_pattern.h"
#include "core/decode/listing_tokens.h"
#include "core/decode/plain_text.h"
#include "core/decode/vocabulary.h"

namespace spillway::decode {
namespace {

using Term = ListingPattern::Term;

bool fitsAny(const Term& term, std::span<const std::string_view> words) {
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) { return term.fits(word, term.text); });
}

// Our code names no segment, so `ss` can only mean the end of a mnemonic such as addss.
bool namesRegisters(std::string_view word) {
  return (isRegisterName(word) && word != "ss") || word == "xmm" || word == "ymm" || word == "zmm";
}

Failure noListingHas(std::string_view what, std::string_view hint) {
  return {fmt::format("no listing can contain {}{}{}", what, hint.empty() ? "" : "; ", hint)};
}

class PatternReader {
 public:
  PatternReader(std::string text, const NameTest& isInAName) : text_(std::move(text)), isInAName_(isInAName) {}

  Result<ListingPattern> read() {
    for (std::string_view rest = text_;;) {
      const ListingToken token = takeToken(rest);
      if (token.text.empty()) break;
      if (std::optional<Failure> failure = add(token)) return std::move(*failure);
    }
    if (terms_.empty()) return Failure{"there is nothing to look for in that text"};
    return ListingPattern{std::move(terms_)};
  }

 private:
  std::optional<Failure> add(const ListingToken& token) {
    // Claims that were written for release 0.1 may give a long nop a second operand.
    isInSecondOfNop_ = token.text != "\n" && (isInSecondOfNop_ || (token.text == "," && mnemonic_ == "nop"));
    if (isInSecondOfNop_) return std::nullopt;
    Term term{.written = std::string(token.text), .number = token.number.value_or(0), .isNegative = token.isNegative};
    for (const char letter : token.text) term.text += asciiLower(letter);
    term.mayStartEarlier = token.text.data() == text_.data() || (terms_.empty() && token.number);
    term.mayGoOn = token.text.data() + token.text.size() == text_.data() + text_.size();
    if (token.isNegative) dropLast("*", 1);
    std::optional<Failure> failure;
    if (token.number || (term.text == "0x" && term.mayGoOn)) {
      readNumber(term, token);
    } else {
      failure = token.isWord() ? readWord(term) : readMark(term);
    }
    if (!failure && lacksComma(term))
      failure = noListingHas(inQuotes(terms_.back().written + " " + term.written), "a comma parts two operands");
    terms_.push_back(std::move(term));
    return failure;
  }

  void readNumber(Term& term, const ListingToken& token) {
    term.is = token.number ? Term::Is::Number : Term::Is::AnyNumber;
    if (term.is == Term::Is::AnyNumber && endsWith("-")) {
      terms_.pop_back();
      term.isNegative = true;
    }
  }

  std::optional<Failure> readMark(Term& term) {
    if (term.text.find_first_of("%$()") == 0)
      return noListingHas(inQuotes(term.text), "its operands are in Intel's syntax");
    if (term.text.find_first_of(",[]+-*{}:\n") != 0) return noListingHas(inQuotes(term.text), "");
    if (term.text == "\n") mnemonic_.clear();
    if (term.text == "[") term.memoryBits = takeSize();
    if (term.text.find_first_of("]+") == 0 || term.text == "-") dropLast("*", 1);
    if (term.text == "]") dropLast("+", 0);
    return std::nullopt;
  }

  // Other disassemblers write out a scale of 1 and a displacement of 0.
  void dropLast(std::string_view mark, uint64_t number) {
    const size_t count = terms_.size();
    if (count > 2 && terms_[count - 2].text == mark && terms_.back().is == Term::Is::Number &&
        terms_.back().number == number)
      terms_.resize(count - 2);
  }

  /// The listing states a size only where it must, so one before a bracket is held to the bytes instead.
  unsigned takeSize() {
    const size_t count = endsWith("ptr") ? 2 : 1;
    if (terms_.size() < count) return 0;
    const Term& word = terms_[terms_.size() - count];
    const std::optional<unsigned> bits = bitsOfSizeWord(word.text);
    if (bits) terms_.resize(terms_.size() - count);
    return bits.value_or(0);
  }

  std::optional<Failure> readWord(Term& term) {
    const bool startsLine = endsWith("\n") || (!terms_.empty() && isPrefixWord(terms_.back().text));
    const bool mayBeMnemonic = terms_.empty() || startsLine;
    const bool followsRip = endsWith("+") && terms_.size() > 1 && terms_.end()[-2].text == "rip";
    const bool isJumpedTo = endsWith("jmp") && !namesRegisters(term.text) && isInAName_(term.written);
    const bool isCalled =
        (endsWith("call") || endsWith("callq")) && (!namesRegisters(term.text) || isInAName_(term.written));
    // Only assembly has labels in its listing, and those are asked for with their colon.
    const bool isLabel = !startsLine && mnemonic_.starts_with('j') && !namesRegisters(term.text) &&
                         endsWith(mnemonic_) && isInAName_(std::string(term.written) + ':');
    if (isCalled || followsRip || isJumpedTo || isLabel || (endsWith("offset") && isInAName_(term.written))) {
      term.is = Term::Is::Callee;
    } else if (mayBeMnemonic && readMnemonic(term)) {
      mnemonic_ = term.text;
    } else if (!startsLine && namesRegisters(term.text)) {
      term.is = Term::Is::Register;
    } else {
      term.is = Term::Is::Fragment;
      if (!isPartOfAWord(term, mayBeMnemonic, !startsLine))
        return noListingHas(inQuotes(term.written), hintOn(term, mayBeMnemonic));
    }
    return std::nullopt;
  }

  static bool readMnemonic(Term& term) {
    if (std::optional<std::string> name = conditionalNamed(term.text)) {
      term.is = Term::Is::Conditional;
      term.text = std::move(*name);
      return true;
    }
    term.is = Term::Is::Mnemonic;
    term.attName = attNamed(term.text).value_or("");
    const bool isStem = term.text == "j" || term.text == "set" || term.text == "cmov";
    const bool isPrefix = isPrefixWord(term.text) && !isRegisterName(term.text);
    return isStem || isPrefix || !term.attName.empty() || isMnemonicName(term.text);
  }

  bool isPartOfAWord(const Term& term, bool mayBeMnemonic, bool mayBeOperand) const {
    if (mayBeOperand && (fitsAny(term, allOperandKeywords()) || fitsAny(term, allRegisters()))) return true;
    if (mayBeMnemonic && fitsAny(term, allMnemonics())) return true;
    return terms_.empty() && isInAName_(term.written);
  }

  std::string hintOn(const Term& term, bool mayBeMnemonic) const {
    if (mnemonic_.starts_with('j')) return "a jump shows its target's offset, not its label";
    if (!mayBeMnemonic && isMnemonicName(term.text)) return "write \\n between two instructions";
    Suggestion suggestion(term.text);
    for (const std::string_view word : mayBeMnemonic ? allMnemonics() : allOperandKeywords()) suggestion.consider(word);
    for (const std::string_view word : allRegisters()) suggestion.consider(word);
    return suggestion.hint().empty() ? "it is no mnemonic, register, number or function" : suggestion.hint();
  }

  bool lacksComma(const Term& term) const {
    if (terms_.empty()) return false;
    const auto isValue = [](const Term& each) { return each.is == Term::Is::Register || each.is == Term::Is::Number; };
    return (isValue(terms_.back()) || endsWith("]")) && ((isValue(term) && !term.isNegative) || term.text == "[");
  }

  bool endsWith(std::string_view text) const { return !terms_.empty() && terms_.back().text == text; }

  std::string text_;
  const NameTest& isInAName_;
  std::vector<Term> terms_;
  std::string mnemonic_;  // of the line being read
  bool isInSecondOfNop_ = false;
};

}  // namespace

Result<ListingPattern> readPattern(std::string_view text, const NameTest& isPartOfAFunctionsName) {
  return PatternReader(plainTextOf(text), isPartOfAFunctionsName).read();
}

}  // namespace spillway::decode
