#include "core/compile/listing.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <string>

#include <fmt/format.h>

#include "core/base/check.h"
#include "core/base/text.h"

namespace spillway {
namespace {

/// The label that assembly has at the target, if it has one; else the symbol, and the distance from it.
std::string nameOfPlace(const Compilation& compilation, const Relocation& relocation, uint64_t from) {
  const Symbol target = relocation.target;
  if (target.is() == Symbol::Is::Function && relocation.addend != 0) {
    const auto& code = compilation.program().functions[target.function()].machineCode;
    const program::MachineCode::Label* label = code ? code->labelAt(relocation.addend) : nullptr;
    if (label != nullptr && numberIn(label->name))
      return label->name + (compilation.addressOf(target) + label->offset <= from ? 'b' : 'f');
    if (label != nullptr) return label->name;
  }
  const std::string name = compilation.nameOf(target);
  return relocation.addend == 0 ? name : fmt::format("{}{:+#x}", name, relocation.addend);
}

}  // namespace

std::span<const Relocation> relocationsOf(const object::Function& function, uint32_t instruction) {
  const std::vector<Relocation>& all = function.relocations;
  const auto firstFrom = [&](uint32_t number) {
    const auto isEarlier = [&](const Relocation& each) {
      return number == function.instructionOffsets.size() || each.offset < function.instructionOffsets[number];
    };
    return static_cast<size_t>(std::partition_point(all.begin(), all.end(), isEarlier) - all.begin());
  };
  return std::span(all).subspan(firstFrom(instruction), firstFrom(instruction + 1) - firstFrom(instruction));
}

bool isData(const Compilation& compilation, FunctionId function, uint32_t instruction) {
  const auto& code = compilation.program().functions[function].machineCode;
  return code && code->pieces[instruction].is == program::MachineCode::Piece::Is::Data;
}

std::vector<decode::Instruction> decodeFunction(const Compilation& compilation, FunctionId function,
                                                decode::Syntax syntax) {
  const object::Function& compiled = compilation.function(function);
  const uint64_t start = compilation.addressOf(function);
  std::vector<decode::Instruction> listing;
  listing.reserve(compiled.instructionOffsets.size());
  for (uint32_t number = 0; number < compiled.instructionOffsets.size(); ++number) {
    const uint32_t offset = compiled.instructionOffsets[number];
    const std::span<const uint8_t> bytes = compiled.bytesOf(number);
    if (isData(compilation, function, number)) {
      listing.push_back({static_cast<uint8_t>(bytes.size()), fmt::format(".byte {:#04x}", fmt::join(bytes, ", "))});
      continue;
    }
    // A name is shown only where the bytes do lead to it.
    std::vector<decode::FieldName> names;
    for (const Relocation& relocation : relocationsOf(compiled, number)) {
      const uint64_t value = relocation.valueFor(compilation.addressOf(relocation.target), start);
      if (std::memcmp(&compiled.code[relocation.offset], &value, relocation.form.size) != 0) continue;
      names.push_back({relocation.offset, nameOfPlace(compilation, relocation, start + offset)});
    }
    std::optional<decode::Instruction> instruction = decode::instructionAt(compiled.code, offset, syntax, names);
    require(instruction && instruction->length == bytes.size(),
            "Zydis does not read the instructions that were assembled");
    listing.push_back(std::move(*instruction));
  }
  return listing;
}

}  // namespace spillway
