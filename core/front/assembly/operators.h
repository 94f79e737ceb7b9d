#pragma once

#include <cstdint>
#include <optional>

#include "core/front/assembly/lexer.h"

namespace spillway::assembly {

enum class Operation : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  DivideUnsigned,
  RemainderUnsigned,
  ShiftLeft,
  ShiftRight,
  ShiftRightSigned,
  And,
  Or,
  Xor,
  OrNot,
  Equal,
  Unequal,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  Both,
  Either,
  JustOne,
};

struct Operator {
  Operation operation;
  unsigned rank;  // from 1. The higher binds more tightly
};

/// The binary operator that a token is. The dialects rank them differently: `1 + 2 << 3` is 17 to GNU and 24 to NASM.
std::optional<Operator> operatorFor(const Token& token, Syntax syntax);

/// Nothing for a division by zero.
std::optional<int64_t> calculate(Operation operation, int64_t a, int64_t b, Syntax syntax);

}  // namespace spillway::assembly
