#include "core/front/assembly/selection.h"

#include <algorithm>

#include "core/front/assembly/addresses.h"
#include "core/front/assembly/idioms.h"
#include "core/front/assembly/registers.h"

namespace spillway::assembly {
namespace {

/// The odd ones are those of far pointers, of x87's floats and states, of keys, and of `fxsave` and `xsave`.
constexpr unsigned kMemorySizes[] = {1, 2, 4, 8, 16, 32, 64, 6, 10, 28, 48, 108, 512, 576, 0};

/// Where the size of memory is that of the register beside it, which spares trying the others.
constexpr std::string_view kOfOneSize = "mov add sub cmp and or xor test adc sbb imul";

bool agreesWithSuffix(const Instruction& instruction) {
  const Mnemonic& mnemonic = instruction.mnemonic;
  const Operand* sizing = sizingRegisterOf(instruction);
  if (mnemonic.size != 0 && sizing != nullptr && bytesOf(sizing->reg) != mnemonic.size) return false;
  if (mnemonic.sourceSize == 0 || instruction.operands.size() < 2 || !instruction.operands[1].isRegister()) return true;
  return bytesOf(instruction.operands[1].reg) == mnemonic.sourceSize;
}

/// The one size that its operand in memory can have, or 0 if that is for Zydis's forms to say.
unsigned memorySizeOf(const Instruction& instruction, const Operand& memory) {
  const Mnemonic& mnemonic = instruction.mnemonic;
  if (mnemonic.id == ZYDIS_MNEMONIC_LEA) return bytesOfAddress(memory);
  if (ignoresMemorySize(instruction)) return 0;
  if (memory.size != 0) return memory.size;
  if (mnemonic.sourceSize != 0) return instruction.decorations.broadcasts ? 0 : mnemonic.sourceSize;
  const Operand* sizing = sizingRegisterOf(instruction);
  if (instruction.syntax == Syntax::Att && instruction.is("movzx movsx")) return 1;
  if (sizing != nullptr) return instruction.is(kOfOneSize) ? bytesOf(sizing->reg) : 0;
  if (mnemonic.size != 0) return mnemonic.size;
  if (instruction.is("push pop call jmp")) return mnemonic.isFar ? (instruction.syntax == Syntax::Nasm ? 10 : 6) : 8;
  const bool isLong = instruction.is("cvtsi2sd cvtsi2ss vcvtsi2sd vcvtsi2ss") && instruction.syntax != Syntax::Intel;
  return isLong || mnemonic.id == ZYDIS_MNEMONIC_NOP ? 4 : 0;
}

std::vector<Encoding> encodingsOfReading(const Instruction& instruction) {
  std::vector<Encoding> found;
  if (!agreesWithSuffix(instruction) || instruction.mnemonic.isSizedByOperands) return found;
  const Operand* memory = instruction.find(Operand::Is::Memory);
  const unsigned known = memory != nullptr ? memorySizeOf(instruction, *memory) : 0;
  if (memory == nullptr || known != 0) {
    if (std::optional<Encoding> encoding = encodeExactly(instruction, known)) found.push_back(std::move(*encoding));
    return found;
  }
  const Operand& first = instruction.operands.front();
  for (const unsigned size : kMemorySizes) {
    if (size >= bytesOf(first.reg) && instruction.is("movzx movsx")) continue;
    if (std::optional<Encoding> encoding = encodeExactly(instruction, size)) found.push_back(std::move(*encoding));
    if (!found.empty() && ignoresMemorySize(instruction)) break;
  }
  return found;
}

}  // namespace

std::vector<Encoding> encodingsOf(const Instruction& written) {
  Instruction instruction = spelledOut(written);
  const Operand* memory = instruction.find(Operand::Is::Memory);
  if (memory != nullptr && instruction.is("jmp call") && (memory->size == 6 || memory->size == 10))
    instruction.mnemonic.isFar = true;
  if (instruction.is("loop loope loopne jrcxz jecxz")) instruction.reach = Instruction::Reach::Short;
  std::vector<Encoding> found = encodingsOfReading(instruction);
  if (!found.empty()) return found;
  for (const Instruction& reading : otherReadingsOf(instruction)) {
    if (found.empty()) found = encodingsOfReading(reading);
  }
  return found;
}

const Operand* sizingRegisterOf(const Instruction& instruction) {
  const std::vector<Operand>& operands = instruction.operands;
  // The suffix of these is about their last operand.
  const size_t first = instruction.is("crc32 out") ? 1 : 0;
  const size_t end = instruction.is(kShifts) ? std::min<size_t>(operands.size(), 1) : operands.size();
  for (size_t index = first; index < end; ++index) {
    if (isGeneral(operands[index].reg)) return &operands[index];
  }
  return nullptr;
}

}  // namespace spillway::assembly
