#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/meta/options.h"

namespace spillway::fuzz {

struct Features {
  bool objects = false;
  bool hints = false;            // `@register`, `inline` and `noinline`
  std::optional<Cpu> vectorsOf;  // the level, which the program then sets
  bool idioms = false;           // what people write: copies, swaps, counted loops, short functions and recursion
  bool memory = false;           // pointers, data, the library, structs, variadic and tail calls, `switch` by keys
  bool nests = false;            // operands in parentheses
};

/// A valid program that always ends, with a few `test` lines that call it and expect nothing. It has every scalar type
/// and operation, many live values, arbitrary jumps, calls with many arguments, arrays, output and now and then a trap.
/// It never looks at the sign or payload of a NaN, so every engine must agree on it.
/// With objects, it also allocates, links, locks, guards, throws and catches. With memory, it does nothing undefined
/// and never looks at an address.
std::string randomProgram(uint64_t seed, Features features = {});

/// An `options` line that picks from all that changes the code.
std::string randomOptions(uint64_t seed);

/// A program and its options, drawn from the whole language and every option.
std::string randomCase(uint64_t seed);

}  // namespace spillway::fuzz
