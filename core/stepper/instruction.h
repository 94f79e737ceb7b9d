#pragma once

#include <array>
#include <cstdint>

#include "core/base/bits.h"
#include "core/meta/registers.h"
#include "core/stepper/flags.h"

namespace spillway::stepper {

struct Instruction;
class Processor;

using Execute = void (*)(Processor&, const Instruction&);

struct Operand {
  /// A high byte is `ah`, `ch`, `dh` or `bh`, and has the number of the register that it is part of.
  enum class Is : uint8_t { General, Vector, Mask, Memory, Immediate, HighByte };

  Is is = Is::Immediate;
  uint8_t number = 0;  // of a register, in its class
  uint8_t size = 0;    // in bytes, of memory or of all of an xmm, ymm or zmm
  uint16_t width = 0;  // the bits that are used
  uint64_t mask = 0;   // that many ones, up to 64
};

/// The low bits of a register that an instruction uses without naming it.
constexpr Operand partOf(Reg reg, unsigned width) {
  return {Operand::Is::General, static_cast<uint8_t>(reg), static_cast<uint8_t>(width / 8),
          static_cast<uint16_t>(width), lowMask(width)};
}

constexpr Operand kAh = {Operand::Is::HighByte, 0, 1, 8, 0xff};

/// An instruction's memory operand. One that is based on rip has become a plain displacement.
struct Access {
  Reg base = Reg::None;
  Reg index = Reg::None;
  uint8_t scale = 0;
  uint8_t size = 0;  // 0 unless the processor is to load and store the operand for the instruction
  uint8_t alignment = 1;
  bool reads = false;
  bool writes = false;
  bool isNarrow = false;  // its addresses have 32 bits
  bool usesFs = false;
  uint64_t displacement = 0;
};

/// What a prefix says to a string instruction. Those that compare nothing take either kind for a plain `rep`.
enum class Repeat : uint8_t { Once, WhileEqual, WhileUnequal };

/// What Zydis has decoded, cut down to what executing it takes. The destination is first, and one that is also a source
/// is there twice: `add a, b` is `add a, a, b`, so that SSE and AVX, or `shl` and `shlx`, look alike.
struct Instruction {
  uint64_t address = 0;
  uint64_t end = 0;
  Execute execute = nullptr;
  std::array<Operand, 4> operands{};
  Access access;
  uint64_t immediate = 0;  // a relative one has become an address
  uint8_t variant = 0;     // its row's; or its condition, or its second immediate
  uint8_t width = 0;       // of operands that go unwritten, in bits
  Repeat repeat = Repeat::Once;
  uint8_t mask = 0;       // the number of the register that picks the lanes to be written, or 0 for all of them
  bool zeroes = false;    // whether the other lanes are cleared, or kept
  bool isLegacy = false;  // SSE keeps what is above the bits that it writes, where VEX and EVEX clear it
  Flags tested = 0;

  /// What came next last time. It spares most steps a lookup.
  mutable const Instruction* successor = nullptr;
};

}  // namespace spillway::stepper
