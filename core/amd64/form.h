#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/amd64/instruction.h"

namespace spillway::amd64 {

/// A row of the encoding table, written as in Intel's manual: `{Add, "r/m8, r8", "00 /r"}`.
///
/// One row may stand for several sizes. `V` in its operands means 16, 32 and 64, and `Y` means 32 and 64; the 66 prefix
/// and the W bit follow from the size. `immZ` is 16 or 32 bits, and `simm8` is a byte that is sign-extended.
struct Row {
  Mnemonic mnemonic;
  std::string_view operands;
  std::string_view encoding;
};

/// The things that an operand can be. One operand may be several: `eax` is both R32 and Eax.
// clang-format off
enum class Shape : uint8_t {
  Absent,
  R8, R16, R32, R64,
  Xmm, Ymm, Zmm, HighXmm, HighYmm,  // registers 16 to 31 are high, and only EVEX reaches them
  K,
  Al, Ax, Eax, Rax, Cl,
  M8, M16, M32, M64, M128, M256, M512, AnyMemory,
  One, SignedImm8, Imm8, Imm16, SignedImm32, Imm32, Imm64,
  Rel8, Rel32,
};
// clang-format on

using ShapeSet = uint64_t;
constexpr ShapeSet setOf(Shape shape) { return ShapeSet{1} << static_cast<unsigned>(shape); }

/// Where in the bytes an operand goes.
enum class Place : uint8_t { Nowhere, ModRmReg, ModRmRm, Vvvv, Opcode, Immediate, HighNibble };

enum class Scheme : uint8_t { Legacy, Vex, Evex };

/// Numbered as in VEX's `pp` and `mmmmm` fields.
enum class Prefix : uint8_t { None, P66, F3, F2 };
enum class OpcodeMap : uint8_t { Primary, Map0F, Map0F38, Map0F3A };

/// One way to encode an instruction, for one size: a Row, parsed.
struct Form {
  Mnemonic mnemonic{};
  std::array<ShapeSet, kMaxOperands> accepts{};
  std::array<Place, kMaxOperands> places{};
  Scheme scheme = Scheme::Legacy;
  uint8_t length = 0;  // L: 0, 1 and 2 stand for 128, 256 and 512 bits
  bool isMaskable = false;
  bool wide = false;               // REX.W or VEX.W
  bool operandSizePrefix = false;  // 66, for 16 bits
  Prefix prefix = Prefix::None;
  OpcodeMap map = OpcodeMap::Primary;
  uint8_t opcode = 0;
  bool addsCondition = false;
  bool hasModRm = false;
  uint8_t extension = 0;  // ModRM's reg field, where no operand goes there
  uint8_t immediateSize = 0;
  const Row* row = nullptr;
};

/// The table as written. A mnemonic's rows are the shortest first.
std::span<const Row> generalRows();
std::span<const Row> vectorRows();

/// Every form of every row, and those of one mnemonic, of which EVEX's are last.
std::span<const Form> allForms();
std::span<const Form> formsOf(Mnemonic mnemonic);

}  // namespace spillway::amd64
