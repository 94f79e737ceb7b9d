#include "core/front/assembly/colouring.h"

#include <algorithm>
#include <utility>

#include "core/front/assembly/instruction_reader.h"
#include "core/front/assembly/lexer.h"
#include "core/front/assembly/mnemonics.h"
#include "core/front/assembly/nasm_reader.h"
#include "core/front/assembly/registers.h"

namespace spillway::assembly {
namespace {

using front::Role;

class LineColourer {
 public:
  explicit LineColourer(Dialect dialect) : isNasm_(dialect == Dialect::Nasm) {}

  Role roleOf(const Token& token, const Token& next) {
    switch (token.is) {
      case Token::Is::Comment:
        return Role::Comment;
      case Token::Is::String:
      case Token::Is::Character:
        return Role::String;
      case Token::Is::Invalid:
        return token.text.starts_with("/*") ? Role::Comment : Role::Invalid;
      case Token::Is::Number:
        return roleOfNumber(token, next);
      case Token::Is::Marked:
        return roleOfMarked(token);
      case Token::Is::Name:
        return expectsName_ ? roleOfFirstName(token, next) : roleOfOperand(token);
      case Token::Is::Sign:
      case Token::Is::Break:
      case Token::Is::End:
        break;
    }
    expectsName_ |= token.is == Token::Is::Break;
    followsAt_ = token.isSign("@");
    return token.isSign("$") && next.is == Token::Is::Number ? Role::Number : Role::Symbol;
  }

 private:
  Role roleOfNumber(const Token& token, const Token& next) const {
    const std::string_view digits = token.text.substr(0, token.text.size() - 1);
    const bool namesLabel =
        (token.text.ends_with('b') || token.text.ends_with('f')) && std::all_of(digits.begin(), digits.end(), isDigit);
    return !isNasm_ && (namesLabel || (expectsName_ && next.isSign(":"))) ? Role::Label : Role::Number;
  }

  Role roleOfMarked(const Token& token) {
    expectsName_ = false;
    if (isNasm_ || isOneOf(token.text, "%function %object %progbits %nobits")) return Role::Keyword;
    return registerNamed(token.text.substr(1)) != ZYDIS_REGISTER_NONE ? Role::Variable : Role::Invalid;
  }

  Role roleOfFirstName(const Token& token, const Token& next) {
    if (next.isSign(":") || next.isSign("=") || next.isWord("equ")) return roleOfSymbol(token);
    if (prefixNamed(token.text)) return Role::Operation;
    const bool isDirective = isNasm_ ? isOneOf(token.text, kNasmDirectives) : token.text.starts_with('.');
    if (isNasm_ && !isDirective && !startsInstruction(token.text, Syntax::Nasm)) return roleOfSymbol(token);
    expectsName_ = isDirective && isOneOf(token.text, "times at");
    if (isDirective) return Role::Keyword;
    // An unknown word may be a label whose colon is yet to be typed.
    return startsInstruction(token.text, isNasm_ ? Syntax::Nasm : Syntax::Att) ? Role::Operation : roleOfSymbol(token);
  }

  Role roleOfOperand(const Token& token) {
    if (std::exchange(followsAt_, false)) return Role::Keyword;
    if (registerNamed(token.text) != ZYDIS_REGISTER_NONE) return Role::Variable;
    if (bytesOfSizeWord(token.text) != 0 || isOneOf(token.text, "ptr bcst")) return Role::Type;
    const std::string_view keywords =
        isNasm_ ? "rel abs wrt ..plt ..got short near far strict nosplit dup" : "offset flat short noprefix";
    return isOneOf(token.text, keywords) ? Role::Keyword : roleOfSymbol(token);
  }

  static Role roleOfSymbol(const Token& token) { return token.text.starts_with('.') ? Role::Label : Role::Function; }

  bool isNasm_;
  bool expectsName_ = true;  // of an instruction, a directive or a label
  bool followsAt_ = false;
};

}  // namespace

std::vector<front::ColouredToken> colourLine(std::string_view line, Dialect dialect) {
  std::vector<front::ColouredToken> tokens;
  Lexer lexer(line, dialect);
  LineColourer colourer(dialect);
  for (Token token = lexer.next(); token.is != Token::Is::End;) {
    const Token next = lexer.next();
    tokens.push_back({colourer.roleOf(token, next), token.span});
    token = next;
  }
  return tokens;
}

}  // namespace spillway::assembly
