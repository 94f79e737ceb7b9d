#include "core/compile/listing.h"

#include "core/base/check.h"

namespace spillway {

std::vector<decode::Instruction> decodeFunction(const Compilation& compilation, FunctionId function,
                                                decode::Syntax syntax) {
  const object::Function& compiled = compilation.function(function);
  const decode::Symbols symbols = [&](int64_t offset) {
    const uint64_t address = compilation.addressOf(function) + static_cast<uint64_t>(offset);
    const std::optional<FunctionId> callee = compilation.functionAt(address);
    return callee && compilation.addressOf(*callee) == address ? std::string_view(compilation.function(*callee).name)
                                                               : std::string_view();
  };
  std::vector<decode::Instruction> listing;
  listing.reserve(compiled.instructionOffsets.size());
  uint32_t offset = 0;
  for (const uint32_t intended : compiled.instructionOffsets) {
    std::optional<decode::Instruction> instruction = decode::instructionAt(compiled.code, offset, syntax, symbols);
    require(instruction && offset == intended, "Zydis does not read the instructions that were assembled");
    offset += instruction->length;
    listing.push_back(std::move(*instruction));
  }
  return listing;
}

}  // namespace spillway
