// What the instruction does: its opcode, and the immediate that goes with it.

#include "core/base/bits.h"
#include "core/decode/explain.h"

namespace spillway::decode {
namespace {

struct ConditionWords {
  std::string_view name;
  std::string_view flags;
};

/// In the order of their numbers. An odd one is the opposite of the one before it.
constexpr std::array<ConditionWords, 16> kConditions = {{
    {"overflow", "OF = 1"},
    {"no overflow", "OF = 0"},
    {"below (unsigned <)", "CF = 1"},
    {"not below (unsigned >=)", "CF = 0"},
    {"zero (equal)", "ZF = 1"},
    {"not zero (not equal)", "ZF = 0"},
    {"not above (unsigned <=)", "CF = 1 or ZF = 1"},
    {"above (unsigned >)", "CF = 0 and ZF = 0"},
    {"negative", "SF = 1"},
    {"not negative", "SF = 0"},
    {"parity (a NaN compared)", "PF = 1"},
    {"no parity (no NaN)", "PF = 0"},
    {"less (signed <)", "SF != OF"},
    {"not less (signed >=)", "SF = OF"},
    {"not greater (signed <=)", "ZF = 1 or SF != OF"},
    {"greater (signed >)", "ZF = 0 and SF = OF"},
}};

std::string registerNotation(const ZydisDecodedOperand& operand) {
  const ZydisRegister reg = operand.reg.value;
  if (operand.encoding == ZYDIS_OPERAND_ENCODING_NONE) return std::string(nameOf(reg));
  if (reg >= ZYDIS_REGISTER_AL && reg <= ZYDIS_REGISTER_R15) return fmt::format("r{}", operand.size);
  const std::string_view name = nameOf(reg);
  return std::string(name.substr(0, name.find_first_of("0123456789")));
}

std::string immediateNotation(const Decoded& decoded, const ZydisDecodedOperand& operand) {
  if (operand.encoding == ZYDIS_OPERAND_ENCODING_NONE) return fmt::format("{}", operand.imm.value.u);
  return fmt::format("{}{}", operand.imm.is_relative ? "rel" : "imm", decoded.info.raw.imm[0].size);
}

std::string notationOf(const Decoded& decoded, const ZydisDecodedOperand& operand) {
  if (operand.type == ZYDIS_OPERAND_TYPE_REGISTER) return registerNotation(operand);
  if (operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE) return immediateNotation(decoded, operand);
  return operand.mem.type == ZYDIS_MEMOP_TYPE_AGEN ? "m" : fmt::format("m{}", operand.size);
}

/// The instruction as a manual would head it: `add m64, imm8`.
std::string formOf(const Decoded& decoded) {
  std::string form(decoded.mnemonic());
  for (const ZydisDecodedOperand& operand : decoded.dataOperands()) {
    form += operand.id == 0 ? " " : ", ";
    form += notationOf(decoded, operand);
  }
  return form;
}

void takeEscapes(FieldBuilder& field) {
  const size_t count = field.bytes().size() - 1;
  if (count >= 1) field.take(8, "escape", "to the second table");
  if (count == 2) field.take(8, "escape", "on to a third table");
}

std::string takeCondition(const Decoded& decoded, FieldBuilder& field, unsigned number) {
  const std::string_view action = decoded.info.meta.category == ZYDIS_CATEGORY_CMOV    ? "move if"
                                  : decoded.info.meta.category == ZYDIS_CATEGORY_SETCC ? "set to 1 if"
                                                                                       : "jump if";
  const ConditionWords& words = kConditions[number];
  field.take(4, "opcode", action);
  field.take(4, "condition", words.name);
  return fmt::format("{}: {} {}, that is, if {}", formOf(decoded), action, words.name, words.flags);
}

std::string takeRegister(const Decoded& decoded, FieldBuilder& field, ZydisRegister reg) {
  field.take(5, "opcode", decoded.mnemonic());
  field.take(3, "reg", numbered(reg));
  return fmt::format("{}: the low three bits name {}, which saves a ModRM byte", formOf(decoded), nameOf(reg));
}

bool isInFirstTable(const Decoded& decoded) {
  return decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY &&
         decoded.info.opcode_map == ZYDIS_OPCODE_MAP_DEFAULT;
}

/// The 8086's arithmetic and `mov` come in fours, by direction and width.
bool hasDirectionBit(const Decoded& decoded) {
  const unsigned opcode = decoded.info.opcode;
  return isInFirstTable(decoded) && ((opcode & 0xc4) == 0 || (opcode & 0xfc) == 0x88);
}

bool hasSignExtensionBit(const Decoded& decoded) { return isInFirstTable(decoded) && decoded.info.opcode >> 2 == 0x20; }

void takeWidthBit(FieldBuilder& field) { field.take(1, "w", field.peek(1) == 0 ? "8 bits" : "wider than 8 bits"); }

std::string takeDirection(const Decoded& decoded, FieldBuilder& field) {
  field.take(6, "opcode", decoded.mnemonic());
  field.take(1, "d", field.peek(1) == 0 ? "operands are rm, reg" : "operands are reg, rm");
  takeWidthBit(field);
  return formOf(decoded);
}

std::string takeShared(const Decoded& decoded, FieldBuilder& field) {
  if (hasSignExtensionBit(decoded)) {
    field.take(6, "opcode", "arithmetic, immediate");
    field.take(1, "s", field.peek(1) == 0 ? "full-size immediate" : "a byte, sign-extended");
    takeWidthBit(field);
  } else {
    field.take(8, "opcode", "completed by ModRM's reg");
  }
  return fmt::format("{}: ModRM's reg field, {}, completes the opcode", formOf(decoded), decoded.info.raw.modrm.reg);
}

std::string takeLastByte(const Decoded& decoded, FieldBuilder& field) {
  if (const auto condition = decoded.condition()) return takeCondition(decoded, field, *condition);
  if (const ZydisDecodedOperand* operand = decoded.operandIn(ZYDIS_OPERAND_ENCODING_OPCODE)) {
    return takeRegister(decoded, field, operand->reg.value);
  }
  if (hasDirectionBit(decoded)) return takeDirection(decoded, field);
  if (decoded.has(ZYDIS_ATTRIB_HAS_MODRM) && decoded.operandIn(ZYDIS_OPERAND_ENCODING_MODRM_REG) == nullptr) {
    return takeShared(decoded, field);
  }
  field.take(8, "opcode", decoded.mnemonic());
  return formOf(decoded);
}

bool isNamed(const Decoded& decoded, std::string_view part) {
  return decoded.mnemonic().find(part) != std::string_view::npos;
}

Field explainPredicate(const Decoded& decoded, FieldBuilder& field) {
  static constexpr std::array<std::string_view, 8> kPredicates = {
      "equal",     "less",     "less or equal",     "unordered (a NaN)",
      "not equal", "not less", "not less or equal", "ordered (no NaN)"};
  const bool comparesFloats = !isNamed(decoded, "vpcmp");
  const unsigned number = field.peek(8);
  if (number >= kPredicates.size() || (!comparesFloats && number % 4 == 3))
    return field.finish(fmt::format("comparison number {}", number));
  field.take(5, "0", "unused here");
  field.take(3, "predicate", kPredicates[number]);
  return field.finish(fmt::format("each lane is tested for: {}", kPredicates[number]));
}

// 33 22 11 00
Field explainSelectors(FieldBuilder& field) {
  std::array<unsigned, 4> sources{};
  for (size_t lane = sources.size(); lane-- > 0;) {
    sources[lane] = field.peek(2);
    field.take(2, fmt::format("lane {}", lane), fmt::format("from lane {}", sources[lane]));
  }
  return field.finish(fmt::format("each four lanes come from the lanes {}", fmt::join(sources, ", ")));
}

Field explainFourthRegister(FieldBuilder& field, ZydisRegister reg) {
  field.take(4, "is4", nameOf(reg));
  field.take(4, "0", "unused");
  return field.finish(fmt::format("no number, but a fourth register: {}", nameOf(reg)));
}

// 0000 P S mm
Field explainRounding(FieldBuilder& field) {
  static constexpr std::array<std::string_view, 4> kModes = {"to nearest, ties to even", "down", "up", "towards zero"};
  field.take(4, "0", field.peek(4) == 0 ? "unused" : "fraction bits to keep");
  field.take(1, "P", field.peek(1) == 0 ? "inexact is signalled" : "inexact is not signalled");
  const bool usesMxcsr = field.peek(1) != 0;
  field.take(1, "S", usesMxcsr ? "mode from MXCSR" : "mode from this byte");
  const std::string_view mode = usesMxcsr ? "as MXCSR says" : kModes[field.peek(2)];
  field.take(2, "mode", mode);
  return field.finish(fmt::format("round {}", mode));
}

}  // namespace

Field explainOpcode(const Decoded& decoded, FieldBuilder field) {
  takeEscapes(field);
  return field.finish(takeLastByte(decoded, field));
}

Field explainImmediate(const Decoded& decoded, FieldBuilder field) {
  if (isNamed(decoded, "round") || isNamed(decoded, "rndscale")) return explainRounding(field);
  if (isNamed(decoded, "cmpp") || (isNamed(decoded, "vpcmp") && !isNamed(decoded, "str")))
    return explainPredicate(decoded, field);
  if (isNamed(decoded, "pshufd") || isNamed(decoded, "shufps") || isNamed(decoded, "vpermq"))
    return explainSelectors(field);
  if (isNamed(decoded, "ternlog"))
    return field.finish(fmt::format(
        "a truth table, {:08b}: the operands' three bits, read as a number, pick one of its bits", field.peek(8)));
  if (const ZydisDecodedOperand* fourth = decoded.operandIn(ZYDIS_OPERAND_ENCODING_IS4))
    return explainFourthRegister(field, fourth->reg.value);
  const auto& immediates = decoded.info.raw.imm;
  const auto& immediate = field.bytes().size() * 8 == immediates[0].size ? immediates[0] : immediates[1];
  const int64_t value = immediate.value.s;
  const std::string_view order = immediate.size > 8 ? ", lowest byte first" : "";
  if (immediate.is_relative) {
    return field.finish(
        fmt::format("{}{}: the distance from the end of this instruction to the target", inBothBases(value), order));
  }
  if (immediate.is_signed && immediate.size < decoded.info.operand_width) {
    return field.finish(fmt::format("{}{}, sign-extended from {} bits to {}", inBothBases(value), order, immediate.size,
                                    decoded.info.operand_width));
  }
  if (value >= 0) return field.finish(fmt::format("{}{}", inBothBases(value), order));
  return field.finish(
      fmt::format("{0:#x} ({0}, or {1} if signed){2}", zeroExtend(immediate.value.u, immediate.size), value, order));
}

}  // namespace spillway::decode
