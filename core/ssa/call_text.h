#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/program/program.h"

namespace spillway::ssa {

/// A call or a tail call, with its operands as text.
struct WrittenCall {
  std::string callee;  // a name, or a variable if it goes through a pointer
  bool isThroughPointer = false;
  Prototype prototype;
  std::vector<std::string> operands;  // the arguments, and then where an aggregate result is to go, if it says
  bool mayThrow = true;

  /// All that follows `call` or `tail`.
  std::string text(const program::Program& program) const;
};

/// Whether the symbol's name alone would make a call of this prototype.
bool isDeclaredAs(Symbol callee, const Prototype& prototype, const program::Program& program);

/// Whether a literal is read as being of its type, where no declaration says what that is.
constexpr bool isTypeOfBareLiteral(Type type) { return type == Type::I32; }

/// `va_arg` for an aggregate.
std::string aggregateVaArgText(std::string_view list, std::string_view destination, PrototypeId prototype,
                               const program::Program& program);

}  // namespace spillway::ssa
