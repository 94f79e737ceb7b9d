#include "core/decode/listing.h"

#include <fmt/format.h>

#include "core/base/check.h"
#include "core/decode/decoded.h"

namespace spillway::decode {
namespace {

bool isBranch(const Decoded& decoded) { return decoded.info.meta.branch_type != ZYDIS_BRANCH_TYPE_NONE; }

bool isShift(const Decoded& decoded) {
  return decoded.info.meta.category == ZYDIS_CATEGORY_SHIFT || decoded.info.meta.category == ZYDIS_CATEGORY_ROTATE;
}

bool isVectorRegister(ZydisRegister reg) { return reg >= ZYDIS_REGISTER_XMM0 && reg <= ZYDIS_REGISTER_ZMM31; }

// With a vector register the mnemonic gives the size, except in conversions that read either of two.
bool mnemonicGivesSize(const Decoded& decoded) { return decoded.mnemonic().find("cvtsi2") == std::string_view::npos; }

/// The bits of the memory operand, if a reader could not tell them from the rest of the instruction.
std::optional<unsigned> sizeToState(const Decoded& decoded) {
  const ZydisDecodedOperand* memory = decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY);
  if (memory == nullptr || memory->mem.type == ZYDIS_MEMOP_TYPE_AGEN || isBranch(decoded)) return std::nullopt;
  for (const ZydisDecodedOperand& other : decoded.operands()) {
    if (other.type != ZYDIS_OPERAND_TYPE_REGISTER || isShift(decoded)) continue;
    if (isVectorRegister(other.reg.value) ? mnemonicGivesSize(decoded) : other.size == memory->size)
      return std::nullopt;
    if (decoded.info.meta.category == ZYDIS_CATEGORY_CONVERT && mnemonicGivesSize(decoded)) return std::nullopt;
  }
  return memory->size;
}

// -0x10 reads better than 0xfffffff0, but 0xcccccccd and a mask of 0x80 are patterns, not amounts.
bool readsBetterSigned(const Decoded& decoded) {
  const auto& immediate = decoded.info.raw.imm[0];
  if (!immediate.is_signed) return false;
  if (immediate.size < decoded.info.operand_width) return true;
  if (decoded.info.meta.category == ZYDIS_CATEGORY_LOGICAL) return false;
  return immediate.size == 8 || immediate.value.s >> (immediate.size - 4) == -1;
}

ZydisFormatter formatterFor(const Decoded& decoded, Syntax syntax) {
  ZydisFormatter formatter;
  ZydisFormatterInit(&formatter, syntax == Syntax::Att ? ZYDIS_FORMATTER_STYLE_ATT : ZYDIS_FORMATTER_STYLE_INTEL);
  const auto set = [&](ZydisFormatterProperty property, ZyanUPointer value) {
    ZydisFormatterSetProperty(&formatter, property, value);
  };
  set(ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYAN_FALSE);
  set(ZYDIS_FORMATTER_PROP_FORCE_SIZE, ZYAN_TRUE);
  set(ZYDIS_FORMATTER_PROP_FORCE_SCALE_ONE, ZYAN_FALSE);
  set(ZYDIS_FORMATTER_PROP_FORCE_RELATIVE_RIPREL, ZYAN_TRUE);
  set(ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE, ZYDIS_PADDING_DISABLED);
  set(ZYDIS_FORMATTER_PROP_DISP_PADDING, ZYDIS_PADDING_DISABLED);
  set(ZYDIS_FORMATTER_PROP_IMM_PADDING, ZYDIS_PADDING_DISABLED);
  set(ZYDIS_FORMATTER_PROP_IMM_SIGNEDNESS,
      readsBetterSigned(decoded) ? ZYDIS_SIGNEDNESS_SIGNED : ZYDIS_SIGNEDNESS_UNSIGNED);
  return formatter;
}

std::string_view attSuffix(unsigned bits) {
  switch (bits) {
    case 8:
      return "b";
    case 16:
      return "w";
    case 32:
      return "l";
    case 64:
      return "q";
    default:
      return "";
  }
}

// Zydis keeps Intel's names in this syntax, and adds suffixes that no assembler takes. These are GNU's.
std::string attMnemonic(const Decoded& decoded) {
  const auto operands = decoded.operands();
  switch (decoded.info.mnemonic) {
    case ZYDIS_MNEMONIC_CDQ:
      return "cltd";
    case ZYDIS_MNEMONIC_CQO:
      return "cqto";
    case ZYDIS_MNEMONIC_MOVZX:
    case ZYDIS_MNEMONIC_MOVSX:
    case ZYDIS_MNEMONIC_MOVSXD:
      return fmt::format("{}{}{}", decoded.mnemonic().substr(0, 4), attSuffix(operands[1].size),
                         attSuffix(operands[0].size));
    default:
      break;
  }
  if (decoded.info.raw.imm[0].size == 64) return "movabs";
  const bool takesSuffix = decoded.info.meta.category != ZYDIS_CATEGORY_SETCC;
  return fmt::format("{}{}", decoded.mnemonic(), attSuffix(takesSuffix ? sizeToState(decoded).value_or(0) : 0));
}

/// Joins Zydis's tokens, changing the few that we spell differently.
class TextWriter {
 public:
  TextWriter(const Decoded& decoded, Syntax syntax, std::string target)
      : decoded_(decoded), syntax_(syntax), target_(std::move(target)) {}

  std::string write(uint32_t offset) {
    const ZydisFormatter formatter = formatterFor(decoded_, syntax_);
    alignas(ZydisFormatterToken) std::array<char, 512> buffer;
    ZydisFormatterTokenConst* token = nullptr;
    const ZyanStatus status = ZydisFormatterTokenizeInstruction(&formatter, &decoded_.info, decoded_.operands().data(),
                                                                decoded_.info.operand_count_visible, buffer.data(),
                                                                buffer.size(), offset, &token, nullptr);
    require(ZYAN_SUCCESS(status), "Zydis could not format what it decoded");
    do {
      ZydisTokenType type = ZYDIS_TOKEN_INVALID;
      ZyanConstCharPointer value = nullptr;
      ZydisFormatterTokenGetValue(token, &type, &value);
      append(type, value);
      previous_ = type;
    } while (ZYAN_SUCCESS(ZydisFormatterTokenNext(&token)));
    return std::move(text_);
  }

 private:
  void append(ZydisTokenType type, std::string_view value) {
    const bool isSize = type == ZYDIS_TOKEN_TYPECAST || previous_ == ZYDIS_TOKEN_TYPECAST;
    if (isSize && !sizeToState(decoded_)) return;
    if (type == ZYDIS_TOKEN_ADDRESS_ABS && !target_.empty()) {
      text_ += target_;
    } else if (syntax_ == Syntax::Att) {
      appendAtt(type, value);
    } else {
      text_ += value;
    }
  }

  void appendAtt(ZydisTokenType type, std::string_view value) {
    if (type == ZYDIS_TOKEN_MNEMONIC) {
      text_ += attMnemonic(decoded_);
      return;
    }
    // Zydis stars only some of the indirect branches.
    if (value == "*") return;
    text_ += value;
    if (previous_ == ZYDIS_TOKEN_MNEMONIC && isBranch(decoded_) && isIndirect()) text_ += '*';
  }

  bool isIndirect() const { return decoded_.operandIn(ZYDIS_OPERAND_ENCODING_MODRM_RM) != nullptr; }

  const Decoded& decoded_;
  Syntax syntax_;
  std::string target_;
  std::string text_;
  ZydisTokenType previous_ = ZYDIS_TOKEN_INVALID;
};

std::string targetText(const Decoded& decoded, int64_t target, const Symbols& symbols) {
  const bool isNamed = decoded.info.mnemonic == ZYDIS_MNEMONIC_CALL && symbols;
  const std::string_view name = isNamed ? symbols(target) : "";
  return name.empty() ? fmt::format("{:#x}", target) : std::string(name);
}

}  // namespace

std::optional<Instruction> instructionAt(std::span<const uint8_t> code, uint32_t offset, Syntax syntax,
                                         const Symbols& symbols) {
  if (offset >= code.size()) return std::nullopt;
  const std::optional<Decoded> decoded = decodeFirst(code.subspan(offset));
  if (!decoded) return std::nullopt;

  Instruction instruction{.length = decoded->info.length};
  const int64_t end = int64_t{offset} + instruction.length;
  for (const ZydisDecodedOperand& operand : decoded->operands()) {
    if (operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE && operand.imm.is_relative) {
      instruction.target = end + operand.imm.value.s;
    } else if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY && operand.mem.base == ZYDIS_REGISTER_RIP) {
      instruction.ripTarget = end + operand.mem.disp.value;
    }
  }
  std::string target = instruction.target ? targetText(*decoded, *instruction.target, symbols) : "";
  instruction.text = TextWriter(*decoded, syntax, std::move(target)).write(offset);
  return instruction;
}

}  // namespace spillway::decode
