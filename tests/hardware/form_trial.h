#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/stepper/translate.h"
#include "tests/amd64/guest_program.h"
#include "tests/decode/hex.h"
#include "tests/hardware/instruction_forms.h"
#include "tests/hardware/values.h"

namespace spillway::hardware {

inline bool isBranch(const decode::Decoded& decoded) { return decoded.info.meta.branch_type != ZYDIS_BRANCH_TYPE_NONE; }

/// One instruction with random registers and immediates, and a machine in which it has something to work on. The code
/// after it ends the run.
class FormTrial {
 public:
  FormTrial(const FoundForm& form, Values& values) : values_(values), decoded_(form.decoded) {
    chooseBytes(form);
    fillMachine();
    for (const ZydisDecodedOperand& operand : decoded_.allOperands()) {
      if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY && operand.mem.type != ZYDIS_MEMOP_TYPE_AGEN) aimAtData(operand);
    }
    meetSpecialNeeds();
  }

  const guest::Launch& launch() const { return launch_; }

  std::shared_ptr<const guest::Image> image() const {
    guest::Image image = {bytes_, amd64::kTestStackSize, hostLevel()};
    const auto append = [&](std::string_view hex, uint64_t value = 0, size_t size = 0) {
      for (const uint8_t byte : fromHex(std::string(hex))) image.bytes.push_back(byte);
      for (size_t i = 0; i < size; ++i) image.bytes.push_back(static_cast<uint8_t>(value >> 8 * i));
    };
    append("99");  // cdq, which a branch skips
    // Copying the data onto itself has all of it compared: cld; mov rsi, ...; mov rdi, rsi; mov ecx, ...; rep movsb.
    if (writesMemory_) {
      append("fc 48 be", kStack - kStackBytes, 8);
      append("48 89 f7 b9", 2 * kStackBytes, 4);
      append("f3 a4");
    }
    append("48 bc", kData, 8);  // mov rsp
    append("e9", kWayOut - (amd64::kUsualLayout.code + image.bytes.size() + 5), 4);
    return std::make_shared<guest::Image>(std::move(image));
  }

  std::string hex() const { return fmt::format("{:02x}", fmt::join(bytes_, " ")); }

 private:
  static constexpr uint64_t kStackBytes = 512;
  static constexpr uint64_t kStack = amd64::kUsualLayout.stackTop - kStackBytes;
  static constexpr uint64_t kData = kStack + 256;
  static constexpr uint64_t kWayOut = amd64::kUsualLayout.addressOf(RuntimeEntry::TrapUser);

  uint8_t byteBelow(uint64_t count) { return static_cast<uint8_t>(values_.below(count)); }
  bool sometimes(uint64_t oneIn) { return values_.below(oneIn) == 0; }
  bool is(ZydisInstructionCategory category) const { return decoded_.info.meta.category == category; }
  bool isNamed(std::string_view part) const { return decoded_.mnemonic().find(part) != std::string_view::npos; }
  uint64_t& at(uint64_t address) { return launch_.stack[(address - kStack) / 8]; }
  uint64_t& general(ZydisRegister reg) {
    return launch_.registers
        .general[ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, reg) - ZYDIS_REGISTER_RAX];
  }

  // Fields are drawn until they spell the same form. Few registers make equal ones common, and `ah` possible.
  Recipe varied(const FoundForm& form) {
    Recipe recipe = form.recipe;
    const uint64_t registers = sometimes(2) ? 8 : 16;
    if (form.decoded.operandIn(ZYDIS_OPERAND_ENCODING_MODRM_REG) != nullptr || sometimes(8))
      recipe.reg = byteBelow(registers);
    if (form.decoded.operandIn(ZYDIS_OPERAND_ENCODING_NDSNDD) != nullptr) recipe.vvvv = byteBelow(registers);
    recipe.rm = byteBelow(registers);
    recipe.index = byteBelow(registers);
    recipe.scale = byteBelow(4);
    recipe.mask = sometimes(3) ? 0 : byteBelow(8);
    recipe.zeroes = sometimes(2);
    recipe.hasRex = sometimes(4);
    recipe.rest = values_.any();
    const bool isAimable = !recipe.hasMemory || (recipe.rm != recipe.index && recipe.rm != 4);
    return isAimable ? recipe : varied(form);
  }

  void chooseBytes(const FoundForm& form) {
    for (bool isFound = false; !isFound;) {
      bytes_ = varied(form).bytes();
      if (form.decoded.has(ZYDIS_ATTRIB_ACCEPTS_LOCK) && sometimes(4)) bytes_.insert(bytes_.begin(), 0xf0);
      if (form.decoded.has(ZYDIS_ATTRIB_ACCEPTS_SEGMENT) && sometimes(6)) bytes_.insert(bytes_.begin(), 0x64);
      if (form.decoded.info.mnemonic == ZYDIS_MNEMONIC_LEA && sometimes(3)) bytes_.insert(bytes_.begin(), 0x67);
      const std::optional<decode::Decoded> decoded = decode::decodeFirst(bytes_);
      isFound = decoded && nameOfForm(*decoded) == form.name && stepper::translate(bytes_, 0);
      if (isFound) decoded_ = *decoded;
    }
    bytes_.resize(decoded_.info.length);
    for (const auto& field : decoded_.info.raw.imm) patch(field.offset, field.size, immediate(field.is_relative));
    decoded_ = decode::decodeFirst(bytes_).value();
  }

  uint64_t immediate(bool isRelative) {
    if (isRelative) return 1;
    if (isNamed("enter")) return values_.below(6);
    if (decoded_.operandIn(ZYDIS_OPERAND_ENCODING_IS4) != nullptr || sometimes(2)) return values_.any();
    return sometimes(2) ? values_.below(18) : values_.integer();
  }

  void patch(size_t offset, unsigned width, uint64_t value) {
    for (unsigned place = 0; place < width; place += 8)
      bytes_[offset + place / 8] = static_cast<uint8_t>(value >> place);
  }

  const ZydisDecodedOperand* lastSource() const {
    const ZydisDecodedOperand* last = nullptr;
    for (const ZydisDecodedOperand& operand : decoded_.operands()) {
      if (operand.type != ZYDIS_OPERAND_TYPE_IMMEDIATE) last = &operand;
    }
    return last;
  }

  /// Eight bytes of the lanes that the instruction reads.
  uint64_t word() {
    const ZydisDecodedOperand* source = lastSource();
    const unsigned width = source != nullptr ? std::clamp<unsigned>(source->element_size, 8, 64) : 64;
    const ZydisElementType type = source != nullptr ? source->element_type : ZYDIS_ELEMENT_TYPE_INT;
    uint64_t bits = 0;
    for (unsigned place = 0; place < 64; place += width) bits |= zeroExtend(lane(type, width), width) << place;
    return sometimes(8) && !isNamed("dpp") ? values_.integer() : bits;
  }

  uint64_t lane(ZydisElementType type, unsigned width) {
    // Which of two NaNs a dot product gives differs between CPUs.
    const double ordinary =
        std::ldexp(static_cast<double>(values_.below(1 << 30)) - (1 << 29), static_cast<int>(values_.below(50)) - 58);
    const bool isOrdinary = isNamed("dpp") || sometimes(3);
    if (type == ZYDIS_ELEMENT_TYPE_FLOAT64)
      return isOrdinary ? bitCast<uint64_t>(ordinary) : values_.floating<double, uint64_t>();
    if (type == ZYDIS_ELEMENT_TYPE_FLOAT32)
      return isOrdinary ? bitCast<uint32_t>(static_cast<float>(ordinary)) : values_.floating<float, uint32_t>();
    if (type == ZYDIS_ELEMENT_TYPE_FLOAT16)
      return values_.any() >> 16 << values_.below(11) | (sometimes(4) ? 0x7c00 : 0);
    if (isNamed("str"))
      return sometimes(24) ? 0 : values_.oneOf(std::array<uint64_t, 4>{1, 1, 2, 0x80}) * (sometimes(2) ? 1 : 0x101);
    return sometimes(4) ? signBit(width) - values_.below(2) : values_.integer();
  }

  // Drawing from a few values makes equal operands common.
  void fillMachine() {
    std::array<uint64_t, 4> integers{};
    std::array<uint64_t, 6> words{};
    for (uint64_t& value : integers) value = values_.integer();
    for (uint64_t& value : words) value = word();
    guest::Registers& registers = launch_.registers;
    for (uint64_t& value : registers.general) value = values_.oneOf(integers);
    for (const Reg which : registersAt(hostLevel()) & registersOf(RegisterClass::Mask))
      registers[which] = values_.any();
    for (const Reg which : RegisterSet::range(Reg::Xmm0, Reg::Xmm15)) {
      for (uint64_t& value : std::span(registers.vector[numberOf(which)]).first(vectorSizeAt(hostLevel()) / 8))
        value = values_.oneOf(words);
    }
    const auto operands = decoded_.operands();
    const bool isOnVectors = std::ranges::any_of(operands, [](const ZydisDecodedOperand& operand) {
      return operand.type == ZYDIS_OPERAND_TYPE_REGISTER && decode::isVectorRegister(operand.reg.value);
    });
    launch_.stack.resize(kStackBytes / 8);
    for (uint64_t& value : launch_.stack) value = isOnVectors ? values_.oneOf(words) : values_.oneOf(integers);
    registers[Reg::Rsp] = kStack;
    registers.rip = amd64::kUsualLayout.code;
    registers.flags |= values_.any() & (stepper::kStatusFlags | stepper::kDirection);
  }

  void aimAtData(const ZydisDecodedOperand& operand) {
    const ZydisDecodedOperandMem& memory = operand.mem;
    writesMemory_ = writesMemory_ || (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0;
    if (memory.base == ZYDIS_REGISTER_RSP) return;
    // It stays within a cache line where it could be locked. A mask of zeros would excuse it, which the stepper
    // ignores.
    const bool isMisaligned = !isBranch(decoded_) && decoded_.info.encoding != ZYDIS_INSTRUCTION_ENCODING_EVEX &&
                              sometimes(is(ZYDIS_CATEGORY_STRINGOP) ? 2 : 6);
    uint64_t target = kData + (isMisaligned ? 1 + values_.below(31) : 0);
    if (memory.segment == ZYDIS_REGISTER_FS) target -= amd64::kUsualLayout.fsBase();
    if (memory.base == ZYDIS_REGISTER_NONE) return patch(decoded_.info.raw.disp.offset, 64, target);
    uint64_t scaled = 0;
    if (memory.type == ZYDIS_MEMOP_TYPE_VSIB) {
      chooseIndexes(memory.index);
    } else if (decode::isGeneralRegister(memory.index) && !isNamed("xlat")) {
      scaled = general(memory.index) * memory.scale;
    }
    general(memory.base) = target - scaled - static_cast<uint64_t>(memory.disp.value);
  }

  void chooseIndexes(ZydisRegister reg) {
    const bool areWide = isNamed("gatherq");
    for (uint64_t& value : std::span(launch_.registers.vector[ZydisRegisterGetId(reg)]).first(4)) {
      const uint64_t low = values_.below(32) - 16;
      value = areWide ? low : zeroExtend(low, 32) | (values_.below(32) - 16) << 32;
    }
  }

  /// Unless it is part of the address.
  void give(ZydisRegister reg, uint64_t value) {
    const ZydisDecodedOperand* memory = decoded_.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY);
    const auto isUsed = [&](ZydisRegister part) {
      return decode::isGeneralRegister(part) && &general(part) == &general(reg);
    };
    if (isUsed(ZYDIS_REGISTER_RSP) || (memory != nullptr && (isUsed(memory->mem.base) || isUsed(memory->mem.index))))
      return;
    general(reg) = value;
  }

  void meetSpecialNeeds() {
    const ZydisDecodedOperand& first = decoded_.operandArray[0];
    const ZydisDecodedOperand& second = decoded_.operandArray[1];
    if (isBranch(decoded_)) at(kData) = at(kStack) = amd64::kUsualLayout.code + bytes_.size();
    if (isBranch(decoded_) && !decoded_.operands().empty() && first.type == ZYDIS_OPERAND_TYPE_REGISTER)
      give(first.reg.value, at(kData));
    if (isNamed("leave") || isNamed("enter")) give(ZYDIS_REGISTER_RBP, kData);
    if (isNamed("popf")) at(kStack) = values_.any() & ~uint64_t{1 << 8 | 1 << 18};
    if (is(ZYDIS_CATEGORY_STRINGOP) || isNamed("loop") || isNamed("cxz"))
      give(ZYDIS_REGISTER_RCX, values_.below(3) * values_.below(8));
    if (isNamed("estr")) give(ZYDIS_REGISTER_RAX, sometimes(4) ? values_.integer() : values_.below(24) - 6);
    if (isNamed("estr")) give(ZYDIS_REGISTER_RDX, sometimes(4) ? values_.integer() : values_.below(36) - 18);
    if (isNamed("bextr")) give(decoded_.operandArray[2].reg.value, values_.below(70) << 8 | values_.below(70));
    const bool isOnBitString = is(ZYDIS_CATEGORY_BITBYTE) && first.type == ZYDIS_OPERAND_TYPE_MEMORY && isNamed("bt");
    if (isOnBitString && second.type == ZYDIS_OPERAND_TYPE_REGISTER)
      give(second.reg.value, values_.below(200) - (decoded_.has(ZYDIS_ATTRIB_HAS_LOCK) ? 0 : 100));
    if (isNamed("cmpxchg") && sometimes(2)) give(ZYDIS_REGISTER_RAX, at(kData));
    if (isNamed("cmpxchg8b") || isNamed("cmpxchg16b"))
      give(ZYDIS_REGISTER_RDX, isNamed("8b") ? at(kData) >> 32 : at(kData + 8));
    // With any upper half, most quotients would overflow.
    if (is(ZYDIS_CATEGORY_BINARY) && isNamed("div") && !sometimes(4)) {
      const uint64_t upper = values_.below(3) - (isNamed("idiv") ? 1 : 0);
      give(first.size == 8 ? ZYDIS_REGISTER_RAX : ZYDIS_REGISTER_RDX,
           first.size == 8 ? upper << 8 | values_.below(256) : upper);
    }
  }

  Values& values_;
  decode::Decoded decoded_;
  std::vector<uint8_t> bytes_;
  guest::Launch launch_;
  bool writesMemory_ = false;
};

}  // namespace spillway::hardware
