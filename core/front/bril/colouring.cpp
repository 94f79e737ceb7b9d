#include "core/front/bril/colouring.h"

#include "core/base/text.h"
#include "core/front/bril/json.h"
#include "core/front/bril/lexer.h"
#include "core/front/bril/operations.h"

namespace spillway::bril {
namespace {

using front::Role;

/// What a name would be at some place in a line.
enum class Expected : uint8_t { Instruction, Type, Operation, Literal, Variable };

Role roleOfName(const Token& name, const Token& next, Expected expected) {
  if (expected == Expected::Type) return Role::Type;
  if (expected == Expected::Literal) return Role::Number;
  if (expected == Expected::Variable || next.is(':') || next.is('=')) return Role::Variable;
  const OperationInfo* operation = operationNamed(name.text);
  if (operation == nullptr) return Role::Variable;
  return operation->endsBlock() ? Role::Keyword : Role::Operation;
}

Role roleOf(const Token& token, const Token& next, Expected expected) {
  switch (token.kind) {
    case TokenKind::Name:
      return roleOfName(token, next, expected);
    case TokenKind::Function:
      return Role::Function;
    case TokenKind::Label:
      return Role::Label;
    case TokenKind::Number:
      return Role::Number;
    case TokenKind::Character:
      return Role::String;
    case TokenKind::Symbol:
      return Role::Symbol;
    case TokenKind::Comment:
      return Role::Comment;
    default:
      return Role::Invalid;
  }
}

Expected expectedAfter(const Token& token, Role role, Role previous) {
  if (token.is(':')) return previous == Role::Label ? Expected::Instruction : Expected::Type;
  if (token.is('<')) return Expected::Type;
  if (token.is('=')) return Expected::Operation;
  if (token.is(';') || token.is('{') || token.is('}')) return Expected::Instruction;
  return role == Role::Operation && token.text == "const" ? Expected::Literal : Expected::Variable;
}

bool isHeader(std::string_view line) {
  Lexer lexer(line);
  if (lexer.next().kind != TokenKind::Function) return false;
  const Token next = lexer.next();
  return next.is('{') || ((next.is('(') || next.is(':')) && line.find('{') != std::string_view::npos);
}

}  // namespace

std::vector<front::ColouredToken> colourLine(std::string_view line) {
  std::vector<front::ColouredToken> tokens;
  // Only JSON has these, and it is text that is yet to be converted.
  const std::string_view start = withoutLeading(line, " \t{[");
  if (start.starts_with('"')) return tokens;
  Lexer lexer(line);
  Expected expected = Expected::Instruction;
  for (Token token = lexer.next(); token.kind != TokenKind::End;) {
    const Token next = lexer.next();
    const Role role = roleOf(token, next, expected);
    expected = expectedAfter(token, role, tokens.empty() ? Role::Symbol : tokens.back().role);
    tokens.push_back({role, token.span});
    token = next;
  }
  return tokens;
}

bool recognises(std::string_view text) {
  if (isJson(text))
    return text.find("\"functions\"") != std::string_view::npos && text.find("\"instrs\"") != std::string_view::npos;
  while (!text.empty()) {
    if (isHeader(takeLine(text))) return true;
  }
  return false;
}

}  // namespace spillway::bril
