#pragma once

#include <span>

#include "core/decode/decoded.h"
#include "core/stepper/instruction.h"

namespace spillway::stepper {

/// How the stepper executes one mnemonic.
struct Semantics {
  ZydisMnemonic mnemonic;
  Execute execute;

  /// How many operands `execute` takes. An instruction may have one fewer, if its first is both read and written.
  uint8_t arity;

  /// Which of the mnemonic's forms `execute` is right for, if not all.
  bool (*covers)(const decode::Decoded&) = nullptr;
};

/// `jcc`, `setcc` and `cmovcc` are listed once each, under their first condition.
std::span<const Semantics> integerSemantics();
std::span<const Semantics> controlSemantics();
std::span<const Semantics> floatSemantics();
std::span<const Semantics> packedSemantics();
std::span<const Semantics> shuffleSemantics();
std::span<const Semantics> widthSemantics();
std::span<const Semantics> maskSemantics();

/// The rows of an SSE instruction and its AVX twin, which differ only in what Processor::writeVector does.
#define SPILLWAY_SSE_AND_AVX(name, ...) \
  {ZYDIS_MNEMONIC_##name, __VA_ARGS__}, { ZYDIS_MNEMONIC_V##name, __VA_ARGS__ }

}  // namespace spillway::stepper
