#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/meta/registers.h"

namespace spillway {

/// The ways into the runtime. Compiled code takes one by `call [r15 + threadOffsetOf(entry)]`. Each keeps every
/// register and runs on a stack of its own, so a call needs neither saved registers nor an aligned stack.
enum class RuntimeEntry : uint8_t {
  Exit,  // the outermost function returns here
  TrapUser,
  TrapDivZero,
  TrapBounds,
  PrintInteger,  // the signed 64 bits of kRuntimeArgument
  PrintSingle,   // kRuntimeFloatArgument
  PrintDouble,   // kRuntimeFloatArgument
  PrintText,     // kRuntimeArgument points at a 32-bit length and that many bytes
};

constexpr std::array<std::string_view, 8> kRuntimeEntryNames = {
    "exit", "trap user", "trap div_zero", "trap bounds", "print integer", "print f32", "print f64", "print text"};
constexpr size_t kRuntimeEntryCount = kRuntimeEntryNames.size();

constexpr Reg kRuntimeArgument = Reg::Rax;
constexpr Reg kRuntimeFloatArgument = Reg::Xmm0;

constexpr std::string_view nameOf(RuntimeEntry entry) { return kRuntimeEntryNames[static_cast<size_t>(entry)]; }
constexpr int32_t threadOffsetOf(RuntimeEntry entry) { return 8 * static_cast<int32_t>(entry); }

/// The size of the guard below the stack. A frame this large could step over it, so its prologue probes.
constexpr uint32_t kPageSize = 4096;

}  // namespace spillway
