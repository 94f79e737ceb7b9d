#include "core/front/assembly/idioms.h"

#include <algorithm>
#include <string>

#include "core/base/bits.h"
#include "core/front/assembly/addresses.h"
#include "core/front/assembly/registers.h"

namespace spillway::assembly {
namespace {

constexpr std::string_view kStringOperations =
    "movsb movsw movsd movsq cmpsb cmpsw cmpsd cmpsq stosb stosw stosd stosq lodsb lodsw lodsd lodsq scasb scasw scasd "
    "scasq insb insw insd outsb outsw outsd xlat";

bool hasRegisterOf(const Instruction& instruction, ZydisRegisterClass group) {
  return std::any_of(instruction.operands.begin(), instruction.operands.end(),
                     [&](const Operand& operand) { return operand.isRegister() && classOf(operand.reg) == group; });
}

void rename(Instruction& instruction, std::string_view name) {
  if (const Mnemonic* found = findMnemonic(name, Syntax::Nasm)) instruction.mnemonic.id = found->id;
}

/// `movq` is both a `mov` of eight bytes and an instruction of SSE's, and `movsb` both a `movsx` and a string's move.
void tellMovesApart(Instruction& instruction) {
  Mnemonic& mnemonic = instruction.mnemonic;
  const std::vector<Operand>& operands = instruction.operands;
  if (operands.size() != 2) return;
  const bool hasVector =
      hasRegisterOf(instruction, ZYDIS_REGCLASS_XMM) || hasRegisterOf(instruction, ZYDIS_REGCLASS_MMX);
  if (mnemonic.id == ZYDIS_MNEMONIC_MOVQ && !hasVector && instruction.syntax != Syntax::Nasm)
    mnemonic = {.id = ZYDIS_MNEMONIC_MOV, .size = 8};
  if (instruction.is("movd vmovd") && hasRegisterOf(instruction, ZYDIS_REGCLASS_GPR64))
    mnemonic.id = mnemonic.id == ZYDIS_MNEMONIC_MOVD ? ZYDIS_MNEMONIC_MOVQ : ZYDIS_MNEMONIC_VMOVQ;
  const bool isStringName = instruction.is("movsb movsw") || lowered(instruction.name) == "movsl";
  if (isStringName && operands[0].isRegister() && !mnemonic.isSizedByOperands && instruction.syntax == Syntax::Att) {
    const uint8_t from = mnemonic.id == ZYDIS_MNEMONIC_MOVSB ? 1 : mnemonic.id == ZYDIS_MNEMONIC_MOVSW ? 2 : 4;
    mnemonic = {.id = ZYDIS_MNEMONIC_MOVSX, .sourceSize = from};
  }
  const unsigned from =
      operands[1].isRegister() ? bytesOf(operands[1].reg) : std::max<unsigned>(operands[1].size, mnemonic.sourceSize);
  if (mnemonic.id == ZYDIS_MNEMONIC_MOVSX && from == 4) mnemonic.id = ZYDIS_MNEMONIC_MOVSXD;
}

bool isFixedOperandOfString(const Operand& operand) {
  if (operand.isRegister())
    return operand.reg == ZYDIS_REGISTER_DX ||
           (isGeneral(operand.reg) && resized(operand.reg, 8) == ZYDIS_REGISTER_RAX);
  const ZydisRegister base = isGeneral(operand.base) ? resized(operand.base, 8) : ZYDIS_REGISTER_NONE;
  return operand.isMemory() && operand.index == ZYDIS_REGISTER_NONE && operand.value.isNumber() &&
         operand.value.number == 0 &&
         (base == ZYDIS_REGISTER_RSI || base == ZYDIS_REGISTER_RDI || base == ZYDIS_REGISTER_RBX);
}

/// Those of `stos %al, %es:(%rdi)` can be no others, and say at most a size and a segment.
void dropOperandsOfString(Instruction& instruction) {
  std::vector<Operand>& operands = instruction.operands;
  if (operands.size() > 2 || !std::all_of(operands.begin(), operands.end(), isFixedOperandOfString)) return;
  unsigned size = 0;
  bool hasShortAddress = false;
  for (const Operand& operand : operands) {
    if (operand.reg != ZYDIS_REGISTER_DX)
      size = std::max(size, operand.isRegister() ? bytesOf(operand.reg) : operand.size);
    hasShortAddress |= operand.isMemory() && bytesOfAddress(operand) == 4;
    if (operand.segment == ZYDIS_REGISTER_FS || operand.segment == ZYDIS_REGISTER_GS)
      instruction.prefixes.push_back(*prefixNamed(ZydisRegisterGetString(operand.segment)));
  }
  if (hasShortAddress) instruction.prefixes.push_back(kAddressSize);
  std::string name = ZydisMnemonicGetString(instruction.mnemonic.id);
  const char letter = size == 1 ? 'b' : size == 2 ? 'w' : size == 4 ? 'd' : 'q';
  if (size != 0 && instruction.mnemonic.isSizedByOperands) {
    name.back() = letter;
    rename(instruction, name);
    instruction.mnemonic.isSizedByOperands = false;
  }
  if (size == 0 || name == "xlat" || ZydisMnemonicGetString(instruction.mnemonic.id)[name.size() - 1] == letter)
    operands.clear();
}

void addImpliedOperands(Instruction& instruction) {
  std::vector<Operand>& operands = instruction.operands;
  if (instruction.mnemonic.predicate) operands.push_back(immediateOperand(*instruction.mnemonic.predicate));
  if (operands.size() == 1 && instruction.is(kShifts)) operands.push_back(immediateOperand(1));
  if (operands.size() != 2) return;
  if (instruction.is("shld shrd")) operands.push_back(registerOperand(ZYDIS_REGISTER_CL));
  if (instruction.mnemonic.id == ZYDIS_MNEMONIC_IMUL && operands[0].isRegister() && operands[1].isImmediate())
    operands.insert(operands.begin(), Operand(operands[0]));
}

void spellOutX87(Instruction& instruction) {
  constexpr std::string_view kArithmetic = "fadd fsub fsubr fmul fdiv fdivr";
  constexpr std::string_view kPopping = "faddp fsubp fsubrp fmulp fdivp fdivrp";
  std::vector<Operand>& operands = instruction.operands;
  const Operand top = registerOperand(ZYDIS_REGISTER_ST0);
  if (operands.empty() && instruction.is(kArithmetic))
    rename(instruction, ZydisMnemonicGetString(instruction.mnemonic.id) + std::string("p"));
  const bool pops = instruction.is(kPopping);
  if (operands.empty() && (pops || instruction.is("fxch fcom fcomp fucom fucomp fcomi fcomip fucomi fucomip")))
    operands.push_back(registerOperand(ZYDIS_REGISTER_ST1));
  if (operands.empty() && instruction.mnemonic.id == ZYDIS_MNEMONIC_FNSTSW)
    operands.push_back(registerOperand(ZYDIS_REGISTER_AX));
  if (!hasRegisterOf(instruction, ZYDIS_REGCLASS_X87)) return;
  if (pops && operands.size() == 2 && operands[0].reg == top.reg && instruction.is("faddp fmulp"))
    std::swap(operands[0], operands[1]);
  if (pops && operands.size() == 1) operands.push_back(top);
  // An early assembler mixed up fsub with fsubr, and fdiv with fdivr, where the result is not st(0). GNU's follows it.
  std::string name = ZydisMnemonicGetString(instruction.mnemonic.id);
  const bool isMixedUp = instruction.syntax == Syntax::Att && (name.starts_with("fsub") || name.starts_with("fdiv")) &&
                         operands.size() == 2 && (pops || operands[0].reg != top.reg);
  constexpr size_t kStem = 4;
  if (isMixedUp) rename(instruction, name[kStem] == 'r' ? name.erase(kStem, 1) : name.insert(kStem, "r"));
}

/// NASM lets an immediate state the size, and moves to 32 bits of a register what fits there.
void spellOutImmediate(Instruction& instruction) {
  Operand* immediate = instruction.find(Operand::Is::Immediate);
  if (immediate == nullptr) return;
  Operand& first = instruction.operands.front();
  if (first.isMemory() && first.size == 0 && !instruction.is(kShifts) && !instruction.is("bt bts btr btc"))
    first.size = instruction.operands.size() == 2 ? immediate->size : 0;
  // A size that is stated is that of the field, which the processor extends by its sign.
  if (immediate->value.isNumber() && immediate->size > 0 && immediate->size < 8 && immediate->size != 2 &&
      instruction.mnemonic.id != ZYDIS_MNEMONIC_MOV && instruction.syntax == Syntax::Nasm &&
      fitsInBytes(immediate->value.number, immediate->size))
    immediate->value.number = signExtend(immediate->value.number, 8 * immediate->size);
  if (instruction.mnemonic.id == ZYDIS_MNEMONIC_PUSH && immediate->size == 2) instruction.mnemonic.size = 2;
  const bool loadsRegister =
      instruction.mnemonic.id == ZYDIS_MNEMONIC_MOV && classOf(first.reg) == ZYDIS_REGCLASS_GPR64;
  if (instruction.syntax != Syntax::Nasm || !loadsRegister) return;
  if (!immediate->value.isNumber()) {
    instruction.mnemonic.isWide = immediate->size != 4;
  } else if (!immediate->isStrict && (immediate->size != 4 || immediate->value.number > INT32_MAX) &&
             static_cast<uint64_t>(immediate->value.number) <= UINT32_MAX) {
    first.reg = resized(first.reg, 4);
  }
}

/// Zydis has the one-byte form only with the accumulator last, and puts the last in ModRM's reg field, as NASM does
/// not.
void spellOutExchange(Instruction& instruction) {
  std::vector<Operand>& operands = instruction.operands;
  if (operands.size() != 2 || !isGeneral(operands[0].reg) || !isGeneral(operands[1].reg)) return;
  const bool isGnu = instruction.syntax != Syntax::Nasm;
  const auto isAccumulator = [](ZydisRegister reg) {
    return bytesOf(reg) > 1 && resized(reg, 8) == ZYDIS_REGISTER_RAX;
  };
  const ZydisRegister first = operands[0].reg;
  if (isAccumulator(first) || (!isGnu && !isAccumulator(operands[1].reg))) std::swap(operands[0], operands[1]);
  if (operands[0].reg != operands[1].reg || (first != ZYDIS_REGISTER_AX && !(isGnu && first == ZYDIS_REGISTER_RAX)))
    return;
  if (first == ZYDIS_REGISTER_AX) instruction.prefixes.push_back(kOperandSize);
  instruction.mnemonic = {ZYDIS_MNEMONIC_NOP};
  operands.clear();
}

/// Where only the low part of a register matters, any name for it will do, but Zydis knows one.
void narrowRegisters(Instruction& instruction) {
  constexpr std::string_view kOfLanes =
      "pmovmskb vpmovmskb movmskps movmskpd vmovmskps vmovmskpd pextrb pextrw vpextrb vpextrw pinsrb pinsrw vpinsrb "
      "vpinsrw extractps vextractps";
  std::vector<Operand>& operands = instruction.operands;
  if (operands.size() < 2) return;
  if (instruction.mnemonic.id == ZYDIS_MNEMONIC_MOV && hasRegisterOf(instruction, ZYDIS_REGCLASS_SEGMENT)) {
    instruction.mnemonic.size = 0;
    if (classOf(operands[0].reg) == ZYDIS_REGCLASS_GPR64) operands[0].reg = resized(operands[0].reg, 4);
    if (isGeneral(operands[1].reg) && bytesOf(operands[1].reg) > 2) operands[1].reg = resized(operands[1].reg, 2);
  }
  if (instruction.mnemonic.id == ZYDIS_MNEMONIC_LSL && classOf(operands[1].reg) == ZYDIS_REGCLASS_GPR64)
    operands[1].reg = resized(operands[1].reg, 4);
  if (!instruction.is(kOfLanes)) return;
  for (Operand& operand : operands) {
    if (isGeneral(operand.reg) && !isHighByte(operand.reg)) operand.reg = resized(operand.reg, 4);
  }
}

/// GNU's `int $3` is the breakpoint of one byte.
void spellOutInterrupt(Instruction& instruction) {
  const std::vector<Operand>& operands = instruction.operands;
  if (instruction.syntax == Syntax::Nasm || operands.size() != 1 || !operands[0].isImmediate() ||
      !operands[0].value.isNumber() || operands[0].value.number != 3)
    return;
  instruction.mnemonic.id = ZYDIS_MNEMONIC_INT3;
  instruction.operands.clear();
}

bool isAlwaysThere(const Instruction& instruction, const Operand& last) {
  if (last.reg == ZYDIS_REGISTER_XMM0) return instruction.is("blendvps blendvpd pblendvb sha256rnds2");
  return last.reg == ZYDIS_REGISTER_ST0;
}

}  // namespace

Instruction spelledOut(Instruction instruction) {
  tellMovesApart(instruction);
  if (!instruction.operands.empty() && instruction.is(kStringOperations)) dropOperandsOfString(instruction);
  spellOutImmediate(instruction);
  addImpliedOperands(instruction);
  if (ZydisMnemonicGetString(instruction.mnemonic.id)[0] == 'f') spellOutX87(instruction);
  if (instruction.mnemonic.id == ZYDIS_MNEMONIC_XCHG) spellOutExchange(instruction);
  if (instruction.mnemonic.id == ZYDIS_MNEMONIC_INT) spellOutInterrupt(instruction);
  narrowRegisters(instruction);
  return instruction;
}

std::vector<Instruction> otherReadingsOf(const Instruction& instruction) {
  std::vector<Instruction> readings;
  const std::vector<Operand>& operands = instruction.operands;
  const auto add = [&](std::vector<Operand> others) {
    readings.emplace_back(instruction).operands = std::move(others);
  };
  if (operands.empty() && instruction.is("vmrun vmload vmsave")) add({registerOperand(ZYDIS_REGISTER_RAX)});
  if (operands.empty()) return readings;
  if (operands.size() == 2 && instruction.is("test xchg") && !operands[0].isImmediate() && !operands[1].isImmediate())
    add({operands[1], operands[0]});
  if (operands.size() > 1 && isAlwaysThere(instruction, operands.back()) &&
      instruction.mnemonic.id != ZYDIS_MNEMONIC_FLD)
    add({operands.begin(), operands.end() - 1});
  if (operands.size() == 1 && classOf(operands[0].reg) == ZYDIS_REGCLASS_X87)
    add({registerOperand(ZYDIS_REGISTER_ST0), operands[0]});
  if (operands.size() == 2 && operands[0].reg == ZYDIS_REGISTER_ST0 && instruction.is("fxch fcom fcomp fucom fucomp"))
    add({operands[1]});
  if (operands.size() == 2 && instruction.is("div idiv") && instruction.syntax != Syntax::Nasm &&
      isGeneral(operands[1].reg) && operands[0].reg == resized(ZYDIS_REGISTER_RAX, bytesOf(operands[1].reg)))
    add({operands[1]});
  if (instruction.is("monitor mwait monitorx mwaitx")) add({});
  // NASM lets AVX leave out a first source that is the destination.
  if (instruction.syntax == Syntax::Nasm && isVector(operands[0].reg) && operands.size() > 1 &&
      ZydisMnemonicGetString(instruction.mnemonic.id)[0] == 'v') {
    add(operands);
    readings.back().operands.insert(readings.back().operands.begin(), operands[0]);
  }
  return readings;
}

}  // namespace spillway::assembly
