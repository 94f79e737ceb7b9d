#pragma once

#include <optional>
#include <vector>

#include "core/front/assembly/instruction.h"
#include "core/front/assembly/sections.h"

namespace spillway::assembly {

struct Encoding {
  InstructionBytes bytes;
  std::vector<Field> fields;
  unsigned memorySize = 0;
};

/// Has Zydis encode exactly these operands, with this size for the one in memory. Its decoder then checks the bytes,
/// and says where the fields are.
std::optional<Encoding> encodeExactly(const Instruction& instruction, unsigned memorySize);

/// Whether its operand in memory is only an address to it, so that any size may be stated.
bool ignoresMemorySize(const Instruction& instruction);

}  // namespace spillway::assembly
