#pragma once

#include <cstdint>

namespace spillway::assembly {

/// Whose language a file is in: its comments, directives and expressions.
enum class Dialect : uint8_t { Gas, Nasm };

/// How an instruction is written. A file of GNU's may change between the first two.
enum class Syntax : uint8_t { Att, Intel, Nasm };

}  // namespace spillway::assembly
