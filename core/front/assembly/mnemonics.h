#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <Zydis/Zydis.h>

#include "core/front/assembly/dialect.h"

namespace spillway::assembly {

/// What an instruction's name says. `movzbl` says `movzx`, from one byte to four.
struct Mnemonic {
  ZydisMnemonic id = ZYDIS_MNEMONIC_INVALID;
  uint8_t size = 0;                  // in bytes, of AT&T's suffix
  uint8_t sourceSize = 0;            // where a suffix gives that of the last operand alone, as in `fldl`
  std::optional<uint8_t> predicate;  // the last operand, which `cmpltsd` has in its name
  bool waits = false;                // `fstsw` is `fwait` and then `fnstsw`
  bool isFar = false;
  bool isWide = false;             // `movabs`
  bool isSizedByOperands = false;  // `stos`, whose id is that of `stosb`
};

/// In any case. Null if there is none.
const Mnemonic* findMnemonic(std::string_view name, Syntax syntax);

/// In lower case and in order.
std::span<const std::string_view> mnemonicsOf(Syntax syntax);

/// The byte of a prefix such as `lock`.
std::optional<uint8_t> prefixNamed(std::string_view name);

constexpr uint8_t kLock = 0xf0;
constexpr uint8_t kRepeatWhileUnequal = 0xf2;
constexpr uint8_t kRepeat = 0xf3;
constexpr uint8_t kOperandSize = 0x66;
constexpr uint8_t kAddressSize = 0x67;

/// Whether Zydis's name for it is among some that are parted by spaces.
bool isAmong(ZydisMnemonic id, std::string_view list);
/// The numbers of operands that it has in 64-bit code, a bit for each. None if it exists only in 32-bit code.
unsigned operandCountsOf(ZydisMnemonic id);
/// Whether it can have a label for its operand.
bool isBranch(ZydisMnemonic id);

}  // namespace spillway::assembly
