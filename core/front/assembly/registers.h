#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <Zydis/Zydis.h>

#include "core/front/assembly/dialect.h"

namespace spillway::assembly {

/// The register of this name, in any case and without a `%`, or none. `st` is `st0`.
ZydisRegister registerNamed(std::string_view name);

/// "did you mean 'rax'?", or nothing.
std::string similarRegister(std::string_view name, Syntax syntax);

/// With AT&T's `%`.
std::string registerText(ZydisRegister reg, Syntax syntax);

inline ZydisRegisterClass classOf(ZydisRegister reg) { return ZydisRegisterGetClass(reg); }
inline unsigned bytesOf(ZydisRegister reg) { return ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, reg) / 8; }

constexpr bool isGeneral(ZydisRegister reg) { return reg >= ZYDIS_REGISTER_AL && reg <= ZYDIS_REGISTER_R15; }
constexpr bool isHighByte(ZydisRegister reg) { return reg >= ZYDIS_REGISTER_AH && reg <= ZYDIS_REGISTER_BH; }
constexpr bool isVector(ZydisRegister reg) { return reg >= ZYDIS_REGISTER_XMM0 && reg <= ZYDIS_REGISTER_ZMM31; }

/// The low 1, 2, 4 or 8 bytes of the general register that this is a part of.
ZydisRegister resized(ZydisRegister reg, unsigned bytes);

/// The bytes that a word such as `dword` stands for, or 0.
unsigned bytesOfSizeWord(std::string_view word);
std::string_view sizeWordFor(unsigned bytes, Syntax syntax);

}  // namespace spillway::assembly
