#pragma once

#include <array>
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

  /// Tells apart the mnemonics that share an `execute`, which says what it means.
  uint8_t variant = 0;

  /// Which of the mnemonic's forms `execute` is right for, if not all.
  bool (*covers)(const decode::Decoded&) = nullptr;
};

/// `jcc`, `setcc` and `cmovcc` are listed once each, under their first condition.
std::span<const Semantics> moveSemantics();
std::span<const Semantics> integerSemantics();
std::span<const Semantics> productSemantics();
std::span<const Semantics> shiftSemantics();
std::span<const Semantics> bitSemantics();
std::span<const Semantics> controlSemantics();
std::span<const Semantics> stringSemantics();
std::span<const Semantics> floatSemantics();
std::span<const Semantics> conversionSemantics();
std::span<const Semantics> fusedSemantics();
std::span<const Semantics> packedSemantics();
std::span<const Semantics> textSemantics();
std::span<const Semantics> shuffleSemantics();
std::span<const Semantics> vectorMoveSemantics();
std::span<const Semantics> widthSemantics();
std::span<const Semantics> maskSemantics();

/// These reach their memory operand by themselves, since they use only some of it, or none, or bytes beside it.
std::span<const Semantics> memorySemantics();

/// In the order in which they are searched. The first row that covers an instruction is its own.
constexpr std::array kSemanticTables = {
    memorySemantics, moveSemantics,    controlSemantics,    integerSemantics, shiftSemantics,      productSemantics,
    bitSemantics,    stringSemantics,  vectorMoveSemantics, floatSemantics,   conversionSemantics, fusedSemantics,
    packedSemantics, shuffleSemantics, widthSemantics,      maskSemantics,    textSemantics};

// What rows of several tables cover.

inline bool hasMemoryOperand(const decode::Decoded& decoded) {
  return decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY) != nullptr;
}

inline bool isStore(const decode::Decoded& decoded) {
  return decoded.operandArray[0].type == ZYDIS_OPERAND_TYPE_MEMORY;
}

inline bool hasImmediate(const decode::Decoded& decoded) {
  return decoded.operandOfType(ZYDIS_OPERAND_TYPE_IMMEDIATE) != nullptr;
}

inline bool isNotEvex(const decode::Decoded& decoded) {
  return decoded.info.encoding != ZYDIS_INSTRUCTION_ENCODING_EVEX;
}

/// The rows of an SSE instruction and its AVX twin, which differ only in what Processor::writeVector does.
#define SPILLWAY_SSE_AND_AVX(name, ...) \
  {ZYDIS_MNEMONIC_##name, __VA_ARGS__}, { ZYDIS_MNEMONIC_V##name, __VA_ARGS__ }

}  // namespace spillway::stepper
