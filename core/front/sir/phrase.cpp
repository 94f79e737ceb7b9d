#include "core/front/sir/phrase.h"

#include <array>
#include <utility>

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/ir/op.h"

namespace spillway::sir {
namespace {

constexpr size_t kMostWords = 64;

constexpr std::pair<std::string_view, std::string_view> kOperators[] = {
    {"+", "add"},  {"-", "sub"},  {"*", "mul"},  {"/", "div"},    {"%", "rem"}, {"&", "and"},  {"|", "or"},
    {"^", "xor"},  {"<<", "shl"}, {">>", "shr"}, {">>>", "ushr"}, {"==", "eq"}, {"===", "eq"}, {"!=", "ne"},
    {"!==", "ne"}, {"<>", "ne"},  {"<", "lt"},   {"<=", "le"},    {">", "gt"},  {">=", "ge"},  {"&&", "and"},
    {"||", "or"},  {"×", "mul"},  {"÷", "div"},  {"≤", "le"},     {"≥", "ge"},  {"≠", "ne"}};

bool isOneOperator(std::string_view symbols) {
  static constexpr std::array<std::string_view, 5> kOthers = {"++", "--", "**", ":=", "<-"};
  return !operationOfOperator(symbols).empty() || !operationOfCompound(symbols).empty() || findWord(symbols, kOthers);
}

/// Whether the sign that the lexer has taken into a number is a subtraction, as in `n-1` and `x = n -1`.
bool subtracts(const std::vector<Word>& words, const Word& number) {
  if (words.empty() || number.kind != TokenKind::Number || !number.text.starts_with('-')) return false;
  const Word& last = words.back();
  if (last.text == ")" || last.text == "]") return true;
  const bool isFirstOfValue = words.size() > 1 && words[words.size() - 2].text == "=" && !opNamed(last.text);
  return last.isValue() && (last.touches(number) || isFirstOfValue);
}

void addWord(std::vector<Word>& words, Word word, std::string_view text) {
  if (subtracts(words, word)) {
    words.push_back({word.text.substr(0, 1), {word.span.offset, 1}, TokenKind::Stray});
    word = {word.text.substr(1), {word.span.offset + 1, word.span.length - 1}, TokenKind::Number};
  } else if (!words.empty() && words.back().touches(word)) {
    const Span both = words.back().span.through(word.span);
    if (isOneOperator(both.of(text))) {
      words.pop_back();
      word = {both.of(text), both, TokenKind::Stray};
    }
  }
  words.push_back(word);
}

bool isListOfValues(Phrase list) {
  for (size_t i = 0; i < list.size(); ++i) {
    if (i % 2 == 0 ? !list[i].isValue() : list[i].text != ",") return false;
  }
  return list.size() % 2 == 1 || list.size() == 0;
}

std::optional<std::string> asCall(Phrase call) {
  const Phrase arguments = call.before(call.size() - 1).from(2);
  if (!call[0].isName() || call[1].text != "(" || call[call.size() - 1].text != ")" || !isListOfValues(arguments))
    return std::nullopt;
  if (!opNamed(call[0].text)) return fmt::format("call {}", call.text());
  return fmt::format("{}{}{}", call[0].text, arguments.size() == 0 ? "" : " ", arguments.text());
}

std::optional<std::string> asBinary(Phrase expression) {
  const auto isNumeric = [](const Word& word) { return word.isName() || word.kind == TokenKind::Number; };
  if (expression.size() != 3 || !isNumeric(expression[0]) || !isNumeric(expression[2])) return std::nullopt;
  std::string_view name = operationOfOperator(expression[1].text);
  const std::optional<Op> word = expression[1].text == "mod" ? Op::Rem : opNamed(expression[1].text);
  if (word && !opNamed(expression[0].text) && infoOf(*word).signature != Signature::Unary && isArithmetic(*word))
    name = nameOf(*word);
  if (name.empty()) return std::nullopt;
  return fmt::format("{} {}, {}", name, expression[0].text, expression[2].text);
}

}  // namespace

std::string_view Phrase::text() const {
  if (words_.empty()) return "";
  return {words_.front().text.data(), words_.back().span.end() - words_.front().span.offset};
}

bool Phrase::is(std::initializer_list<std::string_view> pattern) const {
  return std::equal(
      words_.begin(), words_.end(), pattern.begin(), pattern.end(),
      [](const Word& word, std::string_view wanted) { return wanted == "_" ? word.isValue() : word.text == wanted; });
}

std::vector<Word> wordsOfLine(std::string_view text, uint32_t offset) {
  std::vector<Word> words;
  Lexer lexer(text.substr(offset));
  while (words.size() <= kMostWords) {
    const Token token = lexer.next();
    const Span span = {offset + token.span.offset, token.span.length};
    const bool endsLine = token.kind == TokenKind::LineEnd || token.kind == TokenKind::End;
    if (endsLine || token.kind == TokenKind::Comment || span.of(text) == "}") return words;
    addWord(words, {span.of(text), span, token.kind}, text);
  }
  return {};
}

std::string_view operationOfOperator(std::string_view symbol) {
  for (const auto& [written, name] : kOperators) {
    if (symbol == written) return name;
  }
  return "";
}

std::string_view operationOfCompound(std::string_view symbol) {
  if (!symbol.ends_with('=') || !operationOfOperator(symbol).empty()) return "";
  return operationOfOperator(symbol.substr(0, symbol.size() - 1));
}

std::optional<std::string> asInstruction(Phrase expression) {
  const auto word = [&](size_t index) { return expression[index].text; };
  if (word(0) == "(" && word(expression.size() - 1) == ")")
    expression = expression.before(expression.size() - 1).from(1);
  if (expression.is({"_"}) || (opNamed(word(0)) && isListOfValues(expression.from(1))))
    return std::string(expression.text());
  if (word(0) == "call" && asCall(expression.from(1))) return std::string(expression.text());
  if (expression.is({"+", "_"})) return std::string(word(1));
  if (expression.is({"-", "_"})) return fmt::format("neg {}", word(1));
  if (expression.is({"~", "_"})) return fmt::format("not {}", word(1));
  if (expression.is({"!", "_"})) return fmt::format("eq {}, 0", word(1));
  if (expression.is({"_", "**", "2"})) return fmt::format("mul {0}, {0}", word(0));
  if (expression.is({"_", "[", "_", "]"})) return fmt::format("load {}, {}", word(0), word(2));
  if (expression.is({"_", "->", "_"})) return fmt::format("get {}, {}", word(0), word(2));
  if (expression.is({"_", "?", "_", ":", "_"})) return fmt::format("select {}, {}, {}", word(0), word(2), word(4));
  if (expression.is({"_", "if", "_", "else", "_"})) return fmt::format("select {}, {}, {}", word(2), word(0), word(4));
  if (expression.is({"new", "_", "(", ")"})) return fmt::format("new {}", word(1));
  const std::optional<std::string> binary = asBinary(expression);
  return binary ? binary : asCall(expression);
}

}  // namespace spillway::sir
