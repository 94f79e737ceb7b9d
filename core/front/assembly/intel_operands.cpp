#include <utility>

#include "core/front/assembly/addresses.h"
#include "core/front/assembly/expression.h"
#include "core/front/assembly/operands.h"
#include "core/front/assembly/registers.h"

namespace spillway::assembly {
namespace {

bool takeReach(Statement& statement, Instruction& instruction) {
  const Token word = statement.peek();
  const bool isWholeOperand = statement.peek(1).is == Token::Is::End || statement.peek(1).isSign("@");
  if (!isBranch(instruction.mnemonic.id) || isWholeOperand || !isOneOf(word.text, "short near far")) return false;
  statement.take();
  statement.takeWord("ptr");
  instruction.mnemonic.isFar |= word.isWord("far");
  // GNU's assembler chooses for itself, whatever it is told.
  if (instruction.syntax == Syntax::Nasm && !word.isWord("far"))
    instruction.reach = word.isWord("short") ? Instruction::Reach::Short : Instruction::Reach::Near;
  return true;
}

bool takeNasmSize(Statement& statement, Operand& operand) {
  if (statement.takeWord("strict")) {
    operand.isStrict = true;
    return true;
  }
  const Token word = statement.peek();
  if (word.is != Token::Is::Name || bytesOfSizeWord(word.text) == 0) return false;
  operand.size = bytesOfSizeWord(statement.take().text);
  if (statement.peek().isWord("ptr"))
    statement.fail({statement.peek().span, "NASM has no 'ptr'", "write " + std::string(word.text) + " [...]"});
  return true;
}

void refuseGnusWays(Statement& statement) {
  const Token& next = statement.peek();
  if (next.isWord("offset") && statement.peek(1).is == Token::Is::Name && !statement.peek(1).isWord("wrt"))
    statement.fail({next.span, "NASM has no 'offset'", "a label alone is its address"});
}

/// NASM makes `[rax*3]` of `[rax + rax*2]`, and does so for `[rax*2]` too, which saves four bytes.
void splitScale(Term& term) {
  const ScaledRegister only = term.registers[0];
  if (term.registerCount != 1 || !isGeneral(only.reg)) return;
  if (only.scale == 1) term.registers[0].isScaled = false;
  if (only.scale != 2 && only.scale != 3 && only.scale != 5 && only.scale != 9) return;
  term.registers = {{{only.reg}, {only.reg, only.scale - 1, true}}};
  term.registerCount = 2;
}

void assignRegisters(Statement& statement, const Term& term, Operand& memory) {
  if (term.registerCount == 0) return;
  ScaledRegister base = term.registers[0];
  ScaledRegister index = term.registerCount > 1 ? term.registers[1] : ScaledRegister{};
  const bool indexIsStackPointer = index.reg == ZYDIS_REGISTER_RSP || index.reg == ZYDIS_REGISTER_ESP;
  if (base.scale != 1 || (base.isScaled && !index.isScaled) || isVector(base.reg) ||
      (indexIsStackPointer && index.scale == 1))
    std::swap(base, index);
  if (base.scale != 1) return statement.fail({memory.span, "only one register of an address can be scaled"});
  memory.base = base.reg;
  memory.index = index.reg;
  if (index.reg != ZYDIS_REGISTER_NONE) setScale(statement, memory, index.scale, memory.span);
}

bool isRelativeInNasm(const Draft& draft, const Trappings& trappings, const Operand& memory) {
  if (!memory.isAbsolute() || memory.value.isNumber()) return false;
  if (trappings.addressing != Trappings::Addressing::Unstated)
    return trappings.addressing == Trappings::Addressing::Relative;
  return draft.defaultsToRelative && memory.segment != ZYDIS_REGISTER_FS && memory.segment != ZYDIS_REGISTER_GS;
}

void makeMemory(Statement& statement, const Draft& draft, Term term, const Trappings& trappings, Operand& memory) {
  memory.is = Operand::Is::Memory;
  memory.segment = trappings.segment;
  memory.displacementSize = trappings.displacementSize;
  memory.isBare = !trappings.hasBrackets && trappings.size == 0 && trappings.segment == ZYDIS_REGISTER_NONE;
  if (draft.isNasm() && !trappings.isUnsplit) splitScale(term);
  assignRegisters(statement, term, memory);
  if (!draft.isNasm()) return;
  if (memory.base == ZYDIS_REGISTER_RIP)
    statement.fail({memory.span, "NASM does not name rip", "write [rel label], or start with default rel"});
  if (isRelativeInNasm(draft, trappings, memory)) memory.base = ZYDIS_REGISTER_RIP;
}

void refuseAttsWays(Statement& statement, Span start) {
  const Token::Is next = statement.peek().is;
  if (statement.peek().isSign("(")) {
    statement.fail({statement.peek().span, "an address in round brackets is AT&T's syntax", "write it as [rbp - 8]"});
  } else if (statement.since(start).length == 1 && start.length == 1 && next == Token::Is::Number) {
    statement.failExpecting("','", "only in AT&T's syntax does a number have a '$'");
  }
}

}  // namespace

Operand readIntelOperand(Statement& statement, Draft& draft, Instruction& instruction) {
  Operand operand{.span = statement.peek().span};
  while (takeReach(statement, instruction) || (draft.isNasm() && takeNasmSize(statement, operand))) {
  }
  if (draft.isNasm()) refuseGnusWays(statement);
  Trappings trappings;
  const size_t start = statement.position();
  const bool isInParentheses = statement.peek().isSign("(");
  const Term term = readTerm(statement, draft, trappings);
  const bool isOneToken = statement.position() == start + 1;
  refuseAttsWays(statement, operand.span);
  operand.span = statement.since(operand.span);
  operand.value = term.value;
  if (trappings.size != 0) operand.size = trappings.size;
  instruction.decorations.broadcasts |= trappings.isBroadcast;

  const bool branches = isBranch(instruction.mnemonic.id);
  const bool isImpliedMemory = !draft.isNasm() && !trappings.hasOffset && term.namesAddress;
  if (trappings.hasBrackets || trappings.segment != ZYDIS_REGISTER_NONE ||
      (isImpliedMemory && term.registerCount == 0 && (!branches || trappings.size != 0))) {
    makeMemory(statement, draft, term, trappings, operand);
  } else if (term.registerCount == 0) {
    operand.is = branches ? Operand::Is::Target : Operand::Is::Immediate;
  } else if (isOneToken || trappings.size != 0 || classOf(term.registers[0].reg) == ZYDIS_REGCLASS_X87) {
    if (operand.size != 0 && operand.size != bytesOf(term.registers[0].reg))
      statement.fail({operand.span, "this is not the size of the register"});
    return registerOperand(term.registers[0].reg, operand.span);
  } else {
    statement.fail({operand.span,
                    isInParentheses ? "an address has square brackets in this syntax"
                                    : "registers can be added only in an address",
                    "write it as [rax + 8]; lea gives such an address as a number"});
  }
  return operand;
}

}  // namespace spillway::assembly
