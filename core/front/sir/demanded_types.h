#pragma once

#include <cstdint>

#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// The type that a statement's other parts demand of one of its operands, which is given by its place in the pool.
/// Type::None if several would do.
Type typeDemandedOf(uint32_t operand, const Statement& statement, const Function& function, const Tree& tree);

/// The type of the field whose address an operand is, as `(offset p, Point.x)` is. Type::None for any other.
Type typePointedAtBy(const Operand& address, const Function& function, const Tree& tree);

/// The type of an array's elements, or of the field that a `get` or `set` names.
Type typeAccessedBy(const Statement& access, const Function& function, const Tree& tree);

}  // namespace spillway::sir
