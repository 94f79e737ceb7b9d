#include "core/compile/listing.h"

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "core/base/check.h"

namespace spillway {
namespace {

/// The name for where the bytes of the instruction at `start` lead, if that is where its relocation meant them to.
std::string nameOfTarget(const Compilation& compilation, FunctionId function, uint32_t start, int64_t target) {
  const object::Function& compiled = compilation.function(function);
  const auto next = std::partition_point(compiled.relocations.begin(), compiled.relocations.end(),
                                         [&](const Relocation& each) { return each.offset < start; });
  if (next == compiled.relocations.end() || compiled.instructionAt(next->offset) != compiled.instructionAt(start))
    return "";
  const uint64_t reached = compilation.addressOf(function) + static_cast<uint64_t>(target);
  if (static_cast<int64_t>(reached - compilation.addressOf(next->target)) != next->addend) return "";
  const std::string name = compilation.nameOf(next->target);
  return next->addend == 0 ? name : fmt::format("{}{:+#x}", name, next->addend);
}

}  // namespace

std::vector<decode::Instruction> decodeFunction(const Compilation& compilation, FunctionId function,
                                                decode::Syntax syntax) {
  const object::Function& compiled = compilation.function(function);
  uint32_t offset = 0;
  const decode::Symbols symbols = [&](int64_t target) { return nameOfTarget(compilation, function, offset, target); };
  std::vector<decode::Instruction> listing;
  listing.reserve(compiled.instructionOffsets.size());
  for (const uint32_t intended : compiled.instructionOffsets) {
    std::optional<decode::Instruction> instruction = decode::instructionAt(compiled.code, offset, syntax, symbols);
    require(instruction && offset == intended, "Zydis does not read the instructions that were assembled");
    offset += instruction->length;
    listing.push_back(std::move(*instruction));
  }
  return listing;
}

}  // namespace spillway
