#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace spillway {

enum class Trap : uint8_t { User, DivZero, Bounds, StackOverflow, Null, NegativeLength, OutOfMemory, Uncaught };

constexpr std::array<std::string_view, 8> kTrapNames = {"user", "div_zero",        "bounds",        "stack_overflow",
                                                        "null", "negative_length", "out_of_memory", "uncaught"};

constexpr std::string_view nameOf(Trap trap) { return kTrapNames[static_cast<size_t>(trap)]; }

}  // namespace spillway
