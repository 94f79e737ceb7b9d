#include "core/front/sir/habits.h"

#include <array>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/front/sir/characters.h"
#include "core/front/sir/phrase.h"
#include "core/front/sir/synonyms.h"
#include "core/ir/op.h"

namespace spillway::sir {
namespace {

using Explanation = std::optional<Mistake>;

std::string adviseToWrite(std::string_view instruction) { return "write " + inQuotes(instruction); }

Mistake unexpectedWord(const Word& word, std::string hint) {
  return {word.span, "unexpected " + inQuotes(word.text), std::move(hint)};
}

bool assigns(const Word& word) {
  const bool isArrow = word.text == "<-" || word.text == "←";
  return word.text == "=" || word.text == ":=" || isArrow || !operationOfCompound(word.text).empty();
}

bool isOperator(const Word& word) {
  static constexpr std::array<std::string_view, 7> kOthers = {"!", "~", "?", "**", "++", "--", "->"};
  return !operationOfOperator(word.text).empty() || findWord(word.text, kOthers);
}

/// The words from the operation on.
Phrase valueOf(Phrase line) {
  const size_t sign = line.find(assigns);
  return sign == line.size() ? line : line.from(sign + 1);
}

// `if (a > b) {`, `return x + 1`
Explanation explainKeyword(Phrase line) {
  static constexpr std::array<std::string_view, 11> kBeforeParentheses = {
      "if", "elif", "while", "for", "return", "assert", "free", "printf", "puts", "console.log", "system.out.println"};
  const Word first = line[0];
  const bool isVariable = assigns(line[1]) || (line[1].text == ":" && line[2].text != ":") || line[1].text == "@" ||
                          line[1].text == "[" || line.is({"_", "++"}) || line.is({"_", "--"}) || line[1].text == "->";
  const bool declares = first.text == "const" && line[1].isName();
  const bool mayBeOwnName = line.size() == 1 || (line[1].text == "(" && !findWord(first.text, kBeforeParentheses));
  if (!first.isName() || opNamed(first.text) || isVariable || declares || mayBeOwnName) return std::nullopt;
  std::string hint = hintForForeignOperation(first.text);
  if (hint.empty()) return std::nullopt;
  return Mistake{first.span, "no operation is called " + inQuotes(first.text), std::move(hint)};
}

// `%sum = add i32 %a, %b`
Explanation explainSigil(Phrase line) {
  for (size_t i = 0; i < line.size(); ++i) {
    const bool isSigil = line[i].text == "%" || line[i].text == "$" || (line[i].text == "@" && line[i + 2].text == "(");
    const bool followsValue = i > 0 && line[i - 1].touches(line[i]) && line[i - 1].isValue();
    if (!isSigil || !line[i + 1].isValue() || !line[i].touches(line[i + 1]) || followsValue) continue;
    return unexpectedWord(line[i], "names and operands stand bare, without a sign or a type, as in 'x = add a, b'");
  }
  return std::nullopt;
}

/// The type that the words before a name, or after its colon, stand for: `unsigned long`.
std::optional<Type> typeAmongWords(Phrase words) {
  std::optional<Type> type;
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i].text == "[" || words[i].text == "*") return std::nullopt;
    if (typeMeantBy(words[i].text) && (!type || words[i].text != "int")) type = typeMeantBy(words[i].text);
  }
  return type;
}

// `let mut s = 0`, `long s = a * b`, `int a[8]`
Explanation explainDeclaration(Phrase line) {
  static constexpr std::array<std::string_view, 6> kKeywords = {"let", "var", "val", "const", "auto", "local"};
  const size_t sign = line.find(assigns);
  Phrase names = line.before(std::min(sign, line.find([](const Word& word) { return word.text == ":"; })));
  const bool isArray = names.size() > 4 && names.from(names.size() - 3).is({"[", "_", "]"});
  const Word length = names[names.size() - 2];
  if (isArray) names = names.before(names.size() - 3);
  const Word name = names[names.size() - 1];
  const bool hasKeyword = findWord(line[0].text, kKeywords).has_value();
  const bool hasType = typeMeantBy(line[0].text) || (line[0].isName() && names.size() == 2 && line[sign].text == "=");
  if (names.size() < 2 || !name.isName() || opNamed(line[0].text) || !(hasKeyword || hasType)) return std::nullopt;

  const bool statesType = line[names.size()].text == ":";
  const std::optional<Type> type =
      typeAmongWords(statesType ? line.before(sign).from(names.size()) : names.before(names.size() - 1));
  const std::string value = sign == line.size() ? "0" : asInstruction(line.from(sign + 1)).value_or("...");
  std::string rewritten = fmt::format("{}{}{} = {}", name.text, type ? ": " : "", type ? nameOf(*type) : "", value);
  if (isArray) rewritten = fmt::format("{} = new {}[{}]", name.text, nameOf(type.value_or(Type::I32)), length.text);
  return Mistake{line[0].span,
                 fmt::format("a variable is declared by assigning it, without {}", inQuotes(line[0].text)),
                 adviseToWrite(rewritten)};
}

// `i++`, `--i`
Explanation explainIncrement(Phrase line) {
  const size_t place = line.find([](const Word& word) { return word.text == "++" || word.text == "--"; });
  if (place == line.size()) return std::nullopt;
  const Word name = place > 0 && line[place - 1].isName() ? line[place - 1] : line[place + 1];
  const std::string rewritten =
      fmt::format("{0} = {1} {0}, 1", name.isName() ? name.text : "x", line[place].text == "++" ? "add" : "sub");
  return unexpectedWord(line[place], adviseToWrite(rewritten) + (line.size() > 2 ? " on a line of its own" : ""));
}

// `a[i] = x`, `p->next = q`, `*p = 1`, `a, b = b, a`
Explanation explainTarget(Phrase line) {
  const size_t sign = line.find(assigns);
  if (sign == line.size() || opNamed(line[0].text)) return std::nullopt;
  const Phrase target = line.before(sign);
  const std::string_view value = line[sign].text == "=" && line.from(sign + 1).is({"_"}) ? line[sign + 1].text : "x";
  if (target[1].text == "[") {
    const std::string_view index = target.is({"_", "[", "_", "]"}) ? target[2].text : "i";
    return unexpectedWord(target[1],
                          fmt::format("an element is written by {}, and read by 'load'",
                                      inQuotes(fmt::format("store {}, {}, {}", target[0].text, index, value))));
  }
  if (target.is({"_", "->", "_"})) {
    return unexpectedWord(target[1],
                          fmt::format("a field is written by {}, and read by 'get'",
                                      inQuotes(fmt::format("set {}, {}, {}", target[0].text, target[2].text, value))));
  }
  const Word second = target[1].text == "," ? target[1] : line[sign + 2];
  if (target[1].text == "," || second.text == "=") return unexpectedWord(second, "an instruction assigns one variable");
  return std::nullopt;
}

// `x = *p`, `p = &x`, `*p = 1`
Explanation explainPointer(Phrase line) {
  for (const Word& word : {line[0], valueOf(line)[0]}) {
    if (word.text == "*" || word.text == "&")
      return unexpectedWord(word, word.text == "&"
                                      ? "a slot's or data's address is written 'p = addr x'"
                                      : "memory is read by 'x: i32 = read p', and written by 'write p, x'");
  }
  return std::nullopt;
}

// `x += 1`, `x := 1`, `x == 1`
Explanation explainAssignmentSign(Phrase line) {
  const Word sign = line[1];
  if (!line[0].isName() || sign.text == "=" || !(assigns(sign) || sign.text == "==")) return std::nullopt;
  const Phrase value = line.from(2);
  const std::string_view operation = operationOfCompound(sign.text);
  if (operation.empty()) {
    return unexpectedWord(sign,
                          adviseToWrite(fmt::format("{} = {}", line[0].text, asInstruction(value).value_or("..."))));
  }
  const bool isSimple = value.is({"_"});
  const std::string last = fmt::format("{0} = {1} {0}, {2}", line[0].text, operation, isSimple ? value.text() : "t");
  if (isSimple) return unexpectedWord(sign, adviseToWrite(last));
  const std::string first = "t = " + asInstruction(value).value_or("...");
  return unexpectedWord(sign, fmt::format("{}, and then {}", adviseToWrite(first), inQuotes(last)));
}

// `(long) x`, `x as i64`, `float(x)`, `sext x to i64`
Explanation explainCast(Phrase line) {
  const Phrase value = valueOf(line);
  for (size_t i = 0; i < value.size(); ++i) {
    if (!typeMeantBy(value[i].text) || opNamed(value[0].text) == Op::New) continue;
    const std::string_view before = i > 0 ? value[i - 1].text : "";
    const bool isInParentheses = before == "(" && value[i + 1].text == ")";
    if (isInParentheses || before == "as" || before == "to" || value[i + 1].text == "(")
      return unexpectedWord(value[i], std::string(kHowToConvert));
  }
  return std::nullopt;
}

// `add nsw i32 a, b`, `ret i32 0`, `br label done`
Explanation explainTypedOperand(Phrase line) {
  static constexpr std::array<std::string_view, 4> kMarks = {"nsw", "nuw", "exact", "label"};
  const Phrase value = valueOf(line);
  const bool isMark = typeMeantBy(value[1].text) || findWord(value[1].text, kMarks);
  if (!opNamed(value[0].text) || !isMark || !value[2].isValue()) return std::nullopt;
  return unexpectedWord(value[1], "operands stand bare, and a type is stated on the result, as in 'x: i64 = add a, 1'");
}

std::string exampleOf(const Word& sign) {
  if (sign.text == "?") return "select c, a, b";
  if (sign.text == "!") return "eq a, 0";
  if (sign.text == "~") return "not a";
  if (sign.text == "->") return "get p, field";
  return fmt::format("{} a, b", sign.text == "**" ? "mul" : operationOfOperator(sign.text));
}

bool callsThroughPointer(Phrase value) {
  const std::optional<Op> op = opNamed(value[0].text);
  return op && isCall(*op) && value[1].text == "*";
}

/// Whether it has an instruction in parentheses, or a call through a ptr. The parser knows best what is wrong with
/// that.
bool nestsInstructions(Phrase line) {
  for (size_t i = 0; i < line.size(); ++i) {
    const bool opens = line[i].text == "(" && (opNamed(line[i + 1].text) || line[i + 1].text == "sizeof");
    const bool statesType = line[i].text == "(" && line[i + 2].text == ":" && line[line.size() - 1].text != ":";
    if ((opens && line[i + 2].text != ")" && line[i + 2].text != ",") || statesType ||
        callsThroughPointer(line.from(i)))
      return true;
  }
  return false;
}

// `c = i <= n`, `x = a[i]`, `x = a * b + c`
Explanation explainExpression(Phrase line) {
  const size_t sign = line.find(assigns);
  const Phrase value = line.from(sign + 1);
  const std::optional<std::string> instruction = asInstruction(value);
  const std::string rewritten = fmt::format("{} = {}", line.before(sign).text(), instruction.value_or(""));
  const size_t place = value.find(isOperator);
  if (instruction && place < value.size()) {
    const std::string_view proviso =
        value[place].text == "&&" || value[place].text == "||" ? ", if each is 1 or 0" : "";
    return unexpectedWord(value[place],
                          fmt::format("operations are words that come first: {}{}", adviseToWrite(rewritten), proviso));
  }
  if (instruction && *instruction != value.text() && !instruction->starts_with("call ")) {
    const size_t bracket = value.find([](const Word& word) { return word.text == "(" || word.text == "["; });
    return unexpectedWord(value[bracket < value.size() ? bracket : 1], adviseToWrite(rewritten));
  }
  if (place == value.size() || (opNamed(value[0].text) && place > 1)) return std::nullopt;

  return unexpectedWord(value[place], fmt::format("operations are words that come first, one to a line, as in 't = {}'",
                                                  exampleOf(value[place])));
}

// `print("x", x)`
Explanation explainParentheses(Phrase line) {
  const std::optional<std::string> instruction = asInstruction(line);
  if (!opNamed(line[0].text) || line[1].text != "(" || !instruction) return std::nullopt;
  return Mistake{line[1].span, "operands are written without parentheses", adviseToWrite(*instruction)};
}

/// Whether a computation starts at an operand of `op`: `a + b`, `len a`, `a[i]` or `f(x)`.
bool startsComputation(Op op, Phrase operand, bool namesTarget) {
  const bool namesType = op == Op::New || op == Op::Slot;
  const bool namesLabels = op == Op::Guard || (isTerminator(op) && op != Op::Ret && op != Op::Tail);
  const bool passesArguments = namesLabels || (isCall(op) && namesTarget);
  if (isOperator(operand[0]) || (operand[0].isValue() && isOperator(operand[1]))) return true;
  if (opNamed(operand[0].text) && operand[1].isValue()) return true;
  return operand[0].isName() &&
         ((operand[1].text == "[" && !namesType) || (operand[1].text == "(" && !passesArguments));
}

/// The instruction for the shortest computation that the words start with.
std::string firstComputationIn(Phrase words) {
  const std::optional<Op> op = opNamed(words[0].text);
  const bool takesTwo = op && isArithmetic(*op) && infoOf(*op).signature != Signature::Unary;
  for (size_t length = takesTwo ? 4 : 2; length <= words.size(); ++length) {
    if (op == Op::Call && words[length - 1].text != ")") continue;
    const std::optional<std::string> instruction = asInstruction(words.before(length));
    const std::string_view next = words[length].text;
    const bool lacksOperand = op == Op::Load || op == Op::Get || op == Op::Select;
    if (instruction && next != "[" && next != "(" && !(lacksOperand && next == ",")) return *instruction;
  }
  return "...";
}

// `ret add x, 1`, `br i < n, a, b`, `call f(n - 1)`
Explanation explainNestedOperand(Phrase line) {
  const Phrase value = valueOf(line);
  const Op op = opNamed(value[0].text).value_or(Op::Call);
  if (!opNamed(value[0].text) && value[1].text != "(") return std::nullopt;
  for (size_t start = 1; start < value.size(); ++start) {
    const Phrase rest = value.from(start);
    if (!startsComputation(op, rest, start == 1 || value[start - 1].text == "catch")) continue;
    if (op == Op::Print && rest[0].kind == TokenKind::String)
      return unexpectedWord(rest[1], "'print' takes items with commas between them");
    return Mistake{
        rest[0].span, "an operand is a variable or a number",
        fmt::format("compute this on a line before, as in 't = {0}', or write '({0})'", firstComputationIn(rest))};
  }
  return std::nullopt;
}

bool isUnknownSign(const Word& word) {
  const bool isKnown = isOperator(word) || assigns(word) || word.text == "$";
  return word.kind == TokenKind::UnclosedString || (word.kind == TokenKind::Stray && !isKnown);
}

}  // namespace

std::optional<Mistake> explainHabit(std::string_view text, uint32_t offset) {
  const std::vector<Word> words = wordsOfLine(text, offset);
  const Phrase line(words);
  if (Explanation mistake = explainKeyword(line)) return mistake;
  // After a sign such as a wrong quote, there is no telling what the words are.
  if (const Word sign = line[line.find(isUnknownSign)]; !sign.text.empty()) {
    if (sign.kind == TokenKind::Stray && sign.text.size() > 1) return Mistake{sign.span, describeStray(sign.text)};
    return std::nullopt;
  }
  if (nestsInstructions(line)) return std::nullopt;
  for (const auto explain :
       {explainSigil, explainDeclaration, explainIncrement, explainTarget, explainPointer, explainAssignmentSign,
        explainCast, explainTypedOperand, explainExpression, explainParentheses, explainNestedOperand}) {
    if (Explanation mistake = explain(line)) return mistake;
  }
  return std::nullopt;
}

}  // namespace spillway::sir
