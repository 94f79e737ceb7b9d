#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace spillway {

enum class Trap : uint8_t {
  User,
  DivZero,
  Bounds,
  StackOverflow,
  Null,
  NegativeLength,
  OutOfMemory,
  Uncaught,
  Undefined,  // only the interpreter can tell. The machine does what the bytes do, which may end in the next two
  BadAccess,
  BadInstruction,
  Abort,  // by `abort`, `assert` and their kin in the C library
};

constexpr std::array<std::string_view, 12> kTrapNames = {
    "user",     "div_zero",  "bounds",     "stack_overflow",  "null", "negative_length", "out_of_memory",
    "uncaught", "undefined", "bad_access", "bad_instruction", "abort"};

constexpr std::string_view nameOf(Trap trap) { return kTrapNames[static_cast<size_t>(trap)]; }

}  // namespace spillway
