#include <utility>

#include <fmt/format.h>

#include "core/front/assembly/addresses.h"
#include "core/front/assembly/expression.h"
#include "core/front/assembly/operands.h"
#include "core/front/assembly/registers.h"
#include "core/front/assembly/tutor.h"

namespace spillway::assembly {
namespace {

bool namesRegister(const Token& token) {
  return token.is == Token::Is::Name && registerNamed(token.text) != ZYDIS_REGISTER_NONE;
}

ZydisRegister readAttRegister(Statement& statement) {
  const Token token = statement.peek();
  if (namesRegister(token)) statement.fail(missingPercent(token.text, token.span));
  if (statement.expect(Token::Is::Marked, "a register").is != Token::Is::Marked) return ZYDIS_REGISTER_NONE;
  const ZydisRegister reg = registerNamed(token.text.substr(1));
  if (reg != ZYDIS_REGISTER_NONE) return readStackIndex(statement, reg);
  statement.fail({token.span, "no register is called " + inQuotes(token.text),
                  similarRegister(token.text.substr(1), Syntax::Att)});
  return reg;
}

/// Rather than a displacement in brackets, as in `(4*8)(%rsp)`.
bool startsRegisters(const Statement& statement) {
  const Token& inside = statement.peek(1);
  const bool lacksPercent = namesRegister(inside) && (statement.peek(2).isSign(")") || statement.peek(2).isSign(","));
  return statement.peek().isSign("(") && (inside.is == Token::Is::Marked || inside.isSign(",") || lacksPercent);
}

void readRegisters(Statement& statement, Draft& draft, Operand& memory) {
  if (!statement.peek().isSign(",")) memory.base = readAttRegister(statement);
  if (statement.takeSign(",")) {
    memory.index = readAttRegister(statement);
    const bool hasScale = statement.takeSign(",") && !statement.peek().isSign(")");
    const Span start = statement.peek().span;
    const int64_t scale = hasScale ? readNumber(statement, draft, "a scale") : 1;
    setScale(statement, memory, scale, statement.since(start));
  }
  if (!statement.takeSign(")"))
    statement.failExpecting("')'", "an address is written as displacement(base,index,scale), such as 8(%rdi,%rcx,4)");
}

void refuseIntelsWays(Statement& statement) {
  const Token& next = statement.peek();
  if (next.isSign("[")) {
    statement.fail({next.span, "square brackets are Intel's syntax, and this is AT&T's",
                    "write an address as 8(%rbp), or start with .intel_syntax noprefix"});
  } else if (statement.peek(1).isWord("ptr")) {
    statement.fail({next.span, inQuotes(std::string(next.text) + " ptr") + " is Intel's syntax, and this is AT&T's",
                    "give the size by a suffix, as in movl, or start with .intel_syntax noprefix"});
  }
}

void readAttMemory(Statement& statement, Draft& draft, Operand& memory) {
  memory.is = Operand::Is::Memory;
  refuseIntelsWays(statement);
  const Token first = statement.peek();
  const size_t start = statement.position();
  if (!startsRegisters(statement)) memory.value = readValue(statement, draft);
  refuseIntelsWays(statement);
  if (statement.takeSign("(")) return readRegisters(statement, draft, memory);
  memory.isBare = memory.segment == ZYDIS_REGISTER_NONE;
  // A program may well have a variable called `si`.
  if (statement.position() == start + 1 && namesRegister(first) && memory.value.plus != kNo<SymbolId>)
    draft.doubt({memory.value.plus, missingPercent(first.text, first.span)});
}

void readAttImmediate(Statement& statement, Draft& draft, Operand& operand) {
  const Token first = statement.peek();
  const bool isAlone = statement.peek(1).isSign(",") || statement.peek(1).is == Token::Is::End;
  operand.value = readValue(statement, draft);
  if (isAlone && namesRegister(first) && operand.value.plus != kNo<SymbolId> && bytesOf(registerNamed(first.text)) >= 4)
    draft.doubt(
        {operand.value.plus, {first.span, "a register has a '%', not a '$'", fmt::format("write %{}", first.text)}});
  if (statement.peek().isSign("("))
    statement.fail({operand.span, "a displacement has no '$'", "write it as in 8(%rbp)"});
}

}  // namespace

Operand readAttOperand(Statement& statement, Draft& draft, const Instruction& instruction) {
  Operand operand{.span = statement.peek().span};
  const bool isStarred = statement.takeSign("*");
  if (statement.takeSign("$")) {
    readAttImmediate(statement, draft, operand);
  } else if (statement.peek().is == Token::Is::Marked) {
    operand = registerOperand(readAttRegister(statement), operand.span);
    if (classOf(operand.reg) == ZYDIS_REGCLASS_SEGMENT && statement.takeSign(":")) {
      operand.segment = std::exchange(operand.reg, ZYDIS_REGISTER_NONE);
      readAttMemory(statement, draft, operand);
    }
  } else {
    readAttMemory(statement, draft, operand);
  }
  operand.span = statement.since(operand.span);

  if (!isBranch(instruction.mnemonic.id)) {
    if (isStarred) statement.fail({operand.span, "only a jump or a call has a '*'", "memory is written as (%rax)"});
  } else if (operand.isImmediate()) {
    statement.fail({operand.span, "the target of a jump or a call has no '$'"});
  } else if (!isStarred && operand.isBare) {
    operand.is = Operand::Is::Target;
  } else if (!isStarred && !statement.failed() && instruction.is("jmp call")) {
    draft.warn(
        {operand.span, "an indirect jump or call has a '*'", fmt::format("write *{}", operand.span.of(draft.text))});
  }
  return operand;
}

}  // namespace spillway::assembly
