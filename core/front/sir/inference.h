#pragma once

#include <span>
#include <string_view>

#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// Gives each variable without a stated type that of its first assignment whose operands' types can be known.
/// One that nothing gives a type keeps Type::None.
void inferTypes(Function& function, const Tree& tree);

/// The operands of an arithmetic operation that have one type between them: all but a count or a condition.
Slice operandsSharingType(const Statement& statement);

/// The variable from which an arithmetic operation's literals get their type. A comparison of literals has none.
VariableId giverOfType(const Statement& statement, const Function& function);

/// The type of literals that nothing else gives one: f64 if any is written as a float, i64 if i32 cannot hold one, else
/// i32. `null` is of no class.
Type defaultTypeOf(std::span<const Operand> literals, std::string_view text);

}  // namespace spillway::sir
