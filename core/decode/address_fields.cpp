// Where the operands are: ModRM, SIB and the displacement.

#include "core/decode/explain.h"

namespace spillway::decode {
namespace {

constexpr unsigned kRegisterMode = 3;
constexpr unsigned kSibFollows = 4;
constexpr unsigned kNoBase = 5;

/// The memory operand. A few instructions have the bytes of one and ignore them, which reads as no address at all.
ZydisDecodedOperandMem addressOf(const Decoded& decoded) {
  const ZydisDecodedOperand* memory = decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY);
  return memory != nullptr ? memory->mem : ZydisDecodedOperandMem{};
}

bool isRipRelative(const Decoded& decoded) {
  return decoded.info.raw.modrm.mod == 0 && decoded.info.raw.modrm.rm == kNoBase;
}

std::string_view modeOf(const Decoded& decoded) {
  static constexpr std::array<std::string_view, 4> kModes = {"memory, no displacement", "memory + 8-bit offset",
                                                             "memory + 32-bit offset", "rm is a register"};
  const unsigned mod = decoded.info.raw.modrm.mod;
  return mod == 0 && decoded.info.raw.disp.size != 0 ? "memory, special case" : kModes[mod];
}

std::string takeReg(const Decoded& decoded, FieldBuilder& field) {
  if (const ZydisDecodedOperand* operand = decoded.operandIn(ZYDIS_OPERAND_ENCODING_MODRM_REG)) {
    field.take(3, "reg", numbered(operand->reg.value));
    return fmt::format("reg is {}", nameOf(operand->reg.value));
  }
  if (decoded.condition()) {
    field.take(3, "reg", "unused");
    return "reg is unused";
  }
  field.take(3, "reg", fmt::format("opcode /{}: {}", field.peek(3), decoded.mnemonic()));
  return fmt::format("reg picks {}", decoded.mnemonic());
}

std::string takeRegisterRm(const Decoded& decoded, FieldBuilder& field) {
  const ZydisDecodedOperand* operand = decoded.operandIn(ZYDIS_OPERAND_ENCODING_MODRM_RM);
  if (operand == nullptr || operand->type != ZYDIS_OPERAND_TYPE_REGISTER) {
    field.take(3, "rm", "part of the opcode");
    return "rm is part of the opcode";
  }
  field.take(3, "rm", numbered(operand->reg.value));
  return fmt::format("rm is {}", nameOf(operand->reg.value));
}

std::string takeMemoryRm(const Decoded& decoded, FieldBuilder& field) {
  if (field.peek(3) == kSibFollows) {
    field.take(3, "rm", "a SIB byte follows");
    return "rm is memory, at the address that the SIB byte gives";
  }
  if (isRipRelative(decoded)) {
    field.take(3, "rm", "rip + 32-bit offset");
    return "rm is memory near the code: mod 00 with rm 101 means rip, not rbp";
  }
  const ZydisRegister base = addressOf(decoded).base;
  field.take(3, "rm", fmt::format("base {}", numbered(base)));
  return fmt::format("rm is memory at {}{}", nameOf(base), decoded.info.raw.disp.size != 0 ? " + displacement" : "");
}

std::string sumOf(const Decoded& decoded, const ZydisDecodedOperandMem& address) {
  std::vector<std::string> terms;
  if (address.base != ZYDIS_REGISTER_NONE) terms.emplace_back(nameOf(address.base));
  if (address.index != ZYDIS_REGISTER_NONE)
    terms.push_back(fmt::format("{} * {}", nameOf(address.index), address.scale));
  if (decoded.info.raw.disp.size != 0) terms.emplace_back("displacement");
  return fmt::format("{}", fmt::join(terms, " + "));
}

std::string whyZeroIsSpelledOut(const Decoded& decoded, ZydisRegister base) {
  if (base == ZYDIS_REGISTER_NONE) return "0: an address with no base always has 32 bits of displacement";
  const bool hasSib = decoded.has(ZYDIS_ATTRIB_HAS_SIB);
  if ((hasSib ? decoded.info.raw.sib.base : decoded.info.raw.modrm.rm) != kNoBase) return "0, which adds nothing";
  return fmt::format("0: {} as a base always needs a displacement, because without one its number, 101, means {}",
                     nameOf(base), hasSib ? "no base" : "rip");
}

}  // namespace

// mod reg rm
Field explainModRm(const Decoded& decoded, FieldBuilder field) {
  const bool isRegister = field.peek(2) == kRegisterMode;
  field.take(2, "mod", modeOf(decoded));
  const std::string reg = takeReg(decoded, field);
  const std::string rm = isRegister ? takeRegisterRm(decoded, field) : takeMemoryRm(decoded, field);
  return field.finish(fmt::format("{}; {}", reg, rm));
}

// scale index base
Field explainSib(const Decoded& decoded, FieldBuilder field) {
  const ZydisDecodedOperandMem address = addressOf(decoded);
  const bool hasIndex = address.index != ZYDIS_REGISTER_NONE;
  const bool hasBase = address.base != ZYDIS_REGISTER_NONE;
  field.take(2, "scale", hasIndex ? fmt::format("index times {}", address.scale) : "unused");
  field.take(3, "index", hasIndex ? numbered(address.index) : "no index");
  const bool baseNeedsSib = field.peek(3) == kSibFollows;
  field.take(3, "base", hasBase ? numbered(address.base) : "no base, under mod 00");
  if (!hasIndex && baseNeedsSib) {
    return field.finish(fmt::format("{} as a base needs a SIB byte, because in rm its number, 100, announces one",
                                    nameOf(address.base)));
  }
  return field.finish(fmt::format("the address is {}", sumOf(decoded, address)));
}

Field explainDisplacement(const Decoded& decoded, FieldBuilder field) {
  const ZydisDecodedOperandMem address = addressOf(decoded);
  const int64_t stored = decoded.info.raw.disp.value;
  const std::string value = inBothBases(stored) + (field.bytes().size() > 1 ? ", lowest byte first" : "");
  if (address.base == ZYDIS_REGISTER_RIP) {
    return field.finish(value + ": the distance from the end of this instruction, so the code works at any address");
  }
  if (stored == 0) return field.finish(whyZeroIsSpelledOut(decoded, address.base));
  if (decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX && address.disp.value != stored) {
    return field.finish(fmt::format("{}, which EVEX counts in units of {} bytes: {}", value,
                                    address.disp.value / stored, inBothBases(address.disp.value)));
  }
  if (decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX && field.bytes().size() == 4) {
    return field.finish(value + ", in bytes: EVEX scales only a displacement of one byte");
  }
  return field.finish(value + ", sign-extended and added to the address");
}

}  // namespace spillway::decode
