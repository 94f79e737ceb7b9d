#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/compile/compilation.h"
#include "core/decode/listing.h"

namespace spillway {

/// Those within one instruction.
std::span<const Relocation> relocationsOf(const object::Function& function, uint32_t instruction);

/// Whether what counts as an instruction is in fact data, as assembly may have among its code.
bool isData(const Compilation& compilation, FunctionId function, uint32_t instruction);

/// Zydis's reading of a function's bytes, with symbols by name. It is a fault if Zydis cuts them into instructions
/// differently from the assembler.
std::vector<decode::Instruction> decodeFunction(const Compilation& compilation, FunctionId function,
                                                decode::Syntax syntax);

}  // namespace spillway
