#pragma once

#include <array>
#include <optional>

#include <Zydis/Zydis.h>

#include "core/front/assembly/draft.h"
#include "core/front/assembly/statement.h"

namespace spillway::assembly {

struct ScaledRegister {
  ZydisRegister reg = ZYDIS_REGISTER_NONE;
  int64_t scale = 1;
  bool isScaled = false;  // in so many words, even if by 1
};

/// An operand of Intel's or NASM's is an expression that may have registers in it, as `4[rdi+rax*8]` has.
struct Term {
  Value value;
  std::array<ScaledRegister, 2> registers;
  uint8_t registerCount = 0;
  /// It has a name that is no number yet, which to GNU's Intel syntax makes it an operand in memory.
  bool namesAddress = false;
};

/// The words and signs around an operand's term, wherever in it they stand.
struct Trappings {
  enum class Addressing : uint8_t { Unstated, Relative, Absolute };

  bool hasBrackets = false;
  bool hasOffset = false;
  bool isBroadcast = false;
  bool isUnsplit = false;
  Addressing addressing = Addressing::Unstated;
  unsigned size = 0;
  unsigned displacementSize = 0;
  ZydisRegister segment = ZYDIS_REGISTER_NONE;
};

Value readValue(Statement& statement, Draft& draft);
Term readTerm(Statement& statement, Draft& draft, Trappings& trappings);

/// One that must be a plain number. `what` is such as "a count".
int64_t readNumber(Statement& statement, Draft& draft, std::string_view what);
/// One that must not be negative either. After a mistake it is 0.
uint64_t readCount(Statement& statement, Draft& draft, std::string_view what);

/// Fails because a value is no number. If that is since a name in it is never defined, the message says so instead.
void failForAddress(Statement& statement, Draft& draft, const Value& value, Mistake mistake);

/// Takes the `(1)` of `st(1)`, if it follows.
ZydisRegister readStackIndex(Statement& statement, ZydisRegister reg);

}  // namespace spillway::assembly
