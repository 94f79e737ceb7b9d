// The prefixes of one byte that are older than 64-bit mode.

#include <string>

#include "core/decode/explain.h"

namespace spillway::decode {
namespace {

constexpr std::string_view kIgnoredPrefix = "ignored here: it has no effect on this instruction";

std::string pickingTheOpcode(const Decoded& decoded) {
  return fmt::format("part of the opcode here: it picks {} from the instructions that share it", decoded.mnemonic());
}

bool hasRexW(const Decoded& decoded) { return decoded.has(ZYDIS_ATTRIB_HAS_REX) && decoded.info.raw.rex.W != 0; }

bool isOverriddenByW(const Decoded& decoded, std::span<const uint8_t> bytes) {
  if (!hasRexW(decoded)) return false;
  const size_t rex = decoded.info.raw.rex.offset;
  const std::optional<Decoded> narrow = decodeWithByte(bytes, rex, bytes[rex] ^ 0x08);
  return narrow && !doTheSame(decoded, *narrow);
}

std::string effectOfOperandSize(const Decoded& decoded, std::span<const uint8_t> bytes) {
  if (dependsOnPrefix(decoded, bytes, kOperandSizePrefix)) {
    const std::optional<Decoded> without = decodeWithoutPrefix(decoded, bytes, kOperandSizePrefix);
    if (!without || decoded.info.operand_width != 16 || without->info.operand_width == 16)
      return pickingTheOpcode(decoded);
    return fmt::format("operand size: 16 bits instead of {}", without->info.operand_width);
  }
  if (isOverriddenByW(decoded, bytes)) return "ignored here: it has no effect beside REX.W";
  const ZydisBranchType branch = decoded.info.meta.branch_type;
  if (!hasRexW(decoded) && (branch == ZYDIS_BRANCH_TYPE_NEAR || branch == ZYDIS_BRANCH_TYPE_SHORT))
    return "ignored here by Intel's processors; on AMD's, it makes this a branch of 16 bits";
  return std::string(kIgnoredPrefix);
}

std::string effectOfRepeat(const Decoded& decoded) {
  const std::string_view counter = decoded.info.address_width == 64 ? "rcx" : "ecx";
  const bool compares = decoded.info.cpu_flags != nullptr && (decoded.info.cpu_flags->modified & ZYDIS_CPUFLAG_ZF) != 0;
  if (!compares) return fmt::format("rep: repeats the instruction {} times", counter);
  const bool whileUnequal = decoded.has(ZYDIS_ATTRIB_HAS_REPNE);
  return fmt::format("{}: repeats the instruction up to {} times, while it finds the two {}",
                     whileUnequal ? "repne" : "repe", counter, whileUnequal ? "unequal" : "equal");
}

std::string effectOfF2OrF3(const Decoded& decoded, ZydisPrefixType role) {
  if (decoded.has(ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE))
    return effectOfRepeat(decoded);
  if (role == ZYDIS_PREFIX_TYPE_MANDATORY) return pickingTheOpcode(decoded);
  if (decoded.has(ZYDIS_ATTRIB_HAS_XACQUIRE)) return "xacquire: a hint that this takes a lock";
  if (decoded.has(ZYDIS_ATTRIB_HAS_XRELEASE)) return "xrelease: a hint that this frees a lock";
  return "bnd: under MPX, this branch keeps the bounds registers";
}

std::string effectOfSegment(const Decoded& decoded, uint8_t byte) {
  if (byte == 0x64) return "the address is relative to the segment fs, where Linux keeps a thread's own data";
  if (byte == 0x65) return "the address is relative to the segment gs";
  if (decoded.has(ZYDIS_ATTRIB_HAS_NOTRACK)) return "notrack: the target need not start with endbr64";
  return fmt::format("a hint that the jump is {}", decoded.has(ZYDIS_ATTRIB_HAS_BRANCH_TAKEN) ? "taken" : "not taken");
}

std::string effectOfPrefix(const Decoded& decoded, const FieldBuilder& field, ZydisPrefixType role) {
  const uint8_t byte = field.bytes()[0];
  if (byte >> 4 == 4) return "ignored here: a REX prefix has no effect unless it comes just before the opcode";
  if (role == ZYDIS_PREFIX_TYPE_IGNORED) return std::string(kIgnoredPrefix);
  // Zydis calls these two effective wherever they stand.
  if (byte == kOperandSizePrefix) return effectOfOperandSize(decoded, field.instruction());
  if (byte == kAddressSizePrefix) {
    const bool applies = dependsOnPrefix(decoded, field.instruction(), byte);
    return std::string(applies ? "address size: 32 bits instead of 64" : kIgnoredPrefix);
  }
  if (byte == 0xf0) return "lock: no other core comes between the read and the write";
  return byte == 0xf2 || byte == 0xf3 ? effectOfF2OrF3(decoded, role) : effectOfSegment(decoded, byte);
}

}  // namespace

Field explainPrefix(const Decoded& decoded, FieldBuilder field, ZydisPrefixType role) {
  return field.finish(effectOfPrefix(decoded, field, role));
}

}  // namespace spillway::decode
