#include "core/front/bril/parser.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "core/base/name_table.h"
#include "core/base/words.h"
#include "core/front/bril/extensions.h"
#include "core/front/bril/lexer.h"
#include "core/front/bril/literals.h"
#include "core/front/bril/shape.h"

namespace spillway::bril {
namespace {

Word wordOf(const Token& token) { return {token.text.substr(1), token.span}; }

/// Its functions give false once they have reported an error.
class Parser {
 public:
  Parser(std::string_view text, Diagnostics& diagnostics) : lexer_(text), diagnostics_(diagnostics) {
    take();
    take();
  }

  Functions parseFile() {
    while (!at(TokenKind::End) && !diagnostics_.full()) {
      if (at(TokenKind::Function)) {
        parseFunction();
        continue;
      }
      if (!refuses(Usage::Item)) unexpectedHere("a function", "one starts like '@main {'");
      take();
      while (!at(TokenKind::End) && !atHeader()) take();
    }
    return std::move(functions_);
  }

 private:
  Function& function() { return functions_.back(); }
  bool at(TokenKind kind) const { return token_.kind == kind; }
  // The callee of a call that is broken over lines is followed by none of these.
  bool atHeader() const {
    return at(TokenKind::Function) && token_.startsLine && (next_.is('(') || next_.is('{') || next_.is(':'));
  }
  bool atAssignment() const { return at(TokenKind::Name) && (next_.is(':') || next_.is('=')); }
  bool atLabel() const { return at(TokenKind::Label) && next_.is(':'); }

  Token take() {
    previous_ = std::exchange(token_, std::exchange(next_, lexer_.nextBesideComments()));
    return previous_;
  }

  bool accept(char symbol) {
    if (!token_.is(symbol)) return false;
    take();
    return true;
  }

  // What is missing at the end of a line is missing there, and not on the next.
  bool unexpected(std::string_view wanted, std::string_view hint = {}) {
    if (!token_.startsLine && !at(TokenKind::End)) return unexpectedHere(wanted, hint);
    diagnostics_.error(previous_.span, fmt::format("expected {} after {}", wanted, inQuotes(previous_.text)), hint);
    return false;
  }

  bool unexpectedHere(std::string_view wanted, std::string_view hint) {
    if (token_.text == "/" && next_.text == "/") hint = "a comment starts with #";
    if (at(TokenKind::Foreign)) hint = "Bril's names and punctuation are ASCII";
    diagnostics_.error(token_.span, fmt::format("expected {}, not {}", wanted, inQuotes(token_.text)), hint);
    return false;
  }

  bool expect(char symbol, std::string_view hint = {}) {
    return accept(symbol) || unexpected(fmt::format("'{}'", symbol), hint);
  }

  bool refuses(Usage usage) {
    std::optional<std::string> refusal = refusalOf(token_.text, usage);
    if (refusal) diagnostics_.error(token_.span, std::move(*refusal));
    return refusal.has_value();
  }

  Mention mention(const Token& word, bool isShadow = false) {
    NameTable<NameId>& names = isShadow ? shadows_ : variables_;
    return {names.findOrAdd(word.text, [&] { return function().names.add({word.text, isShadow}); }), word.span};
  }

  Mention assignee(const Token& word, bool isShadow = false) {
    const Mention assigned = mention(word, isShadow);
    function().names[assigned.name].isAssigned = true;
    return assigned;
  }

  void parseFunction() {
    functions_.push_back({wordOf(take())});
    function().blocks.add({});
    variables_ = {};
    shadows_ = {};
    function().hasWholeHeader = parseHeader();
    if (!function().hasWholeHeader) {
      function().isBroken = true;
      while (!at(TokenKind::End) && !token_.startsLine && !accept('{')) take();
      accept('{');
    }
    parseBody();
  }

  bool parseHeader() {
    if (accept('(') && !accept(')')) {
      do {
        if (!parseParameter()) return false;
      } while (accept(','));
      if (!accept(')')) return unexpected("',' or ')'");
    }
    if (accept(':') && !parseType(function().resultType)) return false;
    return expect('{', token_.text == "-" ? "a result's type follows a colon, as in '@f(n: int): int {'" : "");
  }

  bool parseParameter() {
    if (!at(TokenKind::Name)) return unexpected("a parameter", "write one like 'n: int'");
    const Token name = take();
    std::optional<ValueType> type;
    if (!expect(':', "a parameter needs its type") || !parseType(type)) return false;
    if (variables_.find(name.text) != kNo<NameId>) {
      diagnostics_.error(name.span, "two parameters are called " + inQuotes(name.text));
      return false;
    }
    function().parameters.push_back(assignee(name));
    function().parameters.back().types = *type;
    return true;
  }

  bool parseType(std::optional<ValueType>& parsed) {
    unsigned depth = 0;
    for (; token_.text == "ptr"; ++depth) {
      if (depth == kDeepestPointer) {
        diagnostics_.error(token_.span, fmt::format("a type may have at most {} levels of ptr", kDeepestPointer));
        return false;
      }
      take();
      if (!expect('<', "say what it points at, as in ptr<int>")) return false;
    }
    const auto* const primitive = std::find(kPrimitiveNames.begin(), kPrimitiveNames.end(), token_.text);
    if (primitive == kPrimitiveNames.end())
      return !refuses(Usage::Type) && unexpected("a type", "Bril has int, bool, float, char and ptr<...>");
    take();
    auto type = static_cast<ValueType>(primitive - kPrimitiveNames.begin());
    for (; depth > 0; --depth) {
      if (!expect('>')) return false;
      type = pointerTo(type);
    }
    parsed = type;
    return true;
  }

  void parseBody() {
    while (!token_.is('}') && !diagnostics_.full()) {
      if (at(TokenKind::End) || atHeader()) {
        diagnostics_.error(function().name.span, inQuotes(function().name.text) + " has no closing '}'");
        function().isBroken = true;
        return;
      }
      const uint32_t start = token_.span.offset;
      if (at(TokenKind::Label) ? parseLabel() : parseInstruction()) continue;
      function().isBroken = true;
      if (token_.span.offset == start) take();
      skipRestOfInstruction();
    }
    function().isBroken = function().isBroken || diagnostics_.full();
    function().end = take().span;
  }

  void skipRestOfInstruction() {
    while (!previous_.is(';') && !token_.startsLine && !token_.is('}') && !at(TokenKind::End)) take();
  }

  bool parseLabel() {
    function().blocks.add({wordOf(take())});
    return expect(':');
  }

  bool parseInstruction() {
    Instruction instruction = {.start = token_.span};
    const Token first = token_;
    if (atAssignment()) {
      instruction.result = assignee(take());
      if (token_.is(':') && next_.startsLine) return refuseLabelWithoutDot(first);
      if (accept(':') && !parseType(instruction.statedType)) return false;
      if (!expect('=')) return false;
    }
    if (!parseOperation(instruction) || !parseOperands(instruction)) return false;
    if (!expect(';', token_.is(',') || token_.is('(') ? "only spaces part the arguments" : "")) return false;
    if (!checkShape(instruction, diagnostics_)) return false;
    if (instruction.form() == Form::Get) instruction.arguments = {mention(first, true)};
    if (instruction.form() == Form::Set) {
      instruction.result = instruction.arguments.front();
      instruction.arguments.erase(instruction.arguments.begin());
    }
    append(std::move(instruction));
    return true;
  }

  bool refuseLabelWithoutDot(const Token& name) {
    diagnostics_.error(name.span, "a label starts with a dot", fmt::format("write '.{}:'", name.text));
    return false;
  }

  bool parseOperation(Instruction& instruction) {
    if (!at(TokenKind::Name)) {
      if (!instruction.result.exists()) return unexpectedHere("an instruction", "");
      const bool isLiteral = at(TokenKind::Number) || at(TokenKind::Character);
      return unexpected("an operation", isLiteral ? fmt::format("write 'const {}'", token_.text) : "");
    }
    instruction.operationSpan = token_.span;
    instruction.operation = operationNamed(token_.text);
    if (instruction.operation == nullptr && !refuses(Usage::Operation))
      diagnostics_.error(token_.span, "no operation is called " + inQuotes(token_.text), hintForOperation());
    take();
    return instruction.operation != nullptr;
  }

  std::string hintForOperation() const {
    if (token_.text == "true" || token_.text == "false") return fmt::format("write 'const {}'", token_.text);
    if (variables_.find(token_.text) != kNo<NameId>) return fmt::format("'id {}' copies a variable", token_.text);
    Suggestion suggestion(token_.text);
    for (const OperationInfo& operation : operations()) suggestion.consider(operation.name);
    return suggestion.hint();
  }

  bool parseOperands(Instruction& instruction) {
    if (instruction.form() == Form::Const) {
      if (token_.is(';') || token_.is('}') || at(TokenKind::End)) return unexpected("a literal");
      return readLiteral(take(), instruction, diagnostics_);
    }
    while (!atAssignment() && !atLabel() && !atHeader() && !atForgottenSemicolon()) {
      if (at(TokenKind::Name)) {
        const bool isShadow = instruction.form() == Form::Set && instruction.arguments.empty();
        instruction.arguments.push_back(isShadow ? assignee(take(), true) : mention(take()));
      } else if (at(TokenKind::Label)) {
        instruction.targets.push_back({wordOf(take())});
      } else if (at(TokenKind::Function) && instruction.callee.text.empty()) {
        instruction.callee = wordOf(take());
      } else if (at(TokenKind::Number) || at(TokenKind::Character)) {
        return unexpected("a variable", "only 'const' takes a literal, so give it a name first");
      } else {
        break;
      }
    }
    return true;
  }

  // An instruction may go on over lines, and no word is reserved. But one that starts a line and names no variable so
  // far is more likely the next instruction.
  bool atForgottenSemicolon() const {
    return token_.startsLine && operationNamed(token_.text) != nullptr && variables_.find(token_.text) == kNo<NameId>;
  }

  void append(Instruction instruction) {
    IdMap<BlockId, Block>& blocks = function().blocks;
    if (!blocks.end()[-1].fallsThrough()) blocks.add({});
    blocks.end()[-1].instructions.push_back(std::move(instruction));
  }

  Lexer lexer_;
  Diagnostics& diagnostics_;
  Token previous_;
  Token token_;
  Token next_;
  Functions functions_;
  NameTable<NameId> variables_;  // of the function in hand
  NameTable<NameId> shadows_;
};

}  // namespace

Functions parse(std::string_view text, Diagnostics& diagnostics) { return Parser(text, diagnostics).parseFile(); }

}  // namespace spillway::bril
