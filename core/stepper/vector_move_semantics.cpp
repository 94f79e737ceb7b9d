// What moves whole vectors, or single lanes and parts into them and out of them.

#include "core/stepper/floats.h"
#include "core/stepper/lanes.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

/// The lanes matter only to a mask.
template <class Lane>
void moveVector(Processor& cpu, const Instruction& in) {
  if (in.mask == 0) return cpu.writeVector(in, cpu.readVector(in.operands[1]));
  const Lanes<Lane> source = readLanes<Lane>(cpu, in, 1);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return source[i]; });
}

// It leaves registers 16 to 31 alone, since no SSE instruction can wait on those.
void zeroUpperHalves(Processor& cpu, const Instruction&) {
  for (const Reg reg : RegisterSet::range(Reg::Xmm0, Reg::Xmm15)) {
    guest::VectorBits& bits = cpu.registers.vector[numberOf(reg)];
    bits = {bits[0], bits[1]};
  }
}

void zeroVectors(Processor& cpu, const Instruction&) {
  for (const Reg reg : RegisterSet::range(Reg::Xmm0, Reg::Xmm15)) cpu.setVector(numberOf(reg), {});
}

/// Into a vector register, it clears the other lanes.
void moveScalar(Processor& cpu, const Instruction& in) {
  if (in.operands[0].is != Operand::Is::Vector) return cpu.write(in.operands[0], cpu.read(in, 1));
  cpu.writeXmm(in, cpu.read(in, 1), 0);
}

/// Between two registers, `movss` and `movsd` keep the other lanes instead.
template <class Float>
void mergeScalar(Processor& cpu, const Instruction& in) {
  writeLane<Float>(cpu, in, readLane<Float>(cpu, in, 2));
}

/// Replaces one half of an xmm register by a half of the last operand.
template <size_t To, size_t From>
void replaceHalf(Processor& cpu, const Instruction& in) {
  const uint64_t kept = cpu.readVector(in.operands[1])[1 - To];
  const uint64_t moved = cpu.readVector(in.operands[2])[From];
  cpu.writeXmm(in, To == 0 ? moved : kept, To == 0 ? kept : moved);
}

void storeHighHalf(Processor& cpu, const Instruction& in) {
  cpu.write(in.operands[0], cpu.readVector(in.operands[1])[1]);
}

void broadcastPart(Processor& cpu, const Instruction& in) {
  const guest::VectorBits& part = cpu.readVector(in.operands[1]);
  cpu.writeVector(in, {part[0], part[1], part[0], part[1]});
}

template <class Lane>
void broadcast(Processor& cpu, const Instruction& in) {
  const uint64_t value = cpu.read(in, 1);
  writeEachLane<Lane>(cpu, in, [&](size_t) { return value; });
}

template <class Lane>
size_t namedLane(const Instruction& in) {
  return in.immediate % (16 / sizeof(Lane));
}

template <class Lane>
void extractLane(Processor& cpu, const Instruction& in) {
  cpu.write(in.operands[0], readLanes<Lane>(cpu, in, 1)[namedLane<Lane>(in)]);
}

template <class Lane>
void insertLane(Processor& cpu, const Instruction& in) {
  Lanes<Lane> lanes = readLanes<Lane>(cpu, in, 1);
  lanes[namedLane<Lane>(in)] = static_cast<Lane>(cpu.read(in, 2));
  cpu.writeVector(in, bitCast<guest::VectorBits>(lanes));
}

// ss dd zzzz: the lane of the source, if that is a register; that of the result; those to be cleared.
void insertSingle(Processor& cpu, const Instruction& in) {
  const size_t from = in.operands[2].is == Operand::Is::Memory ? 0 : in.immediate >> 6 & 3;
  Lanes<uint32_t> lanes = readLanes<uint32_t>(cpu, in, 1);
  lanes[in.immediate >> 4 & 3] = readLanes<uint32_t>(cpu, in, 2)[from];
  writeEachLane<uint32_t>(cpu, in, [&](size_t i) { return (in.immediate >> i & 1) != 0 ? 0 : lanes[i]; });
}

template <class Lane>
void extractPart(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> whole = readLanes<Lane>(cpu, in, 1);
  const size_t first = in.immediate * laneCountOf<Lane>(in.operands[0]) % laneCountOf<Lane>(in.operands[1]);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return whole[first + i]; });
}

template <class Lane>
void insertPart(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> whole = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> part = readLanes<Lane>(cpu, in, 2);
  const size_t count = laneCountOf<Lane>(in.operands[2]);
  const size_t place = in.immediate % (in.operands[0].size / in.operands[2].size);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return i / count == place ? part[i % count] : whole[i]; });
}

constexpr Semantics kVectorMoveSemantics[] = {
    SPILLWAY_SSE_AND_AVX(MOVAPS, moveVector<uint32_t>, 2),
    SPILLWAY_SSE_AND_AVX(MOVUPS, moveVector<uint32_t>, 2),
    SPILLWAY_SSE_AND_AVX(MOVAPD, moveVector<uint64_t>, 2),
    SPILLWAY_SSE_AND_AVX(MOVUPD, moveVector<uint64_t>, 2),
    SPILLWAY_SSE_AND_AVX(MOVDQA, moveVector<uint64_t>, 2),
    SPILLWAY_SSE_AND_AVX(MOVDQU, moveVector<uint64_t>, 2),
    SPILLWAY_SSE_AND_AVX(LDDQU, moveVector<uint64_t>, 2),
    SPILLWAY_SSE_AND_AVX(MOVNTPS, moveVector<uint32_t>, 2),
    SPILLWAY_SSE_AND_AVX(MOVNTPD, moveVector<uint64_t>, 2),
    SPILLWAY_SSE_AND_AVX(MOVNTDQ, moveVector<uint64_t>, 2),
    SPILLWAY_SSE_AND_AVX(MOVNTDQA, moveVector<uint64_t>, 2),
    SPILLWAY_SSE_AND_AVX(MOVD, moveScalar, 2),
    SPILLWAY_SSE_AND_AVX(MOVQ, moveScalar, 2),
    SPILLWAY_SSE_AND_AVX(MOVSS, moveScalar, 2, 0, hasMemoryOperand),
    SPILLWAY_SSE_AND_AVX(MOVSD, moveScalar, 2, 0, hasMemoryOperand),
    SPILLWAY_SSE_AND_AVX(MOVSS, mergeScalar<float>, 3),
    SPILLWAY_SSE_AND_AVX(MOVSD, mergeScalar<double>, 3),
    SPILLWAY_SSE_AND_AVX(MOVLPS, moveScalar, 2, 0, isStore),
    SPILLWAY_SSE_AND_AVX(MOVLPD, moveScalar, 2, 0, isStore),
    SPILLWAY_SSE_AND_AVX(MOVHPS, storeHighHalf, 2, 0, isStore),
    SPILLWAY_SSE_AND_AVX(MOVHPD, storeHighHalf, 2, 0, isStore),
    SPILLWAY_SSE_AND_AVX(MOVLPS, replaceHalf<0, 0>, 3),
    SPILLWAY_SSE_AND_AVX(MOVLPD, replaceHalf<0, 0>, 3),
    SPILLWAY_SSE_AND_AVX(MOVHPS, replaceHalf<1, 0>, 3),
    SPILLWAY_SSE_AND_AVX(MOVHPD, replaceHalf<1, 0>, 3),
    SPILLWAY_SSE_AND_AVX(MOVLHPS, replaceHalf<1, 0>, 3),
    SPILLWAY_SSE_AND_AVX(MOVHLPS, replaceHalf<0, 1>, 3),
    {ZYDIS_MNEMONIC_VZEROALL, zeroVectors, 0},
    {ZYDIS_MNEMONIC_VZEROUPPER, zeroUpperHalves, 0},
    {ZYDIS_MNEMONIC_VPBROADCASTB, broadcast<uint8_t>, 2},
    SPILLWAY_SSE_AND_AVX(PEXTRB, extractLane<uint8_t>, 3),
    SPILLWAY_SSE_AND_AVX(PINSRB, insertLane<uint8_t>, 4),
    {ZYDIS_MNEMONIC_VPBROADCASTW, broadcast<uint16_t>, 2},
    SPILLWAY_SSE_AND_AVX(PEXTRW, extractLane<uint16_t>, 3),
    SPILLWAY_SSE_AND_AVX(PINSRW, insertLane<uint16_t>, 4),
    {ZYDIS_MNEMONIC_VPBROADCASTD, broadcast<uint32_t>, 2},
    SPILLWAY_SSE_AND_AVX(PEXTRD, extractLane<uint32_t>, 3),
    SPILLWAY_SSE_AND_AVX(PINSRD, insertLane<uint32_t>, 4),
    {ZYDIS_MNEMONIC_VPBROADCASTQ, broadcast<uint64_t>, 2},
    SPILLWAY_SSE_AND_AVX(PEXTRQ, extractLane<uint64_t>, 3),
    SPILLWAY_SSE_AND_AVX(PINSRQ, insertLane<uint64_t>, 4),
    {ZYDIS_MNEMONIC_VBROADCASTSS, broadcast<uint32_t>, 2},
    {ZYDIS_MNEMONIC_VBROADCASTSD, broadcast<uint64_t>, 2},
    {ZYDIS_MNEMONIC_VEXTRACTI128, extractPart<uint64_t>, 3},
    {ZYDIS_MNEMONIC_VEXTRACTI32X4, extractPart<uint32_t>, 3},
    {ZYDIS_MNEMONIC_VEXTRACTI64X4, extractPart<uint64_t>, 3},
    {ZYDIS_MNEMONIC_VINSERTI128, insertPart<uint32_t>, 4},
    {ZYDIS_MNEMONIC_VINSERTI32X4, insertPart<uint32_t>, 4},
    {ZYDIS_MNEMONIC_VINSERTI64X4, insertPart<uint64_t>, 4},
    SPILLWAY_SSE_AND_AVX(INSERTPS, insertSingle, 4),
    SPILLWAY_SSE_AND_AVX(EXTRACTPS, extractLane<uint32_t>, 3),
    {ZYDIS_MNEMONIC_VEXTRACTF128, extractPart<uint64_t>, 3},
    {ZYDIS_MNEMONIC_VINSERTF128, insertPart<uint32_t>, 4},
    {ZYDIS_MNEMONIC_VBROADCASTF128, broadcastPart, 2},
    {ZYDIS_MNEMONIC_VBROADCASTI128, broadcastPart, 2},
};

}  // namespace

std::span<const Semantics> vectorMoveSemantics() { return kVectorMoveSemantics; }

}  // namespace spillway::stepper
