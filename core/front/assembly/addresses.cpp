#include "core/front/assembly/addresses.h"

#include <fmt/format.h>

#include "core/front/assembly/registers.h"

namespace spillway::assembly {
namespace {

bool isInstructionPointer(ZydisRegister reg) { return reg == ZYDIS_REGISTER_RIP || reg == ZYDIS_REGISTER_EIP; }

std::optional<Mistake> mistakeInPart(const Operand& memory, ZydisRegister reg, bool isIndex, Syntax syntax) {
  const bool isFine = reg == ZYDIS_REGISTER_NONE || (isGeneral(reg) && bytesOf(reg) >= 4) ||
                      isInstructionPointer(reg) || (isIndex && isVector(reg));
  if (isFine) return std::nullopt;
  return Mistake{memory.span, registerText(reg, syntax) + " cannot be part of an address",
                 isGeneral(reg) ? "extend it to " + registerText(resized(reg, 8), syntax) + ", and use that" : ""};
}

}  // namespace

void setScale(Statement& statement, Operand& memory, int64_t scale, Span span) {
  const bool isValid = scale == 1 || scale == 2 || scale == 4 || scale == 8;
  memory.scale = isValid ? static_cast<uint8_t>(scale) : 1;
  if (!isValid) statement.fail({span, fmt::format("the scale must be 1, 2, 4 or 8, not {}", scale)});
}

std::optional<Mistake> mistakeInAddress(const Operand& memory, Syntax syntax) {
  if (std::optional<Mistake> mistake = mistakeInPart(memory, memory.base, false, syntax)) return mistake;
  if (std::optional<Mistake> mistake = mistakeInPart(memory, memory.index, true, syntax)) return mistake;
  if (memory.index == ZYDIS_REGISTER_NONE) return std::nullopt;
  if (isInstructionPointer(memory.base) || isInstructionPointer(memory.index)) {
    return Mistake{memory.span, "an address that is relative to rip can have no other register",
                   "put the label's address in a register with lea, and index that"};
  }
  if (memory.index == ZYDIS_REGISTER_RSP || memory.index == ZYDIS_REGISTER_ESP)
    return Mistake{memory.span, registerText(memory.index, syntax) + " cannot be an index", "make it the base"};
  if (memory.base == ZYDIS_REGISTER_NONE || isVector(memory.index) || bytesOf(memory.base) == bytesOf(memory.index))
    return std::nullopt;
  const ZydisRegister narrow = bytesOf(memory.base) == 4 ? memory.base : memory.index;
  return Mistake{memory.span,
                 fmt::format("{} and {} differ in size, so they cannot be in one address",
                             registerText(memory.base, syntax), registerText(memory.index, syntax)),
                 "write " + registerText(resized(narrow, 8), syntax)};
}

unsigned bytesOfAddress(const Operand& memory) {
  const ZydisRegister reg = memory.base != ZYDIS_REGISTER_NONE ? memory.base : memory.index;
  return classOf(reg) == ZYDIS_REGCLASS_GPR32 || reg == ZYDIS_REGISTER_EIP ? 4 : 8;
}

}  // namespace spillway::assembly
