// The mask registers. Whatever writes one clears the bits above its own width.

#include <functional>

#include "core/stepper/lanes.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

uint64_t readBits(const Processor& cpu, const Instruction& in, size_t position) {
  const Operand& operand = in.operands[position];
  return operand.is == Operand::Is::Mask ? cpu.registers.mask[operand.number] : cpu.read(in, position);
}

template <unsigned Width>
void moveMask(Processor& cpu, const Instruction& in) {
  const uint64_t bits = zeroExtend(readBits(cpu, in, 1), Width);
  if (in.operands[0].is == Operand::Is::Mask) return cpu.writeMask(in.operands[0], bits);
  cpu.write(in.operands[0], bits);
}

template <unsigned Width>
void invertMask(Processor& cpu, const Instruction& in) {
  cpu.writeMask(in.operands[0], zeroExtend(~readBits(cpu, in, 1), Width));
}

template <unsigned Width, class Operation>
void combine(Processor& cpu, const Instruction& in) {
  cpu.writeMask(in.operands[0], zeroExtend(Operation()(readBits(cpu, in, 1), readBits(cpu, in, 2)), Width));
}

template <bool Leftwards>
void shiftWord(Processor& cpu, const Instruction& in) {
  const uint64_t bits = zeroExtend(readBits(cpu, in, 1), 16);
  const uint64_t count = in.immediate & 0xff;
  cpu.writeMask(in.operands[0], count >= 16 ? 0 : zeroExtend(Leftwards ? bits << count : bits >> count, 16));
}

template <class Lane>
void spread(Processor& cpu, const Instruction& in) {
  const uint64_t bits = readBits(cpu, in, 1);
  writeTruths<Lane>(cpu, in, [&](size_t i) { return (bits >> i & 1) != 0; });
}

/// Into a mask, or into a general register.
template <class Lane>
void gatherSigns(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> lanes = readLanes<Lane>(cpu, in, 1);
  uint64_t bits = 0;
  for (size_t i = 0; i < laneCountOf<Lane>(in.operands[1]); ++i) bits |= uint64_t{lanes[i] < 0} << i;
  if (in.operands[0].is == Operand::Is::Mask) return cpu.writeMask(in.operands[0], bits);
  cpu.write(in.operands[0], bits);
}

constexpr Semantics kMaskSemantics[] = {
    {ZYDIS_MNEMONIC_KMOVB, moveMask<8>, 2},
    {ZYDIS_MNEMONIC_KNOTB, invertMask<8>, 2},
    {ZYDIS_MNEMONIC_KANDB, combine<8, std::bit_and<>>, 3},
    {ZYDIS_MNEMONIC_KORB, combine<8, std::bit_or<>>, 3},
    {ZYDIS_MNEMONIC_KXORB, combine<8, std::bit_xor<>>, 3},
    {ZYDIS_MNEMONIC_VPMOVM2B, spread<uint8_t>, 2},
    {ZYDIS_MNEMONIC_KMOVW, moveMask<16>, 2},
    {ZYDIS_MNEMONIC_KNOTW, invertMask<16>, 2},
    {ZYDIS_MNEMONIC_KANDW, combine<16, std::bit_and<>>, 3},
    {ZYDIS_MNEMONIC_KORW, combine<16, std::bit_or<>>, 3},
    {ZYDIS_MNEMONIC_KXORW, combine<16, std::bit_xor<>>, 3},
    {ZYDIS_MNEMONIC_VPMOVM2W, spread<uint16_t>, 2},
    {ZYDIS_MNEMONIC_KMOVD, moveMask<32>, 2},
    {ZYDIS_MNEMONIC_KNOTD, invertMask<32>, 2},
    {ZYDIS_MNEMONIC_KANDD, combine<32, std::bit_and<>>, 3},
    {ZYDIS_MNEMONIC_KORD, combine<32, std::bit_or<>>, 3},
    {ZYDIS_MNEMONIC_KXORD, combine<32, std::bit_xor<>>, 3},
    {ZYDIS_MNEMONIC_VPMOVM2D, spread<uint32_t>, 2},
    {ZYDIS_MNEMONIC_KMOVQ, moveMask<64>, 2},
    {ZYDIS_MNEMONIC_KNOTQ, invertMask<64>, 2},
    {ZYDIS_MNEMONIC_KANDQ, combine<64, std::bit_and<>>, 3},
    {ZYDIS_MNEMONIC_KORQ, combine<64, std::bit_or<>>, 3},
    {ZYDIS_MNEMONIC_KXORQ, combine<64, std::bit_xor<>>, 3},
    {ZYDIS_MNEMONIC_VPMOVM2Q, spread<uint64_t>, 2},
    {ZYDIS_MNEMONIC_KSHIFTLW, shiftWord<true>, 3},
    {ZYDIS_MNEMONIC_KSHIFTRW, shiftWord<false>, 3},
    {ZYDIS_MNEMONIC_VPMOVB2M, gatherSigns<int8_t>, 2},
    {ZYDIS_MNEMONIC_VPMOVW2M, gatherSigns<int16_t>, 2},
    {ZYDIS_MNEMONIC_VPMOVD2M, gatherSigns<int32_t>, 2},
    {ZYDIS_MNEMONIC_VPMOVQ2M, gatherSigns<int64_t>, 2},
    SPILLWAY_SSE_AND_AVX(PMOVMSKB, gatherSigns<int8_t>, 2),
    SPILLWAY_SSE_AND_AVX(MOVMSKPS, gatherSigns<int32_t>, 2),
    SPILLWAY_SSE_AND_AVX(MOVMSKPD, gatherSigns<int64_t>, 2),
};

}  // namespace

std::span<const Semantics> maskSemantics() { return kMaskSemantics; }

}  // namespace spillway::stepper
