#include "core/decode/listing.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "core/base/check.h"
#include "core/decode/att_names.h"
#include "core/decode/decoded.h"
#include "core/decode/variants.h"

namespace spillway::decode {
namespace {

constexpr std::pair<ZydisInstructionAttributes, std::string_view> kPrefixWords[] = {
    {ZYDIS_ATTRIB_HAS_XACQUIRE, "xacquire"}, {ZYDIS_ATTRIB_HAS_XRELEASE, "xrelease"}, {ZYDIS_ATTRIB_HAS_LOCK, "lock"},
    {ZYDIS_ATTRIB_HAS_BND, "bnd"},           {ZYDIS_ATTRIB_HAS_NOTRACK, "notrack"},   {ZYDIS_ATTRIB_HAS_REP, "rep"},
    {ZYDIS_ATTRIB_HAS_REPE, "repe"},         {ZYDIS_ATTRIB_HAS_REPNE, "repne"}};

bool isBranch(const Decoded& decoded) { return decoded.info.meta.branch_type != ZYDIS_BRANCH_TYPE_NONE; }

bool isShift(const Decoded& decoded) {
  return decoded.info.meta.category == ZYDIS_CATEGORY_SHIFT || decoded.info.meta.category == ZYDIS_CATEGORY_ROTATE;
}

/// Whether the mnemonic comes with these same registers and another size of memory, as some conversions do.
bool hasTwinOfOtherSize(const Decoded& decoded, std::span<const uint8_t> bytes) {
  std::vector<Decoded> others = atOtherLengths(decoded, bytes);
  const auto& raw = decoded.info.raw;
  const auto flipW = [&](size_t offset) {
    if (const std::optional<Decoded> other = decodeWithByte(bytes, offset, bytes[offset] ^ 0x80))
      others.push_back(*other);
  };
  if (decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX) flipW(raw.evex.offset + 2);
  const ZydisDecodedOperand& memory = *decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY);
  return std::any_of(others.begin(), others.end(), [&](const Decoded& other) {
    return other.info.mnemonic == decoded.info.mnemonic && other.operandArray[memory.id].size != memory.size &&
           other.operandArray[0].reg.value == decoded.operandArray[0].reg.value &&
           other.registerIn(ZYDIS_OPERAND_ENCODING_NDSNDD) == decoded.registerIn(ZYDIS_OPERAND_ENCODING_NDSNDD);
  });
}

bool readsIntegersOfAnySize(const Decoded& decoded) {
  constexpr ZydisMnemonic kReaders[] = {ZYDIS_MNEMONIC_CRC32, ZYDIS_MNEMONIC_CVTSI2SS, ZYDIS_MNEMONIC_CVTSI2SD,
                                        ZYDIS_MNEMONIC_VCVTSI2SS, ZYDIS_MNEMONIC_VCVTSI2SD};
  return decoded.isAmong(kReaders);
}

/// Whether there is a memory operand whose size a reader could not tell from the rest of the instruction.
bool mustStateSize(const Decoded& decoded, std::span<const uint8_t> bytes) {
  const ZydisDecodedOperand* memory = decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY);
  if (memory == nullptr || memory->mem.type != ZYDIS_MEMOP_TYPE_MEM) return false;
  if (isBranch(decoded)) return decoded.info.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR;
  if (isShift(decoded) && decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY) return true;
  if (readsIntegersOfAnySize(decoded) || (memory->id != 0 && hasTwinOfOtherSize(decoded, bytes))) return true;
  const auto operands = decoded.operands();
  return std::none_of(operands.begin(), operands.end(), [&](const ZydisDecodedOperand& other) {
    return other.type == ZYDIS_OPERAND_TYPE_REGISTER && other.encoding != ZYDIS_OPERAND_ENCODING_MASK &&
           (isVectorRegister(other.reg.value) || other.size == memory->size ||
            decoded.info.meta.category == ZYDIS_CATEGORY_CONVERT);
  });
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

std::string_view roundingMarkOf(const Decoded& decoded) {
  static constexpr std::array<std::string_view, 5> kMarks = {"{sae}", "{rn-sae}", "{rd-sae}", "{ru-sae}", "{rz-sae}"};
  return decoded.info.avx.has_sae || decoded.info.avx.rounding.mode != ZYDIS_ROUNDING_MODE_INVALID
             ? kMarks[decoded.info.avx.rounding.mode]
             : "";
}

bool showsAddressSize(const Decoded& decoded) {
  if (const ZydisDecodedOperand* memory = decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY))
    return memory->mem.base != ZYDIS_REGISTER_NONE || isGeneralRegister(memory->mem.index);
  return decoded.info.mnemonic == ZYDIS_MNEMONIC_JECXZ || decoded.operandOfType(ZYDIS_OPERAND_TYPE_REGISTER) != nullptr;
}

/// What stands for the numbers in an instruction. Where one is empty, the number does.
struct Substitutes {
  std::string immediate;
  std::string displacement;
};

/// Sets the operands, as Zydis writes them, where GNU's assembler would have them.
class TextWriter {
 public:
  TextWriter(const Decoded& decoded, std::span<const uint8_t> bytes, Syntax syntax, Substitutes substitutes)
      : decoded_(decoded),
        bytes_(bytes),
        isAtt_(syntax == Syntax::Att),
        statesSize_(mustStateSize(decoded, bytes)),
        formatter_(formatterFor(decoded, syntax)),
        names_(std::move(substitutes)) {}

  std::string write() const {
    std::vector<std::string> operands;
    for (const ZydisDecodedOperand& operand : decoded_.operands()) {
      if (operand.encoding != ZYDIS_OPERAND_ENCODING_MASK) operands.push_back(textOf(operand) + marksOn(operand));
    }
    addRoundingMark(operands);
    if (isAtt_ && !keepsIntelsOrder(decoded_)) std::reverse(operands.begin(), operands.end());
    return fmt::format("{}{}{}{}", prefixes(), mnemonic(), operands.empty() ? "" : " ", fmt::join(operands, ", "));
  }

 private:
  // A string instruction has no operand that could show its segment or the size of its addresses.
  std::string prefixes() const {
    std::string words;
    const ZydisDecodedOperand* memory = decoded_.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY);
    if (memory == nullptr && decoded_.has(ZYDIS_ATTRIB_HAS_SEGMENT_FS)) words += "fs ";
    if (memory == nullptr && decoded_.has(ZYDIS_ATTRIB_HAS_SEGMENT_GS)) words += "gs ";
    if (!showsAddressSize(decoded_) && dependsOnPrefix(decoded_, bytes_, kAddressSizePrefix)) words += "addr32 ";
    for (const auto& [attribute, word] : kPrefixWords) {
      if (decoded_.has(attribute)) words.append(word).append(" ");
    }
    return words;
  }

  std::string mnemonic() const {
    if (isAtt_) return attMnemonic(decoded_, bytes_, statesSize_);
    return fmt::format("{}{}", decoded_.mnemonic(),
                       decoded_.info.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR ? " far" : "");
  }

  std::string textOf(const ZydisDecodedOperand& operand) const {
    if (operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE && !names_.immediate.empty())
      return operand.imm.is_relative ? names_.immediate : (isAtt_ ? "$" : "offset ") + names_.immediate;
    std::array<char, 128> buffer;
    require(ZYAN_SUCCESS(ZydisFormatterFormatOperand(&formatter_, &decoded_.info, &operand, buffer.data(),
                                                     buffer.size(), 0, nullptr)),
            "Zydis could not format what it decoded");
    std::string text = buffer.data();
    if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY && !names_.displacement.empty())
      text = withDisplacementNamed(std::move(text));
    if (isAtt_) return withAttHabits(std::move(text), operand);
    constexpr std::string_view kEndOfSize = " ptr ";
    const size_t size = text.find(kEndOfSize);
    return statesSize_ || size == text.npos ? text : text.substr(size + kEndOfSize.size());
  }

  // Zydis writes no other part of an address in hexadecimal, and leaves out a displacement of 0.
  std::string withDisplacementNamed(std::string memory) const {
    size_t start = memory.find("0x");
    size_t end = std::min(memory.find_first_not_of("0123456789abcdef", start + 2), memory.size());
    if (start == std::string::npos) start = end = std::min(memory.find(isAtt_ ? '(' : ']'), memory.size());
    if (start > 0 && (memory[start - 1] == '-' || memory[start - 1] == '+')) --start;
    const bool isAdded = !isAtt_ && start > 0 && memory[start - 1] != '[';
    return memory.replace(start, end - start, (isAdded ? "+" : "") + names_.displacement);
  }

  std::string withAttHabits(std::string text, const ZydisDecodedOperand& operand) const {
    if (text.starts_with("%st")) return fmt::format("%st({})", text.back());
    if (!isBranch(decoded_) || operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE) return text;
    // Zydis stars only some of the indirect branches.
    std::erase(text, '*');
    return '*' + text;
  }

  std::string marksOn(const ZydisDecodedOperand& operand) const {
    if (decoded_.info.encoding != ZYDIS_INSTRUCTION_ENCODING_EVEX) return "";
    const auto& evex = decoded_.info.raw.evex;
    if (operand.id == 0 && evex.aaa != 0)
      return fmt::format(" {{{}k{}}}{}", isAtt_ ? "%" : "", evex.aaa, evex.z != 0 ? " {z}" : "");
    if (operand.type != ZYDIS_OPERAND_TYPE_MEMORY || evex.b == 0) return "";
    return fmt::format(" {{1to{}}}", 2 << (decoded_.info.avx.broadcast.mode - ZYDIS_BROADCAST_MODE_1_TO_2));
  }

  // In Intel's syntax it follows the last register. In AT&T's it is an operand, beside the last vector.
  void addRoundingMark(std::vector<std::string>& operands) const {
    const std::string_view mark = roundingMarkOf(decoded_);
    if (mark.empty()) return;
    const ZydisDecodedOperand& last = decoded_.operands().back();
    if (isAtt_) {
      const bool isVectorLast = last.type == ZYDIS_OPERAND_TYPE_REGISTER && isVectorRegister(last.reg.value);
      operands.emplace(operands.end() - (isVectorLast ? 0 : 1), mark);
    } else {
      operands.end()[last.type == ZYDIS_OPERAND_TYPE_IMMEDIATE ? -2 : -1].append(" ").append(mark);
    }
  }

  const Decoded& decoded_;
  std::span<const uint8_t> bytes_;
  bool isAtt_;
  bool statesSize_;
  ZydisFormatter formatter_;
  Substitutes names_;
};

Substitutes substitutesIn(const Decoded& decoded, uint32_t offset, std::span<const FieldName> names) {
  const auto& raw = decoded.info.raw;
  Substitutes substitutes;
  for (const FieldName& each : names) {
    if (raw.disp.size != 0 && each.offset == offset + raw.disp.offset) substitutes.displacement = each.name;
    const bool isSoleImmediate = raw.imm[0].size != 0 && raw.imm[1].size == 0;
    if (isSoleImmediate && each.offset == offset + raw.imm[0].offset) substitutes.immediate = each.name;
  }
  return substitutes;
}

}  // namespace

std::optional<Instruction> instructionAt(std::span<const uint8_t> code, uint32_t offset, Syntax syntax,
                                         std::span<const FieldName> names) {
  if (offset >= code.size()) return std::nullopt;
  const std::optional<Decoded> decoded = decodeFirst(code.subspan(offset));
  if (!decoded) return std::nullopt;

  Instruction instruction{.length = decoded->info.length};
  const int64_t end = int64_t{offset} + instruction.length;
  for (const ZydisDecodedOperand& operand : decoded->operands()) {
    if (operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE && operand.imm.is_relative) {
      instruction.target = end + operand.imm.value.s;
      instruction.distanceOffset = offset + decoded->info.raw.imm[0].offset;
    } else if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY && operand.mem.base == ZYDIS_REGISTER_RIP) {
      instruction.ripTarget = end + operand.mem.disp.value;
      instruction.distanceOffset = offset + decoded->info.raw.disp.offset;
    }
  }
  Substitutes substitutes = substitutesIn(*decoded, offset, names);
  if (instruction.target && substitutes.immediate.empty())
    substitutes.immediate = fmt::format("{:#x}", *instruction.target);
  instruction.text =
      TextWriter(*decoded, code.subspan(offset, instruction.length), syntax, std::move(substitutes)).write();
  return instruction;
}

std::optional<Instruction> instructionLoadedAt(uint64_t address, std::span<const uint8_t> bytes, Syntax syntax) {
  std::optional<Instruction> instruction = instructionAt(bytes, 0, syntax);
  if (instruction && instruction->target) {
    const std::string target = fmt::format("{:#x}", address + static_cast<uint64_t>(*instruction->target));
    instruction->text = TextWriter(*decodeFirst(bytes), bytes.first(instruction->length), syntax, {target}).write();
  }
  return instruction;
}

bool isPrefixWord(std::string_view word) {
  const auto isIt = [&](const auto& prefix) { return prefix.second == word; };
  return word == "addr32" || word == "fs" || word == "gs" ||
         std::any_of(std::begin(kPrefixWords), std::end(kPrefixWords), isIt);
}

}  // namespace spillway::decode
