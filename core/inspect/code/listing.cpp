#include "core/inspect/code/listing.h"

#include "core/base/check.h"
#include "core/compile/pipeline.h"

namespace spillway {

std::vector<decode::Instruction> decodeFunction(const Compilation& compilation, FunctionId function,
                                                decode::Syntax syntax) {
  const amd64::MachineCode& machine = compilation.function(function).code.machine;
  const decode::Symbols symbols = [&](int64_t offset) {
    const uint64_t address = compilation.addressOf(function) + static_cast<uint64_t>(offset);
    const std::optional<FunctionId> callee = compilation.functionAt(address);
    return callee && compilation.addressOf(*callee) == address ? compilation.program().functions[*callee].name
                                                               : std::string_view();
  };
  std::vector<decode::Instruction> listing;
  listing.reserve(machine.instructionOffsets.size());
  uint32_t offset = 0;
  for (const uint32_t intended : machine.instructionOffsets) {
    std::optional<decode::Instruction> instruction = decode::instructionAt(machine.code, offset, syntax, symbols);
    require(instruction && offset == intended, "Zydis does not read the instructions that were assembled");
    offset += instruction->length;
    listing.push_back(std::move(*instruction));
  }
  return listing;
}

}  // namespace spillway
