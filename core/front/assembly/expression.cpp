#include "core/front/assembly/expression.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/front/assembly/literals.h"
#include "core/front/assembly/operators.h"
#include "core/front/assembly/registers.h"

namespace spillway::assembly {
namespace {

bool isPlainNumber(const Term& term) { return term.registerCount == 0 && term.value.isNumber(); }

Term numberTerm(int64_t number) { return {.value = {.number = number}}; }

/// Works an expression out as it reads it.
class ExpressionReader {
 public:
  /// Registers may stand in it only if there are trappings to fill in.
  ExpressionReader(Statement& statement, Draft& draft, Trappings* trappings)
      : statement_(statement), draft_(draft), trappings_(trappings) {}

  Term whole() {
    Term term = binary(1);
    if (draft_.isNasm() && statement_.takeWord("wrt")) readWrt(term.value);
    return term;
  }

 private:
  bool isIntelOperand() const { return trappings_ != nullptr && draft_.syntax == Syntax::Intel; }

  Term binary(unsigned leastRank) {
    const Span start = statement_.peek().span;
    Term left = unary();
    while (true) {
      // `table[rax]` is a sum.
      if (isIntelOperand() && leastRank == 1 && statement_.peek().isSign("[")) {
        const Term index = unary();
        left = sum(left, index, statement_.since(start));
        continue;
      }
      const std::optional<Operator> next = operatorFor(statement_.peek(), draft_.syntax);
      if (!next || next->rank < leastRank) return left;
      statement_.take();
      const Term right = binary(next->rank + 1);
      left = combined(next->operation, left, right, statement_.since(start));
    }
  }

  Term unary() {
    if (depth_ == limits::kNesting)
      return refuse(statement_.peek().span, fmt::format("this is nested more than {} deep", limits::kNesting));
    ++depth_;
    if (trappings_ != nullptr) readTrappings();
    const Token first = statement_.peek();
    const bool isNot =
        first.isSign("~") || (isIntelOperand() && first.isWord("not") && statement_.peek(1).is == Token::Is::Number);
    const bool hasSign = isNot || first.isSign("-") || first.isSign("+") || first.isSign("!");
    if (hasSign) statement_.take();
    Term term = hasSign ? unary() : primary();
    const Span span = statement_.since(first.span);
    if (first.isSign("-")) term = combined(Operation::Subtract, {}, term, span);
    if (isNot) term = combined(Operation::Xor, term, numberTerm(-1), span);
    if (first.isSign("!")) term = numberTerm(combined(Operation::Equal, term, {}, span).value.number & 1);
    --depth_;
    return term;
  }

  void readTrappings() {
    while (statement_.peek().is == Token::Is::Name || statement_.peek().is == Token::Is::Marked) {
      if (!takeSegment() && !(draft_.isNasm() ? takeNasmWord() : takeIntelWords())) return;
    }
  }

  bool takeSegment() {
    if (!statement_.peek(1).isSign(":")) return false;
    const ZydisRegister reg = registerIn(statement_.peek());
    if (classOf(reg) == ZYDIS_REGCLASS_SEGMENT) {
      trappings_->segment = reg;
    } else if (!statement_.peek().isWord("flat")) {
      return false;
    }
    statement_.take();
    statement_.take();
    return true;
  }

  bool takeIntelWords() {
    const Token word = statement_.peek();
    const Token after = statement_.peek(1);
    if (word.isWord("offset") && (after.is == Token::Is::Name || after.is == Token::Is::String ||
                                  after.is == Token::Is::Number || after.isSign("("))) {
      trappings_->hasOffset = true;
      return statement_.takeWord("offset");
    }
    const unsigned size = bytesOfSizeWord(word.text);
    if (size == 0) return false;
    if (after.isSign("[")) {
      refuse(word.span, fmt::format("'ptr' is missing: write {} ptr [...]", word.text));
      return false;
    }
    if (!after.isWord("ptr") && !after.isWord("bcst")) return false;
    if (trappings_->size == 0) trappings_->size = size;
    trappings_->isBroadcast = after.isWord("bcst");
    statement_.take();
    statement_.take();
    return true;
  }

  bool takeNasmWord() {
    const Token word = statement_.peek();
    if (!trappings_->hasBrackets) return false;
    if (word.isWord("rel")) trappings_->addressing = Trappings::Addressing::Relative;
    if (word.isWord("abs")) trappings_->addressing = Trappings::Addressing::Absolute;
    if (word.isWord("nosplit")) trappings_->isUnsplit = true;
    if (isOneOf(word.text, "byte dword qword")) trappings_->displacementSize = bytesOfSizeWord(word.text);
    return isOneOf(word.text, "rel abs nosplit byte dword qword") && statement_.takeWord(word.text);
  }

  Term primary() {
    const Token token = statement_.peek();
    if (statement_.takeSign("(")) return enclosed(")");
    if (trappings_ != nullptr && statement_.takeSign("[")) {
      trappings_->hasBrackets = true;
      return enclosed("]");
    }
    if (draft_.syntax == Syntax::Intel && statement_.takeSign("$")) return here(token.span);
    const bool isAtom = token.is == Token::Is::Number || token.is == Token::Is::Name || token.is == Token::Is::Marked ||
                        token.is == Token::Is::String || token.is == Token::Is::Character;
    if (!isAtom) {
      statement_.failExpecting("a number or a name",
                               token.isSign("$") ? "only an instruction's operand has a '$'" : "");
      return {};
    }
    statement_.take();
    if (token.is == Token::Is::Number) return number(token);
    if (token.is == Token::Is::Character || (token.is == Token::Is::String && draft_.isNasm()))
      return characters(token);
    return named(token);
  }

  Term enclosed(std::string_view close) {
    const Term term = whole();
    statement_.expectSign(close);
    return term;
  }

  Term number(const Token& token) {
    const std::string_view digits = token.text.substr(0, token.text.size() - 1);
    const char last = token.text.back();
    if (!draft_.isNasm() && (last == 'b' || last == 'f') && std::all_of(digits.begin(), digits.end(), isDigit))
      return mentioned(draft_.numberedLabel(digits, last == 'f', token.span), token.span);
    const Result<int64_t> value = integerIn(token.text, draft_.syntax);
    return value ? numberTerm(*value) : refuse(token.span, value.error());
  }

  Term characters(const Token& token) {
    std::string bytes = bytesIn(token.text, draft_.syntax);
    if (!draft_.isNasm() && (token.text == R"('\0')" || token.text == R"('\0)")) {
      draft_.warn({token.span, "to GNU's assembler this is the digit 0, which is 48", "for a zero byte, write 0"});
      bytes = "0";
    }
    if (!draft_.isNasm() && bytes.size() != 1)
      return refuse(token.span, "single quotes hold one character of one byte", "a string has double quotes");
    if (bytes.size() > 8) return refuse(token.span, "no more than 8 characters make a number", "put the text in a db");
    return numberTerm(littleEndian({reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()}));
  }

  static int64_t littleEndian(std::span<const uint8_t> bytes) {
    uint64_t bits = 0;
    for (size_t index = 0; index < bytes.size(); ++index) bits |= uint64_t{bytes[index]} << (8 * index);
    return static_cast<int64_t>(bits);
  }

  ZydisRegister registerIn(const Token& token) const {
    if (token.is == Token::Is::Marked && !draft_.isNasm()) return registerNamed(token.text.substr(1));
    const ZydisRegister reg = token.is == Token::Is::Name ? registerNamed(token.text) : ZYDIS_REGISTER_NONE;
    return draft_.isNasm() && token.isWord("st") ? ZYDIS_REGISTER_NONE : reg;
  }

  Term named(const Token& token) {
    const ZydisRegister reg = trappings_ != nullptr ? registerIn(token) : ZYDIS_REGISTER_NONE;
    if (reg != ZYDIS_REGISTER_NONE) return {.registers = {{{readStackIndex(statement_, reg)}}}, .registerCount = 1};
    if (token.is == Token::Is::Marked) return refuseMarked(token);
    if (token.text == (draft_.isNasm() ? "$" : ".")) return here(token.span);
    if (draft_.isNasm()) {
      if (token.text == "$$") return {.value = draft_.valueAt({.section = draft_.sections.currentId()}, token.span)};
      if (isOneOf(token.text, "__float32__ __?float32?__")) return bitsOfFloat(4);
      if (isOneOf(token.text, "__float64__ __?float64?__")) return bitsOfFloat(8);
    }
    Term term = mentioned(draft_.symbolFor(token), token.span);
    if (statement_.takeSign("@")) readModifier(term.value);
    return term;
  }

  Term refuseMarked(const Token& token) {
    const std::string_view name = token.text.substr(1);
    if (registerNamed(name) == ZYDIS_REGISTER_NONE)
      return refuse(token.span, "no register is called " + inQuotes(token.text), similarRegister(name, draft_.syntax));
    if (draft_.isNasm()) return refuse(token.span, "NASM's registers have no '%'", "write " + std::string(name));
    return refuse(token.span, "a register cannot be part of this expression",
                  draft_.syntax == Syntax::Att ? "an address is written as 8(%rbp) or (%rdi,%rcx,4)" : "");
  }

  Term mentioned(SymbolId id, Span span) {
    const Value value = draft_.symbols.valueOf(id, span);
    const Definition& definition = draft_.symbols[id];
    const bool isDistance = definition.is == Definition::Is::Equated && value.minus != kNo<SymbolId>;
    return {.value = value,
            .namesAddress = definition.is == Definition::Is::Undefined || (!value.isNumber() && !isDistance)};
  }

  Term here(Span span) {
    return {.value = draft_.valueAt(draft_.startOfLine.value_or(draft_.sections.here()), span), .namesAddress = true};
  }

  Term bitsOfFloat(unsigned bytes) {
    statement_.expectSign("(");
    std::string text = statement_.takeSign("-") ? "-" : "";
    const Token token = statement_.expect(Token::Is::Number, "a float");
    statement_.expectSign(")");
    const Result<WideNumber> bits = floatIn(text.append(token.text), bytes);
    return bits ? numberTerm(littleEndian({bits->data(), bytes})) : refuse(token.span, bits.error());
  }

  void readModifier(Value& value) {
    const Token word = statement_.expect(Token::Is::Name, "PLT or GOTPCREL");
    if (word.isWord("plt")) {
      value.via = Value::Via::Plt;
    } else if (isOneOf(word.text, "gotpcrel gotpcrel_norelax")) {
      value.via = Value::Via::Got;
    } else if (isOneOf(word.text, "tpoff gottpoff tlsgd tlsld dtpoff tlsdesc")) {
      refuse(word.span, "thread-local variables are not supported", "there is one thread, so use a plain one");
    } else {
      refuse(word.span, inQuotes("@" + std::string(word.text)) + " is not supported", "only @PLT and @GOTPCREL are");
    }
  }

  void readWrt(Value& value) {
    const Token word = statement_.expect(Token::Is::Name, "..plt or ..got");
    if (word.isWord("..plt")) {
      value.via = Value::Via::Plt;
    } else if (isOneOf(word.text, "..got ..gotpcrel ..gotpc")) {
      value.via = Value::Via::Got;
    } else if (!word.isWord("..sym")) {
      refuse(word.span, inQuotes("wrt " + std::string(word.text)) + " is not supported", "only ..plt and ..got are");
    }
  }

  Term combined(Operation operation, const Term& left, const Term& right, Span span) {
    if (operation == Operation::Add) return sum(left, right, span);
    if (operation == Operation::Subtract) return difference(left, right, span);
    if (operation == Operation::Multiply && left.registerCount > 0 && isPlainNumber(right))
      return scaled(left, right.value.number, span);
    if (operation == Operation::Multiply && right.registerCount > 0 && isPlainNumber(left))
      return scaled(right, left.value.number, span);
    if (!isPlainNumber(left) || !isPlainNumber(right)) return refuseArithmetic(left, right, span);
    const std::optional<int64_t> result = calculate(operation, left.value.number, right.value.number, draft_.syntax);
    return result ? numberTerm(*result) : refuse(span, "this divides by zero");
  }

  Term refuseArithmetic(const Term& left, const Term& right, Span span) {
    for (const Value& value : {left.value, right.value}) {
      if (!value.isNumber()) return refuseAddress(value, span, "an address can only have a number added to it");
    }
    return refuse(span, "a register in an address can only be added, or scaled by 2, 4 or 8");
  }

  Term scaled(Term term, int64_t factor, Span span) {
    if (!term.value.isNumber()) return refuseArithmetic(term, {}, span);
    term.value.number = wrappingProduct(term.value.number, factor);
    for (ScaledRegister& part : term.registers) part = {part.reg, wrappingProduct(part.scale, factor), true};
    return term;
  }

  Term difference(const Term& left, Term right, Span span) {
    if (right.registerCount > 0)
      return refuse(span, "an address cannot subtract a register", "negate the register first, and add it");
    right.value.number = wrappingProduct(right.value.number, -1);
    std::swap(right.value.plus, right.value.minus);
    Term result = sum(left, right, span);
    result.namesAddress = left.namesAddress && !right.namesAddress;
    return result;
  }

  Term sum(Term left, const Term& right, Span span) {
    for (size_t index = 0; index < right.registerCount; ++index) addRegister(left, right.registers[index], span);
    Value& value = left.value;
    const Value& more = right.value;
    const auto isSymbol = [](SymbolId id) { return id != kNo<SymbolId>; };
    if ((isSymbol(value.plus) && isSymbol(more.plus)) || (isSymbol(value.minus) && isSymbol(more.minus)))
      return refuseAddress(more, span, "two addresses cannot be added");
    if (isSymbol(more.plus) || value.isNumber()) value.span = more.span;
    if (isSymbol(more.plus)) value.plus = more.plus;
    if (isSymbol(more.minus)) value.minus = more.minus;
    if (more.via != Value::Via::Nothing) value.via = more.via;
    value.number = wrappingSum(value.number, more.number);
    if (!more.isNumber()) value = draft_.symbols.folded(value);
    left.namesAddress |= right.namesAddress;
    return left;
  }

  void addRegister(Term& term, const ScaledRegister& part, Span span) {
    // NASM does algebra: `[rax + rax*2]` and `[rax*3]` are the same to it.
    for (size_t index = 0; draft_.isNasm() && index < term.registerCount; ++index) {
      ScaledRegister& same = term.registers[index];
      if (same.reg != part.reg) continue;
      same = {part.reg, wrappingSum(same.scale, part.scale), true};
      return;
    }
    if (term.registerCount < term.registers.size()) {
      term.registers[term.registerCount++] = part;
    } else {
      refuse(span, "an address has at most two registers, a base and an index");
    }
  }

  Term refuseAddress(const Value& value, Span span, std::string message) {
    failForAddress(statement_, draft_, value, {span, std::move(message)});
    return {};
  }

  Term refuse(Span span, std::string message, std::string hint = {}) {
    statement_.fail({span, std::move(message), std::move(hint)});
    return {};
  }

  Statement& statement_;
  Draft& draft_;
  Trappings* trappings_;
  uint32_t depth_ = 0;
};

}  // namespace

Value readValue(Statement& statement, Draft& draft) {
  return ExpressionReader(statement, draft, nullptr).whole().value;
}

Term readTerm(Statement& statement, Draft& draft, Trappings& trappings) {
  return ExpressionReader(statement, draft, &trappings).whole();
}

int64_t readNumber(Statement& statement, Draft& draft, std::string_view what) {
  const Span start = statement.peek().span;
  const Value value = readValue(statement, draft);
  if (!value.isNumber())
    failForAddress(statement, draft, value,
                   {statement.since(start), fmt::format("{} must be a number, not an address", what)});
  return statement.failed() ? 0 : value.number;
}

uint64_t readCount(Statement& statement, Draft& draft, std::string_view what) {
  const Span start = statement.peek().span;
  const int64_t count = readNumber(statement, draft, what);
  if (count < 0)
    statement.fail({statement.since(start), fmt::format("{} cannot be negative, but this is {}", what, count)});
  return std::max<int64_t>(count, 0);
}

void failForAddress(Statement& statement, Draft& draft, const Value& value, Mistake mistake) {
  if (statement.failed()) return;
  for (const SymbolId id : {value.plus, value.minus}) {
    if (id == kNo<SymbolId> || draft.symbols[id].is != Definition::Is::Undefined) continue;
    const std::string_view name = draft.symbols.nameOf(id);
    draft.doubt({id,
                 {value.span, "no constant or label is called " + inQuotes(name), similarRegister(name, draft.syntax)},
                 std::move(mistake)});
    return statement.failQuietly();
  }
  statement.fail(std::move(mistake));
}

ZydisRegister readStackIndex(Statement& statement, ZydisRegister reg) {
  if (reg != ZYDIS_REGISTER_ST0 || !statement.takeSign("(")) return reg;
  const Token digit = statement.peek();
  const bool isValid = digit.text.size() == 1 && digit.text >= "0" && digit.text <= "7";
  if (!isValid) statement.failExpecting("a number from 0 to 7");
  statement.take();
  statement.expectSign(")");
  return isValid ? static_cast<ZydisRegister>(reg + (digit.text.front() - '0')) : reg;
}

}  // namespace spillway::assembly
