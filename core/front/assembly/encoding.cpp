#include "core/front/assembly/encoding.h"

#include <algorithm>

#include "core/base/bits.h"
#include "core/decode/decoded.h"
#include "core/front/assembly/addresses.h"
#include "core/front/assembly/registers.h"

namespace spillway::assembly {
namespace {

// Zydis chooses the shortest field that holds a number. So where the number is not known yet, or the field must be
// wider than it needs, Zydis is given a stand-in that takes the width, and the true bytes are written afterwards.
constexpr int64_t standInFor(unsigned bytes) { return 0x1357'1357'1357'1357 >> (64 - 8 * bytes); }

/// With a negative one, Zydis does not save a byte by a 32-bit `moffs`, which no other assembler does.
constexpr int64_t kStandInAddress = -standInFor(4);

uint8_t prefixOfSegment(ZydisRegister segment) { return *prefixNamed(ZydisRegisterGetString(segment)); }

/// Each assembler has its order. NASM keeps a prefix that is part of the opcode next to it.
void sortPrefixes(InstructionBytes& bytes, const ZydisDecodedInstruction& info, Syntax syntax) {
  const auto rankOf = [&](const auto& prefix) {
    const bool repeats = prefix.value == kRepeat || prefix.value == kRepeatWhileUnequal;
    if (syntax != Syntax::Nasm)
      return prefix.value == kLock          ? 4
             : repeats                      ? 3
             : prefix.value == kOperandSize ? 2
             : prefix.value == kAddressSize ? 1
                                            : 0;
    if (prefix.type == ZYDIS_PREFIX_TYPE_MANDATORY && info.opcode_map != ZYDIS_OPCODE_MAP_DEFAULT) return 4;
    return prefix.value == kAddressSize       ? 3
           : prefix.value == kOperandSize     ? 2
           : repeats || prefix.value == kLock ? 0
                                              : 1;
  };
  const bool hasRex = (info.attributes & ZYDIS_ATTRIB_HAS_REX) != 0;
  const std::span prefixes(info.raw.prefixes, info.raw.prefix_count - (hasRex ? 1U : 0U));
  size_t next = 0;
  for (int rank = 0; next < prefixes.size(); ++rank) {
    for (const auto& prefix : prefixes) {
      if (rankOf(prefix) == rank) bytes.array[next++] = prefix.value;
    }
  }
}

class ExactEncoder {
 public:
  ExactEncoder(const Instruction& instruction, unsigned memorySize)
      : instruction_(instruction), memory_(instruction.find(Operand::Is::Memory)), memorySize_(memorySize) {}

  std::optional<Encoding> run() {
    if (instruction_.operands.size() >= ZYDIS_ENCODER_MAX_OPERANDS + (instruction_.decorations.needEvex() ? 0 : 1))
      return std::nullopt;
    describe();
    const Operand* immediate = instruction_.find(Operand::Is::Immediate);
    if (immediate == nullptr) return inAnyEncoding();
    const size_t place = immediate - instruction_.operands.data();
    for (const int64_t number : numbersFor(*immediate)) {
      request_.operands[place].imm.s = number;
      if (std::optional<Encoding> encoding = inAnyEncoding()) return encoding;
    }
    return std::nullopt;
  }

 private:
  void describe() {
    const Mnemonic& mnemonic = instruction_.mnemonic;
    request_.machine_mode = ZYDIS_MACHINE_MODE_LONG_64;
    // Zydis gives a long nop a second operand, and may choose a reserved opcode for it.
    request_.mnemonic = isLongNop() ? ZYDIS_MNEMONIC_IMUL : mnemonic.id;
    for (const Operand& operand : instruction_.operands)
      request_.operands[request_.operand_count++] = described(operand);
    if (isLongNop()) {
      const Operand& only = instruction_.operands.front();
      request_.operands[request_.operand_count++] = request_.operands[0];
      request_.operands[0] =
          described(registerOperand(resized(ZYDIS_REGISTER_RAX, only.isRegister() ? bytesOf(only.reg) : memorySize_)));
    }
    if (exchangesEaxWithItself()) request_.operands[0].reg.value = request_.operands[1].reg.value = ZYDIS_REGISTER_ECX;
    if (instruction_.find(Operand::Is::Target) != nullptr) {
      request_.branch_width =
          instruction_.reach == Instruction::Reach::Short ? ZYDIS_BRANCH_WIDTH_8 : ZYDIS_BRANCH_WIDTH_32;
      if (mnemonic.id == ZYDIS_MNEMONIC_XBEGIN) request_.branch_width = ZYDIS_BRANCH_WIDTH_NONE;
    } else if (instruction_.is("jmp call ret")) {
      request_.branch_type = mnemonic.isFar ? ZYDIS_BRANCH_TYPE_FAR : ZYDIS_BRANCH_TYPE_NEAR;
    }
    const auto showsSize = [](const Operand& operand) { return operand.isMemory() || isGeneral(operand.reg); };
    if (mnemonic.size > 1 && std::none_of(instruction_.operands.begin(), instruction_.operands.end(), showsSize)) {
      request_.operand_size_hint = mnemonic.size == 2   ? ZYDIS_OPERAND_SIZE_HINT_16
                                   : mnemonic.size == 4 ? ZYDIS_OPERAND_SIZE_HINT_32
                                                        : ZYDIS_OPERAND_SIZE_HINT_64;
      if (mnemonic.isFar) request_.branch_width = static_cast<ZydisBranchWidth>(request_.operand_size_hint);
    }
  }

  bool movesControlRegister() const {
    return std::any_of(instruction_.operands.begin(), instruction_.operands.end(), [](const Operand& operand) {
      return classOf(operand.reg) == ZYDIS_REGCLASS_CONTROL || classOf(operand.reg) == ZYDIS_REGCLASS_DEBUG;
    });
  }

  /// Zydis would make it 90, which is a nop and so does not clear the upper half of rax.
  bool exchangesEaxWithItself() const {
    const std::vector<Operand>& operands = instruction_.operands;
    return instruction_.mnemonic.id == ZYDIS_MNEMONIC_XCHG && operands.size() == 2 &&
           operands[0].reg == ZYDIS_REGISTER_EAX && operands[1].reg == ZYDIS_REGISTER_EAX;
  }

  bool isLongNop() const { return instruction_.mnemonic.id == ZYDIS_MNEMONIC_NOP && instruction_.operands.size() == 1; }

  ZydisEncoderOperand described(const Operand& operand) const {
    ZydisEncoderOperand result{};
    if (operand.isRegister()) {
      result.type = ZYDIS_OPERAND_TYPE_REGISTER;
      result.reg.value = operand.reg;
    } else if (operand.isMemory()) {
      result.type = ZYDIS_OPERAND_TYPE_MEMORY;
      result.mem = {operand.base, operand.index, operand.scale, displacementFor(operand),
                    static_cast<ZyanU16>(memorySize_)};
    } else {
      result.type = ZYDIS_OPERAND_TYPE_IMMEDIATE;
      result.imm.s = operand.isImmediate() ? operand.value.number : 0;
    }
    return result;
  }

  /// By NASM's `[dword rax + 1]`. EVEX scales a byte of displacement, so there it is left to Zydis.
  bool isDisplacementWidened(const Operand& memory) const {
    if (!memory.value.isNumber() || memory.isAbsolute() || ZydisMnemonicGetString(instruction_.mnemonic.id)[0] == 'v')
      return false;
    return memory.displacementSize == 1 ? fits<int8_t>(memory.value.number)
                                        : memory.displacementSize == 4 && fits<int32_t>(memory.value.number);
  }

  /// An address that is cut to 32 bits anyway may have a displacement up to 2^32.
  int64_t displacementFor(const Operand& memory) const {
    const int64_t number = memory.value.number;
    if (memory.isAbsolute() && (instruction_.mnemonic.isWide || memory.displacementSize == 8)) return standInFor(8);
    if (isDisplacementWidened(memory)) return memory.displacementSize == 1 ? standInFor(1) : kStandInAddress;
    if (!memory.value.isNumber() || (memory.isAbsolute() && fits<int32_t>(number))) return kStandInAddress;
    const bool isCut =
        bytesOfAddress(memory) == 4 || (instruction_.mnemonic.id == ZYDIS_MNEMONIC_LEA && operandBytes() < 8);
    return isCut && fitsInBytes(number, 4) ? signExtend(number, 32) : number;
  }

  /// The size that an immediate is extended to, if it is.
  unsigned operandBytes() const {
    const Operand& first = instruction_.operands.front();
    if (first.isRegister()) return isGeneral(first.reg) ? bytesOf(first.reg) : 1;
    if (first.isMemory()) return memorySize_;
    return instruction_.mnemonic.size == 2 ? 2 : 8;
  }

  /// What to tell Zydis that an immediate is, best first. To it each is either signed or not, where people write both.
  std::vector<int64_t> numbersFor(const Operand& immediate) const {
    const int64_t number = immediate.value.number;
    if (instruction_.mnemonic.isWide && operandBytes() == 8) return {standInFor(8)};
    if (!immediate.value.isNumber()) {
      if (immediate.size == 1) return {standInFor(1)};
      return {standInFor(4), standInFor(2), standInFor(1)};
    }
    const unsigned bytes = std::clamp(operandBytes(), 1U, 8U);
    if (immediate.isStrict && immediate.size > 1 && immediate.size <= bytes) {
      const unsigned width =
          instruction_.mnemonic.id == ZYDIS_MNEMONIC_PUSH ? std::min(immediate.size, 4U) : immediate.size;
      if (width == bytes ? fitsInBytes(number, bytes) : fits<int32_t>(number)) return {standInFor(width), number};
    }
    std::vector<int64_t> numbers = {number};
    if (bytes < 8 && fitsInBytes(number, bytes)) numbers.insert(numbers.begin(), signExtend(number, 8 * bytes));
    if (fitsInBytes(number, 1)) numbers.push_back(number < 0 ? number & 0xff : signExtend(number, 8));
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return numbers;
  }

  std::optional<Encoding> inAnyEncoding() const {
    const Decorations& decorations = instruction_.decorations;
    // AVX-512 had these first, so that is what their names mean.
    const bool prefersEvex =
        !decorations.wantsVex &&
        instruction_.is("vpdpbusd vpdpbusds vpdpwssd vpdpwssds vpmadd52huq vpmadd52luq vcvtneps2bf16");
    if (!decorations.needEvex() && !prefersEvex) {
      if (std::optional<Encoding> encoding = withoutEvex()) return encoding;
    }
    return decorations.wantsVex ? std::nullopt : withEvex();
  }

  std::optional<Encoding> withoutEvex() const {
    ZydisEncoderRequest request = request_;
    request.allowed_encodings = static_cast<ZydisEncodableEncoding>(ZYDIS_ENCODABLE_ENCODING_EVEX - 1);
    if (std::optional<Encoding> encoding = made(request)) return encoding;
    // Zydis must be told which register goes in the last byte.
    for (size_t place = std::min<size_t>(request.operand_count, 4); request.operand_count >= 4 && place-- > 2;) {
      if (request.operands[place].type != ZYDIS_OPERAND_TYPE_REGISTER) continue;
      request.operands[place].reg.is4 = ZYAN_TRUE;
      return made(request);
    }
    return std::nullopt;
  }

  std::optional<Encoding> withEvex() const {
    const Decorations& decorations = instruction_.decorations;
    if (ZydisMnemonicGetString(request_.mnemonic)[0] != 'v' || request_.operand_count == 0) return std::nullopt;
    ZydisEncoderRequest request = request_;
    request.allowed_encodings = ZYDIS_ENCODABLE_ENCODING_EVEX;
    request.evex = {decorations.broadcast, decorations.rounding, decorations.suppressesExceptions, decorations.zeroes};
    if (decorations.mask == ZYDIS_REGISTER_NONE) {
      if (std::optional<Encoding> encoding = withAnyBroadcast(request)) return encoding;
    }
    if (request.operand_count == ZYDIS_ENCODER_MAX_OPERANDS) return std::nullopt;
    // To Zydis the mask is the second operand, wherever there can be one.
    ZydisEncoderOperand* const end = request.operands + request.operand_count++;
    *end = described(registerOperand(decorations.mask == ZYDIS_REGISTER_NONE ? ZYDIS_REGISTER_K0 : decorations.mask));
    std::rotate(request.operands + 1, end, end + 1);
    return withAnyBroadcast(request);
  }

  std::optional<Encoding> withAnyBroadcast(ZydisEncoderRequest request) const {
    if (!instruction_.decorations.broadcasts || request.evex.broadcast != ZYDIS_BROADCAST_MODE_INVALID)
      return made(request);
    for (int mode = ZYDIS_BROADCAST_MODE_1_TO_2; mode <= ZYDIS_BROADCAST_MODE_1_TO_32; ++mode) {
      request.evex.broadcast = static_cast<ZydisBroadcastMode>(mode);
      if (std::optional<Encoding> encoding = made(request)) return encoding;
    }
    return std::nullopt;
  }

  std::optional<Encoding> made(const ZydisEncoderRequest& request) const {
    Encoding encoding{.memorySize = memorySize_};
    ZyanUSize length = encoding.bytes.array.size();
    if (ZYAN_FAILED(ZydisEncoderEncodeInstruction(&request, encoding.bytes.array.data(), &length))) return std::nullopt;
    encoding.bytes.size = static_cast<uint8_t>(length);
    correct(encoding.bytes);
    if (!addPrefixes(encoding.bytes)) return std::nullopt;
    const std::optional<decode::Decoded> decoded = decode::decodeFirst(encoding.bytes.view());
    if (!decoded || decoded->info.length != encoding.bytes.size || !hasRightSizes(*decoded)) return std::nullopt;
    sortPrefixes(encoding.bytes, decoded->info, instruction_.syntax);
    fillFields(encoding, decoded->info);
    return encoding;
  }

  void correct(InstructionBytes& bytes) const {
    uint8_t& last = bytes.array[bytes.size - 1];
    if (isLongNop()) std::find(bytes.array.begin(), bytes.array.end(), 0x0f)[1] = 0x1f;
    if (exchangesEaxWithItself()) last = 0xc0;
    // The processor ignores ModRM's mod where a control register is moved, and Zydis leaves it 0.
    if (movesControlRegister()) last |= 0xc0;
  }

  /// Zydis would refuse those that do nothing, which compilers write all the same: `rep ret`.
  bool addPrefixes(InstructionBytes& bytes) const {
    std::vector<uint8_t> all = instruction_.prefixes;
    if (memory_ != nullptr && needsSegment(*memory_)) all.push_back(prefixOfSegment(memory_->segment));

    all.insert(all.end(), bytes.array.data(), bytes.array.data() + bytes.size);
    if (all.size() > bytes.array.size()) return false;
    std::copy(all.begin(), all.end(), bytes.array.begin());
    bytes.size = static_cast<uint8_t>(all.size());
    return true;
  }

  /// GNU's assembler leaves out the one that the address has anyway.
  bool needsSegment(const Operand& memory) const {
    if (memory.segment == ZYDIS_REGISTER_NONE) return false;
    const ZydisRegister base = isGeneral(memory.base) ? resized(memory.base, 8) : ZYDIS_REGISTER_NONE;
    const bool isOnStack = base == ZYDIS_REGISTER_RSP || base == ZYDIS_REGISTER_RBP;
    return instruction_.syntax == Syntax::Nasm || memory.segment != (isOnStack ? ZYDIS_REGISTER_SS : ZYDIS_REGISTER_DS);
  }

  /// Zydis takes any size for the memory of a form that always has REX.W, and ignores a hint that it has no use for.
  bool hasRightSizes(const decode::Decoded& decoded) const {
    if (request_.operand_size_hint != ZYDIS_OPERAND_SIZE_HINT_NONE)
      return decoded.info.operand_width == 8 * instruction_.mnemonic.size;
    const ZydisDecodedOperand* memory = decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY);
    return memory == nullptr || memory->size == 8 * memorySize_ || ignoresMemorySize(instruction_);
  }

  void fillFields(Encoding& encoding, const ZydisDecodedInstruction& info) const {
    if (memory_ != nullptr &&
        (!memory_->value.isNumber() || memory_->isAbsolute() || isDisplacementWidened(*memory_))) {
      const bool isRelative = memory_->base == ZYDIS_REGISTER_RIP || memory_->base == ZYDIS_REGISTER_EIP;
      const uint8_t size = info.raw.disp.size / 8;
      fill(encoding, {info.raw.disp.offset,
                      {size, isRelative, isRelative || (size < 8 && info.address_width == 64)},
                      memory_->value});
    }
    size_t count = 0;
    for (const Operand& operand : instruction_.operands) {
      if (operand.isRegister() || operand.isMemory() || count == std::size(info.raw.imm)) continue;
      const auto& raw = info.raw.imm[count++];
      const uint8_t size = raw.size / 8;
      const bool isTarget = operand.is == Operand::Is::Target;
      const bool isExtended = raw.is_signed && raw.size < info.operand_width;
      // A fourth register shares the immediate's byte.
      if (size == 0 || (operand.value.isNumber() && instruction_.operands.size() == ZYDIS_ENCODER_MAX_OPERANDS))
        continue;
      fill(encoding, {raw.offset,
                      {size, isTarget, isTarget || isExtended},
                      operand.value,
                      isTarget && info.mnemonic == ZYDIS_MNEMONIC_CALL});
    }
  }

  static void fill(Encoding& encoding, const Field& field) {
    const uint64_t bits = field.value.isNumber() ? field.value.number : 0;
    for (size_t index = 0; index < field.form.size; ++index)
      encoding.bytes.array[field.offset + index] = static_cast<uint8_t>(bits >> (8 * index));
    if (!field.value.isNumber()) encoding.fields.push_back(field);
  }

  const Instruction& instruction_;
  const Operand* memory_;
  unsigned memorySize_;
  ZydisEncoderRequest request_{};
};

}  // namespace

std::optional<Encoding> encodeExactly(const Instruction& instruction, unsigned memorySize) {
  return ExactEncoder(instruction, memorySize).run();
}

bool ignoresMemorySize(const Instruction& instruction) {
  const Operand* memory = instruction.find(Operand::Is::Memory);
  const std::string_view name = ZydisMnemonicGetString(instruction.mnemonic.id);
  return (memory != nullptr && isVector(memory->index)) || name.starts_with("prefetch") || name.starts_with("bnd") ||
         instruction.is("lea clflush clflushopt clwb cldemote invlpg lgdt lidt sgdt sidt");
}

}  // namespace spillway::assembly
