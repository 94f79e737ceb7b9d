// Copying and filling blocks of memory.

#include <algorithm>
#include <bit>
#include <string>

#include "core/base/bits.h"
#include "core/lower/selector.h"

namespace spillway::lower {
namespace {

using namespace lir;

// Beyond these many bytes, a string instruction has earned its start-up time.
constexpr uint64_t kLargestUnrolledFill = 256;
constexpr uint64_t kLargestUnrolledCopy = 128;

constexpr uint8_t kWidestPiece = 16;

/// Covers a block with the fewest accesses. Where no one size ends it, the last overlaps the one before.
template <class Visit>
void forEachPieceOf(uint64_t bytes, Visit visit) {
  const uint64_t widest = std::min<uint64_t>(std::bit_floor(bytes), kWidestPiece);
  for (uint64_t done = 0; done < bytes;) {
    const uint64_t size = std::min(std::bit_ceil(bytes - done), widest);
    const uint64_t start = std::min(done, bytes - size);
    visit(static_cast<uint32_t>(start), static_cast<uint8_t>(size));
    done = start + size;
  }
}

VReg startOf(Selector& s, const Spec& memory) {
  if (memory.base != kNo<VReg> && memory.index == kNo<VReg> && memory.memory.displacement == 0) return memory.base;
  const VReg start = s.temporary(Kind::Qword);
  s.add(Mnemonic::Lea, {def(start, 8), resized(memory, 8)});
  return start;
}

void copyWithStringMove(Selector& s, VReg to, VReg from, VReg bytes) {
  s.add(Mnemonic::Movsb, {useFixed(to, Reg::Rdi), useFixed(from, Reg::Rsi), useFixed(bytes, Reg::Rcx)}).clobbers = {
      Reg::Rdi, Reg::Rsi, Reg::Rcx};
}

void copyPiece(Selector& s, const Spec& to, const Spec& from) {
  const uint8_t size = to.size;
  const bool isVector = size == kWidestPiece;
  const VReg piece = s.temporary(isVector ? Kind::V128Byte : kindOf(integerOfSize(size)));
  const Mnemonic move = isVector ? s.vectorMnemonic(Mnemonic::Movups) : Mnemonic::Mov;
  s.add(size < 4 ? Mnemonic::Movzx : move, {def(piece, std::max<uint8_t>(size, 4)), from});
  s.add(move, {to, use(piece, size)});
}

VReg vectorOfBytes(Selector& s, uint8_t byte) {
  if (byte == 0) return s.constantInRegister(Kind::V128Byte, 0);
  const VReg pattern = s.temporary(Kind::V128Byte);
  const lir::DataId data = s.lir.data.add({std::string(kWidestPiece, static_cast<char>(byte)), kWidestPiece});
  s.add(s.vectorMnemonic(Mnemonic::Movups), {def(pattern, kWidestPiece), inData(data, kWidestPiece)});
  return pattern;
}

}  // namespace

void copyMemory(Selector& s, const Spec& to, const Spec& from, uint64_t bytes) {
  if (bytes > kLargestUnrolledCopy) {
    const VReg target = startOf(s, to);
    const VReg source = startOf(s, from);
    return copyWithStringMove(s, target, source, s.constant(Kind::Qword, bytes));
  }
  forEachPieceOf(bytes, [&](uint32_t start, uint8_t size) {
    copyPiece(s, advanced(to, start, size), advanced(from, start, size));
  });
}

void fillWithStringStore(Selector& s, VReg start, VReg byte, VReg bytes) {
  s.add(Mnemonic::Stosb, {useFixed(start, Reg::Rdi), useFixed(bytes, Reg::Rcx), useFixed(byte, Reg::Rax)}).clobbers = {
      Reg::Rdi, Reg::Rcx};
}

void fillMemory(Selector& s, const Spec& to, uint8_t byte, uint64_t bytes) {
  if (bytes > kLargestUnrolledFill) {
    const VReg start = startOf(s, to);
    const VReg count = s.constant(Kind::Qword, bytes);
    return fillWithStringStore(s, start, s.constant(Kind::Dword, byte), count);
  }
  const uint64_t word = byte * uint64_t{0x0101'0101'0101'0101};
  const VReg vector = bytes >= kWidestPiece ? vectorOfBytes(s, byte) : kNo<VReg>;
  forEachPieceOf(bytes, [&](uint32_t start, uint8_t size) {
    const Spec piece = advanced(to, start, size);
    if (size == kWidestPiece) {
      s.add(s.vectorMnemonic(Mnemonic::Movups), {piece, use(vector, size)});
      return;
    }
    const int64_t number = signExtend(word, 8U * size);
    s.add(Mnemonic::Mov,
          {piece, fits<int32_t>(number) ? immediate(number) : use(s.constantInRegister(Kind::Qword, word), size)});
  });
}

void lowerCopyBytes(Selector& s, ValueId value) {
  const std::span<const ValueId> operands = s.ssa.operandsOf(value);
  const Spec to = s.pointedAtBy(operands[0], 8);
  const Spec from = s.pointedAtBy(operands[1], 8);
  if (s.ssa.isConstant(operands[2])) return copyMemory(s, to, from, s.ssa.bitsOf(operands[2]));
  const VReg target = startOf(s, to);
  const VReg source = startOf(s, from);
  copyWithStringMove(s, target, source, s.wanted(operands[2]));
}

void lowerFill(Selector& s, ValueId value) {
  const std::span<const ValueId> operands = s.ssa.operandsOf(value);
  const Spec to = s.pointedAtBy(operands[0], 8);
  if (s.ssa.isConstant(operands[1]) && s.ssa.isConstant(operands[2]))
    return fillMemory(s, to, static_cast<uint8_t>(s.ssa.bitsOf(operands[1])), s.ssa.bitsOf(operands[2]));
  fillWithStringStore(s, startOf(s, to), s.wanted(operands[1]), s.wanted(operands[2]));
}

}  // namespace spillway::lower
