#include "tests/hardware/instruction_forms.h"

#include <array>
#include <optional>
#include <set>
#include <utility>

#include <fmt/format.h>

namespace spillway::hardware {
namespace {

void addByte(std::vector<uint8_t>& bytes, int value) { bytes.push_back(static_cast<uint8_t>(value)); }

int extensionBitsOf(const Recipe& recipe) {
  return recipe.reg / 8 << 2 | (recipe.hasMemory ? recipe.index / 8 : 0) << 1 | recipe.rm / 8;
}

void addLegacyStart(std::vector<uint8_t>& bytes, const Recipe& recipe) {
  static constexpr std::array<uint8_t, 4> kPrefixes = {0, 0x66, 0xf3, 0xf2};
  if (recipe.isSixteen) addByte(bytes, 0x66);
  if (recipe.prefix != 0) addByte(bytes, kPrefixes[recipe.prefix]);
  const int rex = (recipe.isWide ? 8 : 0) | extensionBitsOf(recipe);
  if (rex != 0 || recipe.hasRex) addByte(bytes, 0x40 | rex);
  if (recipe.map >= 1) addByte(bytes, 0x0f);
  if (recipe.map >= 2) addByte(bytes, recipe.map == 2 ? 0x38 : 0x3a);
}

void addVectorStart(std::vector<uint8_t>& bytes, const Recipe& recipe) {
  const bool isEvex = recipe.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX;
  addByte(bytes, isEvex ? 0x62 : 0xc4);
  addByte(bytes, (7 - extensionBitsOf(recipe)) << 5 | (isEvex ? 16 : 0) | recipe.map);
  addByte(bytes,
          (recipe.isWide ? 128 : 0) | (15 - recipe.vvvv) << 3 | (isEvex ? 1 : recipe.length) << 2 | recipe.prefix);
  if (isEvex) addByte(bytes, (recipe.zeroes ? 128 : 0) | recipe.length << 5 | 8 | recipe.mask);
}

class FormFinder {
 public:
  std::vector<FoundForm> find() {
    for (uint8_t bits = 0; bits < 32; ++bits) {
      Recipe start = {
          .prefix = static_cast<uint8_t>(bits % 4), .isWide = (bits & 4) != 0, .map = static_cast<uint8_t>(bits / 8)};
      tryOpcodes(start);
      if (start.prefix >= 2 && !start.isWide) tryOpcodes({.prefix = start.prefix, .isSixteen = true, .map = start.map});
      for (uint8_t length = 0; length < 5 && start.map != 0; ++length) {
        start.encoding = length < 2 ? ZYDIS_INSTRUCTION_ENCODING_VEX : ZYDIS_INSTRUCTION_ENCODING_EVEX;
        start.length = length < 2 ? length : length - 2;
        tryOpcodes(start);
      }
    }
    return std::move(forms_);
  }

 private:
  void tryOpcodes(Recipe recipe) {
    recipe.index = 6;
    for (unsigned opcode = 0; opcode < 256; ++opcode) {
      recipe.opcode = static_cast<uint8_t>(opcode);
      for (const bool hasMemory : {false, true}) {
        recipe.hasMemory = hasMemory;
        tryModRm(recipe);
      }
    }
  }

  // Only in the two oldest maps can rm be part of the opcode.
  void tryModRm(Recipe recipe) {
    const bool isOld = recipe.encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY && recipe.map <= 1;
    const uint8_t count = isOld && !recipe.hasMemory ? 64 : 8;
    for (uint8_t bits = 0; bits < count; ++bits) {
      recipe.reg = 7 - bits % 8;
      recipe.rm = (bits / 8 + 1) % 8;
      const std::optional<decode::Decoded> decoded = decode::decodeFirst(recipe.bytes());
      if (!decoded) continue;
      // Otherwise the opcode was a prefix or an escape.
      const ZydisDecodedInstruction& info = decoded->info;
      if (info.opcode != recipe.opcode || info.opcode_map != recipe.map || info.encoding != recipe.encoding) continue;
      std::string name = nameOfForm(*decoded);
      if (seen_.insert(name).second) forms_.push_back({recipe, *decoded, std::move(name)});
      // 0f 1e has endbr64 among its nops.
      const bool namesRegister = decoded->operandIn(ZYDIS_OPERAND_ENCODING_MODRM_REG) != nullptr;
      if (!decoded->has(ZYDIS_ATTRIB_HAS_MODRM) || (namesRegister && info.mnemonic != ZYDIS_MNEMONIC_NOP)) return;
    }
  }

  std::vector<FoundForm> forms_;
  std::set<std::string> seen_;
};

}  // namespace

std::vector<uint8_t> Recipe::bytes() const {
  std::vector<uint8_t> all;
  all.reserve(24);
  if (encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY) {
    addLegacyStart(all, *this);
  } else {
    addVectorStart(all, *this);
  }
  addByte(all, opcode);
  // Memory always has a SIB byte and one of displacement.
  addByte(all, (hasMemory ? 0x44 : 0xc0 | rm % 8) | reg % 8 << 3);
  if (hasMemory) addByte(all, scale << 6 | index % 8 << 3 | rm % 8);
  for (unsigned place = 0; place < 64; place += 8) addByte(all, static_cast<uint8_t>(rest >> place));
  return all;
}

std::string nameOfForm(const decode::Decoded& decoded) {
  const ZydisDecodedInstruction& info = decoded.info;
  std::string name(decoded.mnemonic());
  for (const ZydisDecodedOperand& operand : decoded.operands()) {
    const bool isRegister = operand.type == ZYDIS_OPERAND_TYPE_REGISTER;
    const unsigned width =
        isRegister ? ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, operand.reg.value) : operand.size;
    name += isRegister ? " r" : operand.type == ZYDIS_OPERAND_TYPE_MEMORY ? " m" : " i";
    name += std::to_string(width);
  }
  if (decoded.has(ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE)) name += " rep";
  if (decoded.has(ZYDIS_ATTRIB_HAS_REPNE)) name += " repne";
  return fmt::format("{} ({}:{}:{:02x}/{}/{})", name, static_cast<int>(info.encoding),
                     static_cast<int>(info.opcode_map), info.opcode, info.operand_width, info.avx.vector_length);
}

const std::vector<FoundForm>& formsOfZydis() {
  static const std::vector<FoundForm> kForms = FormFinder().find();
  return kForms;
}

}  // namespace spillway::hardware
