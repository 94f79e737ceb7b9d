#include "core/inspect/code/data_report.h"

#include <cstring>
#include <set>
#include <span>

#include "core/decode/decoded.h"

namespace spillway::inspect {
namespace {

// A move or a bitwise operation does not know what its bits stand for.
Type laneTypeIn(const ZydisDecodedOperand& operand, const ZydisDecodedInstruction& instruction) {
  const ZydisInstructionCategory category = instruction.meta.category;
  const bool isJustBits =
      category == ZYDIS_CATEGORY_LOGICAL_FP || (category == ZYDIS_CATEGORY_DATAXFER && operand.size > 64);
  if (!isJustBits && operand.element_type == ZYDIS_ELEMENT_TYPE_FLOAT32) return Type::F32;
  if (!isJustBits && operand.element_type == ZYDIS_ELEMENT_TYPE_FLOAT64) return Type::F64;
  if (operand.element_size <= 16) return operand.element_size <= 8 ? Type::I8 : Type::I16;
  return operand.element_size <= 32 ? Type::I32 : Type::I64;
}

/// As RuntimeEntry::PrintText takes one.
Slice textAt(uint32_t start, std::span<const uint8_t> data) {
  uint32_t length = 0;
  std::memcpy(&length, &data[start], sizeof length);
  return {start + uint32_t{sizeof length}, length};
}

}  // namespace

DataReport reportOnData(const Compilation& compilation, FunctionId function) {
  const object::Function& code = compilation.function(function);
  DataReport report = {.jumpTables = compilation.describe(function).locations.jumpTables};
  std::set<uint32_t> lookUps;
  for (const object::JumpTable& table : report.jumpTables) lookUps.insert(table.lookUp);
  std::set<uint32_t> reachSymbols;
  for (const Relocation& relocation : code.relocations) reachSymbols.insert(code.instructionAt(relocation.offset));
  for (uint32_t number = 0; number < code.instructionOffsets.size() && !code.data.empty(); ++number) {
    const uint32_t offset = code.instructionOffsets[number];
    const decode::Decoded decoded = *decode::decodeFirst(std::span(code.code).subspan(offset));
    const ZydisDecodedOperand* operand = decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY);
    if (operand == nullptr || operand->mem.base != ZYDIS_REGISTER_RIP || lookUps.contains(number)) continue;
    if (reachSymbols.contains(number)) continue;
    const auto start = static_cast<uint32_t>(operand->mem.disp.value + offset + decoded.info.length - code.dataOffset);
    if (operand->mem.type == ZYDIS_MEMOP_TYPE_AGEN) {
      report.constants.push_back({number, textAt(start, code.data)});
    } else {
      report.constants.push_back({number, {start, operand->size / 8U}, laneTypeIn(*operand, decoded.info)});
    }
  }
  return report;
}

}  // namespace spillway::inspect
