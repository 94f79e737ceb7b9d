// Bril's rules. C lets a value that was never set travel until it decides something. Bril stops at its first use, lets
// only that of an `undef` be copied, and wants every block freed. It also counts its instructions.

#include <algorithm>

#include "core/interp/judge/judge.h"
#include "core/ir/character_literal.h"

namespace spillway::interp {

using program::Operand;
using program::Statement;

bool Judge::admitsStrictly(const Statement& statement, Operands operands) {
  if (statement.isInstruction) ++instructions_;
  if (!shadows_.isEmpty() && !areSetStrictly(statement, operands)) return false;
  if (statement.op == Op::Narrow && !isCodePoint(read(operands[0]))) {
    accuse({.is = Violation::Is::NotCharacter, .offset = readSigned(operands[0])});
    return false;
  }
  const bool allocates =
      statement.op == Op::CallAt && statement.result.exists() && operands[0].symbol().is() == Symbol::Is::Library;
  if (allocates && readSigned(operands[1]) <= 0) {
    accuse({.is = Violation::Is::NoCells, .offset = readSigned(operands[1])});
    return false;
  }
  return true;
}

bool Judge::areSetStrictly(const Statement& statement, Operands operands) {
  if (statement.op == Op::Copy) return !isUnassigned(operands[0]) || isSet(operands[0], Use::Object);
  // brili looks no further than it must, and the second operand's bits cannot change the answer.
  const bool isLogic = statement.op == Op::And || statement.op == Op::Or;
  if (isLogic && findShadow(operands[0]) == nullptr && (read(operands[0]) != 0) == (statement.op == Op::Or)) {
    assign(statement.result.variable, {read(operands[0])});
    return false;
  }
  return std::all_of(operands.begin(), operands.end(), [&](const Operand& each) { return isSet(each, Use::Object); });
}

// What a phi has copied from such a variable is like an `undef`.
bool Judge::isUnassigned(const Operand& operand) const {
  const Shadow* shadow = findShadow(operand);
  if (shadow == nullptr || shadow->origin == kNo<StatementId>) return false;
  const Statement& origin = statements_[shadow->origin];
  return function().leavesUnassigned(origin) && origin.result.variable == operand.variable;
}

bool Judge::hasFreedAll() {
  std::vector<const RawObject*> leaked = memory_.objects().liveIn(Region::Heap);
  std::erase_if(leaked, [&](const RawObject* block) {
    return block->made.statement == kNo<StatementId> || !statements_.functionOf(block->made.statement).isStrict;
  });
  if (leaked.empty()) return true;
  const auto isEarlier = [](const RawObject* a, const RawObject* b) { return a->made.statement < b->made.statement; };
  accuse({.is = Violation::Is::Leak,
          .size = leaked.size(),
          .object = static_cast<const ObjectFacts&>(**std::min_element(leaked.begin(), leaked.end(), isEarlier))});
  return false;
}

std::optional<uint64_t> Judge::instructions() const {
  return hasStrictFunction(*program_) ? std::optional(instructions_) : std::nullopt;
}

bool Judge::hasStrictFunction(const program::Program& program) {
  return std::any_of(program.functions.begin(), program.functions.end(),
                     [](const program::Function& each) { return each.isStrict; });
}

}  // namespace spillway::interp
