#pragma once

#include <vector>

#include "core/compile/compilation.h"
#include "core/decode/listing.h"

namespace spillway {

/// Zydis's reading of a function's bytes, with symbols by name. It is a fault if Zydis cuts them into instructions
/// differently from the assembler.
std::vector<decode::Instruction> decodeFunction(const Compilation& compilation, FunctionId function,
                                                decode::Syntax syntax);

}  // namespace spillway
