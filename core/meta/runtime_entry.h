#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/meta/counters.h"
#include "core/meta/registers.h"
#include "core/meta/symbol.h"

namespace spillway {

/// The ways into the runtime. Compiled code calls an entry's stub, or, in a function that needs the thread anyway,
/// takes the shorter `call [r15 + threadOffsetOf(entry)]`. Each keeps every register and runs on a stack of its own, so
/// a call needs neither saved registers nor an aligned stack.
enum class RuntimeEntry : uint8_t {
  TrapUser,
  TrapDivZero,
  TrapBounds,
  TrapNull,
  TrapNegativeLength,
  Allocate,    // what ThreadField::Request and RequestLength describe; the object comes back in Request
  Deoptimise,  // never returns: the interpreter takes the frame over
  Collect,
  PrintInteger,  // the signed 64 bits of kRuntimeArgument
  PrintSingle,   // kRuntimeFloatArgument
  PrintDouble,   // kRuntimeFloatArgument
  PrintText,     // kRuntimeArgument points at a 32-bit length and that many bytes
  Resume,        // a function that the interpreter has called returns here
  Exit,          // the outermost function returns here
  Library,       // a function of the C library. Each has a stub of its own, and rip tells which
  Compared,      // a comparison that `qsort` or `bsearch` has called returns here
  FmaSingle,     // kRuntimeFloatArgument times the next register, plus the third, into the first
  FmaDouble,
};

constexpr std::array<std::string_view, 18> kRuntimeEntryNames = {
    "trap user", "trap div_zero", "trap bounds", "trap null", "trap negative_length", "allocate", "deoptimise",
    "collect",   "print integer", "print f32",   "print f64", "print text",           "resume",   "exit",
    "library",   "compared",      "fma f32",     "fma f64"};

constexpr size_t kRuntimeEntryCount = kRuntimeEntryNames.size();

constexpr Reg kRuntimeArgument = Reg::Rax;
constexpr Reg kRuntimeFloatArgument = Reg::Xmm0;

constexpr std::string_view nameOf(RuntimeEntry entry) { return kRuntimeEntryNames[static_cast<size_t>(entry)]; }

constexpr bool neverReturns(RuntimeEntry entry) {
  using enum RuntimeEntry;
  return entry == TrapUser || entry == TrapDivZero || entry == TrapBounds || entry == TrapNull ||
         entry == TrapNegativeLength || entry == Deoptimise;
}

/// An entry's stub. The one after the last stands for all the stubs, and has the address of their first byte.
constexpr Symbol stubOf(RuntimeEntry entry) { return {Symbol::Is::Runtime, static_cast<uint32_t>(entry)}; }
constexpr Symbol kAllStubs = {Symbol::Is::Runtime, kRuntimeEntryCount};

/// Whether assembly may name a stub. It may those that compiled code calls and that need neither heap nor frame maps.
constexpr bool isOpenToAssembly(Symbol stub) {
  using enum RuntimeEntry;
  const auto entry = static_cast<RuntimeEntry>(stub.index());
  const bool prints = entry == PrintInteger || entry == PrintSingle || entry == PrintDouble || entry == PrintText;
  return stub == kAllStubs || prints || entry == FmaSingle || entry == FmaDouble ||
         (neverReturns(entry) && entry != Deoptimise);
}

/// The words at the start of the thread's page. The allocation counters follow them, and then the entries.
enum class ThreadField : uint8_t { TlabTop, TlabEnd, Request, RequestLength };

constexpr int32_t threadOffsetOf(ThreadField field) { return 8 * static_cast<int32_t>(field); }
/// Only for those that compiled code raises itself, the first three.
constexpr int32_t threadOffsetOf(Counter counter) { return 32 + 8 * static_cast<int32_t>(counter); }
constexpr int32_t threadOffsetOf(RuntimeEntry entry) { return 56 + 8 * static_cast<int32_t>(entry); }

/// The size of the guard below the stack. A frame this large could step over it, so its prologue probes.
constexpr uint32_t kPageSize = 4096;

}  // namespace spillway
