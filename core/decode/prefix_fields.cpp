// What comes before the opcode: legacy prefixes, REX, VEX and EVEX.

#include <algorithm>
#include <vector>

#include "core/decode/explain.h"

namespace spillway::decode {
namespace {

using Clauses = std::vector<std::string>;

std::string joined(const Clauses& clauses) { return fmt::format("{}", fmt::join(clauses, "; ")); }

ZydisRegister registerIn(const Decoded& decoded, ZydisOperandEncoding place) {
  const ZydisDecodedOperand* operand = decoded.operandIn(place);
  return operand != nullptr && operand->type == ZYDIS_OPERAND_TYPE_REGISTER ? operand->reg.value : ZYDIS_REGISTER_NONE;
}

/// The three-bit field that one of the bits R, X and B extends, and the register that they name together.
struct Extended {
  std::string_view field;
  ZydisRegister reg;
};

Extended extendedByR(const Decoded& decoded) { return {"reg", registerIn(decoded, ZYDIS_OPERAND_ENCODING_MODRM_REG)}; }

Extended extendedByX(const Decoded& decoded) {
  const ZydisDecodedOperand* memory = decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY);
  return {"index", memory != nullptr ? memory->mem.index : ZYDIS_REGISTER_NONE};
}

Extended extendedByB(const Decoded& decoded) {
  if (const ZydisDecodedOperand* memory = decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY)) {
    const ZydisRegister base = memory->mem.base == ZYDIS_REGISTER_RIP ? ZYDIS_REGISTER_NONE : memory->mem.base;
    return {decoded.has(ZYDIS_ATTRIB_HAS_SIB) ? "base" : "rm", base};
  }
  if (decoded.has(ZYDIS_ATTRIB_HAS_MODRM)) return {"rm", registerIn(decoded, ZYDIS_OPERAND_ENCODING_MODRM_RM)};
  return {"reg", registerIn(decoded, ZYDIS_OPERAND_ENCODING_OPCODE)};
}

/// Explains a register's fourth bit. VEX and EVEX store it inverted, which a name like `~R` shows.
void takeExtension(FieldBuilder& field, std::string_view name, const Extended& extended, Clauses& clauses) {
  const bool isInverted = name.front() == '~';
  const bool adds = (field.peek(1) != 0) != isInverted;
  if (extended.reg == ZYDIS_REGISTER_NONE) {
    field.take(1, name, "unused");
  } else if (adds) {
    field.take(1, name, fmt::format("{} + 8: {}", extended.field, nameOf(extended.reg)));
    clauses.push_back(fmt::format("{}: reaches {}", name.back(), nameOf(extended.reg)));
  } else {
    field.take(1, name, fmt::format("{} + 0: {}", extended.field, nameOf(extended.reg)));
  }
}

bool hasGeneralOperand(const Decoded& decoded) {
  const auto operands = decoded.operands();
  return std::any_of(operands.begin(), operands.end(), [](const ZydisDecodedOperand& operand) {
    return operand.type == ZYDIS_OPERAND_TYPE_REGISTER && operand.reg.value <= ZYDIS_REGISTER_R15;
  });
}

void takeWide(const Decoded& decoded, FieldBuilder& field, Clauses& clauses) {
  const bool sizesLanes = decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX && !hasGeneralOperand(decoded);
  if (sizesLanes || decoded.mnemonic().starts_with('k')) {
    field.take(1, "W", "part of the opcode");
  } else if (field.peek(1) == 0) {
    field.take(1, "W", "default operand size");
  } else if (decoded.info.operand_width == 64 && decoded.info.mnemonic != ZYDIS_MNEMONIC_VPERMQ) {
    field.take(1, "W", "64-bit operand");
    clauses.emplace_back("W: 64-bit operand");
  } else {
    field.take(1, "W", "part of the opcode");
  }
}

// The same four numbers name ah, ch, dh and bh in an instruction without REX.
void noteByteRegisters(const Decoded& decoded, Clauses& clauses) {
  for (const ZydisDecodedOperand& operand : decoded.operands()) {
    if (operand.type != ZYDIS_OPERAND_TYPE_REGISTER) continue;
    const ZydisRegister reg = operand.reg.value;
    if (reg < ZYDIS_REGISTER_SPL || reg > ZYDIS_REGISTER_DIL) continue;
    const auto legacy = static_cast<ZydisRegister>(ZYDIS_REGISTER_AH + (reg - ZYDIS_REGISTER_SPL));
    clauses.push_back(fmt::format("without a REX prefix, {} would be read as {}", nameOf(reg), nameOf(legacy)));
    return;
  }
}

void takeMap(FieldBuilder& field, unsigned width) {
  static constexpr std::array<std::string_view, 4> kEscapes = {"", "0f", "0f 38", "0f 3a"};
  const unsigned map = field.peek(width);
  const bool hasEscape = map > 0 && map < kEscapes.size();
  field.take(width, "map", hasEscape ? fmt::format("opcode as after {}", kEscapes[map]) : fmt::format("table {}", map));
}

void takeExtraRegister(const Decoded& decoded, FieldBuilder& field, Clauses& clauses) {
  const ZydisRegister reg = registerIn(decoded, ZYDIS_OPERAND_ENCODING_NDSNDD);
  if (reg == ZYDIS_REGISTER_NONE) {
    field.take(4, "~vvvv", "no extra register");
    return;
  }
  field.take(4, "~vvvv", fmt::format("inverted {}: {}", ~field.peek(4) & 15, nameOf(reg)));
  clauses.push_back(fmt::format("vvvv: one more operand, {}", nameOf(reg)));
}

void takeImpliedPrefix(FieldBuilder& field) {
  static constexpr std::array<std::string_view, 4> kMeanings = {"no prefix implied", "as with the prefix 66",
                                                                "as with the prefix f3", "as with the prefix f2"};
  field.take(2, "pp", kMeanings[field.peek(2)]);
}

std::string vectorLength(const Decoded& decoded) {
  if (decoded.mnemonic().starts_with('k') || decoded.info.mnemonic == ZYDIS_MNEMONIC_VZEROUPPER)
    return "part of the opcode";
  const bool namesScalar = decoded.mnemonic().ends_with("ss") || decoded.mnemonic().ends_with("sd");
  const bool isPacked = decoded.mnemonic().starts_with("vp") || decoded.mnemonic().starts_with("vbroadcast");
  for (const ZydisDecodedOperand& operand : decoded.operands()) {
    if (operand.size >= 128 && (isPacked || !namesScalar) && decoded.info.meta.category != ZYDIS_CATEGORY_CONVERT) {
      return fmt::format("{}-bit vectors", decoded.info.avx.vector_length);
    }
  }
  return "scalar";
}

/// Explains a vector register's fifth bit, which EVEX alone has, and stores inverted.
void takeFifthBit(FieldBuilder& field, std::string_view name, const Extended& extended, Clauses& clauses) {
  if (extended.reg < ZYDIS_REGISTER_XMM0 || extended.reg > ZYDIS_REGISTER_ZMM31) return field.take(1, name, "unused");
  const bool adds = field.peek(1) == 0;
  field.take(1, name, fmt::format("{} + {}: {}", extended.field, adds ? 16 : 0, nameOf(extended.reg)));
  if (adds) clauses.push_back(fmt::format("{}: reaches {}", name.substr(1), nameOf(extended.reg)));
}

std::string_view fateOfOtherLanes(const Decoded& decoded) {
  if (decoded.info.raw.evex.aaa == 0) return "unused: there is no mask";
  if (decoded.info.raw.evex.z != 0) return "the other lanes become 0";
  return decoded.mnemonic().find("blendm") != std::string_view::npos ? "the other lanes are vvvv's"
                                                                     : "the other lanes are kept";
}

void takeMask(const Decoded& decoded, FieldBuilder& field, Clauses& clauses) {
  const unsigned number = field.peek(3);
  field.take(3, "aaa", number == 0 ? "no mask" : fmt::format("masked by k{}", number));
  if (number != 0)
    clauses.push_back(fmt::format("aaa: k{} picks the lanes, and {}", number, fateOfOtherLanes(decoded)));
}

std::string_view effectOfPrefix(const Decoded& decoded, uint8_t byte) {
  switch (byte) {
    case 0x66:
      return "operand size: 16 bits instead of 32";
    case 0x67:
      return "address size: 32 bits instead of 64";
    case 0xf0:
      return "lock: no other core comes between the read and the write";
    case 0xf2:
    case 0xf3:
      if (decoded.has(ZYDIS_ATTRIB_HAS_REP)) return "rep: repeats the instruction rcx times";
      return decoded.has(ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE) ? "repeats up to rcx times" : "a hint";
    case 0x64:
      return "the address is relative to the segment fs";
    case 0x65:
      return "the address is relative to the segment gs";
    default:
      return "a hint";
  }
}

}  // namespace

Field explainPrefix(const Decoded& decoded, FieldBuilder field, ZydisPrefixType role) {
  // Zydis counts a `rep` as mandatory, but it does not pick another instruction.
  const bool repeats = decoded.info.meta.category == ZYDIS_CATEGORY_STRINGOP;
  if (role == ZYDIS_PREFIX_TYPE_IGNORED) return field.finish("has no effect on this instruction");
  if (role == ZYDIS_PREFIX_TYPE_EFFECTIVE || repeats)
    return field.finish(std::string(effectOfPrefix(decoded, field.peek(8))));
  return field.finish(
      fmt::format("part of the opcode here: it picks {} from the instructions that share it", decoded.mnemonic()));
}

// 0100 W R X B
Field explainRex(const Decoded& decoded, FieldBuilder field) {
  Clauses clauses;
  field.take(4, "REX", "marks a REX prefix");
  takeWide(decoded, field, clauses);
  takeExtension(field, "R", extendedByR(decoded), clauses);
  takeExtension(field, "X", extendedByX(decoded), clauses);
  takeExtension(field, "B", extendedByB(decoded), clauses);
  noteByteRegisters(decoded, clauses);
  return field.finish(clauses.empty() ? "changes nothing here" : joined(clauses));
}

// c5  ~R ~vvvv L pp
// c4  ~R ~X ~B mmmmm   W ~vvvv L pp
Field explainVex(const Decoded& decoded, FieldBuilder field) {
  const bool isShort = field.bytes().size() == 2;
  Clauses clauses = {isShort ? "two bytes that stand for a prefix, REX and the escape 0f"
                             : "three bytes, since two have no room for X, B, W or an escape other than 0f"};
  field.take(8, "VEX", isShort ? "two-byte VEX" : "three-byte VEX");
  takeExtension(field, "~R", extendedByR(decoded), clauses);
  if (!isShort) {
    takeExtension(field, "~X", extendedByX(decoded), clauses);
    takeExtension(field, "~B", extendedByB(decoded), clauses);
    takeMap(field, 5);
    takeWide(decoded, field, clauses);
  }
  takeExtraRegister(decoded, field, clauses);
  field.take(1, "L", vectorLength(decoded));
  takeImpliedPrefix(field);
  return field.finish(joined(clauses));
}

// 62  ~R ~X ~B ~R' 0 mmm   W ~vvvv 1 pp   z L'L b ~V' aaa
Field explainEvex(const Decoded& decoded, FieldBuilder field) {
  Clauses clauses = {"four bytes that add 32 registers, masks and 512 bits to what VEX says"};
  field.take(8, "EVEX", "marks an EVEX prefix");
  takeExtension(field, "~R", extendedByR(decoded), clauses);
  if (decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY) != nullptr) {
    takeExtension(field, "~X", extendedByX(decoded), clauses);
  } else {
    takeFifthBit(field, "~X", extendedByB(decoded), clauses);
  }
  takeExtension(field, "~B", extendedByB(decoded), clauses);
  takeFifthBit(field, "~R'", extendedByR(decoded), clauses);
  field.take(1, "0", "always 0");
  takeMap(field, 3);
  takeWide(decoded, field, clauses);
  takeExtraRegister(decoded, field, clauses);
  field.take(1, "1", "always 1");
  takeImpliedPrefix(field);
  field.take(1, "z", fateOfOtherLanes(decoded));
  const bool rounds = decoded.info.avx.rounding.mode != ZYDIS_ROUNDING_MODE_INVALID;
  field.take(2, "L'L", rounds ? "the rounding mode" : vectorLength(decoded));
  field.take(1, "b", field.peek(1) == 0 ? "no broadcast" : "broadcast or rounding");
  takeFifthBit(field, "~V'", {"vvvv", registerIn(decoded, ZYDIS_OPERAND_ENCODING_NDSNDD)}, clauses);
  takeMask(decoded, field, clauses);
  return field.finish(joined(clauses));
}

}  // namespace spillway::decode
