// Help on a decoded instruction. One mnemonic may stand for forms that do different things.

#include <string>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/decode/decoded.h"
#include "web/reference/help.h"

namespace spillway::web {
namespace {

using decode::Decoded;

/// The part of rax or rdx, by its number, that has this many bits.
std::string_view partOfRegister(uint8_t number, unsigned bits) {
  const ZydisRegisterClass group = bits == 8    ? ZYDIS_REGCLASS_GPR8
                                   : bits == 16 ? ZYDIS_REGCLASS_GPR16
                                   : bits == 32 ? ZYDIS_REGCLASS_GPR32
                                                : ZYDIS_REGCLASS_GPR64;
  return decode::nameOf(ZydisRegisterEncode(group, number));
}

std::string helpOnWideArithmetic(const Decoded& decoded) {
  const unsigned bits = decoded.operandArray[0].size;
  const std::string_view low = partOfRegister(0, bits);
  const std::string_view high = bits == 8 ? "ah" : partOfRegister(2, bits);
  const ZydisMnemonic mnemonic = decoded.info.mnemonic;
  const std::string_view sign =
      mnemonic == ZYDIS_MNEMONIC_IMUL || mnemonic == ZYDIS_MNEMONIC_IDIV ? "signed" : "unsigned";
  if (mnemonic == ZYDIS_MNEMONIC_MUL || mnemonic == ZYDIS_MNEMONIC_IMUL) {
    return fmt::format("Multiplies {0} by its operand, as {1}. The high half goes to {2}, and the low half to {0}.",
                       low, sign, high);
  }
  return fmt::format("Divides {} by its operand, as {}. The quotient goes to {}, and the remainder to {}.",
                     bits == 8 ? "ax" : fmt::format("{}:{}", high, low), sign, low, high);
}

// The low bit of the opcode only gives the size.
std::string_view stepOfString(const Decoded& decoded) {
  switch (decoded.info.opcode & ~1U) {
    case 0xa4:
      return "Copies {size} of a string from where {from} points to where {to} does, and steps both on.";
    case 0xa6:
      return "Compares {size} of the string at {from} with that of the string at {to}, sets the flags, and steps both "
             "on.";
    case 0xaa:
      return "Stores {value} in a string, where {to} points, and steps {to} on.";
    case 0xac:
      return "Loads {value} from a string, where {from} points, and steps {from} on.";
    default:
      return "Compares {value} with {size} of the string at {to}, sets the flags, and steps {to} on.";
  }
}

std::string helpOnStringInstruction(const Decoded& decoded) {
  const unsigned bits = decoded.operandArray[0].size;
  const bool isShort = decoded.info.address_width == 32;
  std::string text = fmt::format(fmt::runtime(stepOfString(decoded)), fmt::arg("size", counted(bits / 8, "byte")),
                                 fmt::arg("value", partOfRegister(0, bits)), fmt::arg("from", isShort ? "esi" : "rsi"),
                                 fmt::arg("to", isShort ? "edi" : "rdi"));
  if (decoded.has(ZYDIS_ATTRIB_HAS_REP))
    text += fmt::format(" After rep it does so {} times.", isShort ? "ecx" : "rcx");
  if (decoded.has(ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE) && decoded.info.cpu_flags->modified != 0) {
    text += fmt::format(" It does so up to {} times, while the two are {}.", isShort ? "ecx" : "rcx",
                        decoded.has(ZYDIS_ATTRIB_HAS_REPE) ? "equal" : "unequal");
  }
  return text + " With the direction flag set, the steps go downwards.";
}

/// Whether it is a form of which the words on its mnemonic would be false.
bool isUnusualForm(const Decoded& decoded) {
  for (const ZydisDecodedOperand& operand : decoded.operands()) {
    if (operand.type != ZYDIS_OPERAND_TYPE_REGISTER) continue;
    const ZydisRegisterClass group = ZydisRegisterGetClass(operand.reg.value);
    if (group == ZYDIS_REGCLASS_MMX || group == ZYDIS_REGCLASS_CONTROL || group == ZYDIS_REGCLASS_DEBUG) return true;
  }
  constexpr ZydisMnemonic kOf64Bits[] = {ZYDIS_MNEMONIC_PUSH, ZYDIS_MNEMONIC_POP, ZYDIS_MNEMONIC_LEAVE,
                                         ZYDIS_MNEMONIC_MOVSXD};
  return decoded.info.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR ||
         (decoded.isAmong(kOf64Bits) && decoded.info.operand_width != 64);
}

}  // namespace

std::optional<Help> helpOnInstruction(std::span<const uint8_t> bytes) {
  constexpr ZydisMnemonic kWide[] = {ZYDIS_MNEMONIC_MUL, ZYDIS_MNEMONIC_IMUL, ZYDIS_MNEMONIC_DIV, ZYDIS_MNEMONIC_IDIV};
  const std::optional<Decoded> decoded = decode::decodeFirst(bytes);
  if (!decoded || isUnusualForm(*decoded)) return std::nullopt;
  const std::string name(decoded->mnemonic());
  if (decoded->info.meta.category == ZYDIS_CATEGORY_STRINGOP) return Help{name, helpOnStringInstruction(*decoded)};
  if (decoded->isAmong(kWide) && decoded->operands().size() == 1) return Help{name, helpOnWideArithmetic(*decoded)};
  if (decoded->info.meta.isa_ext == ZYDIS_ISA_EXT_X87) {
    return Help{name,
                "An instruction of the x87, whose stack of 80-bit floats, st0 to st7, now serves only long double. The "
                "stepper stops at it."};
  }
  std::optional<Help> help = helpOnMnemonic(name);
  if (decoded->info.mnemonic == ZYDIS_MNEMONIC_RET && !decoded->operands().empty())
    help->text += " It also raises rsp by its operand.";
  return help;
}

}  // namespace spillway::web
