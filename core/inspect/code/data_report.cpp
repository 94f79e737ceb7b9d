#include "core/inspect/code/data_report.h"

#include <cstring>
#include <span>

#include "core/compile/stages.h"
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
  const CompiledFunction& compiled = compilation.stagesOf(function);
  DataReport report;
  for (uint32_t number = 0; number < code.instructionOffsets.size() && !code.data.empty(); ++number) {
    const uint32_t offset = code.instructionOffsets[number];
    const decode::Decoded decoded = *decode::decodeFirst(std::span(code.code).subspan(offset));
    const ZydisDecodedOperand* operand = decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY);
    if (operand == nullptr || operand->mem.base != ZYDIS_REGISTER_RIP) continue;
    const auto start = static_cast<uint32_t>(operand->mem.disp.value + offset + decoded.info.length - code.dataOffset);
    const lir::Instruction& origin = compiled.stages->lir.instructions[compiled.code.provenance[number].instruction];
    if (operand->mem.type != ZYDIS_MEMOP_TYPE_AGEN) {
      report.constants.push_back({number, {start, operand->size / 8U}, laneTypeIn(*operand, decoded.info)});
    } else if (origin.opcode != lir::Opcode::Switch) {
      report.constants.push_back({number, textAt(start, code.data)});
    } else {
      report.jumpTables.push_back({number, number + 3, start});
      const lir::Function& lir = compiled.stages->lir;
      for (const lir::BlockId block : lir.jumpTables[origin.target]) {
        const bool isEdge = lir.blocks[block].label.empty() && lir.successors[block].size() == 1;
        const std::string_view label = lir.blocks[isEdge ? lir.successors[block][0] : block].label;
        report.jumpTables.back().entries.push_back({compiled.code.blockStarts[block], std::string(label)});
      }
    }
  }
  return report;
}

}  // namespace spillway::inspect
