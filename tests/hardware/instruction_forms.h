#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/decode/decoded.h"

/// The forms of instructions that there are, found by asking Zydis about every opcode and not from a list of ours.
namespace spillway::hardware {

/// The fields of an instruction's bytes.
struct Recipe {
  ZydisInstructionEncoding encoding = ZYDIS_INSTRUCTION_ENCODING_LEGACY;
  uint8_t prefix = 0;      // as VEX numbers them: none, 66, f3 and f2
  bool isSixteen = false;  // a 66 beside one of the other two
  bool isWide = false;
  uint8_t length = 0;  // of vectors
  uint8_t map = 0;
  uint8_t opcode = 0;
  bool hasMemory = false;
  uint8_t reg = 0;
  uint8_t rm = 0;  // with memory, the base
  uint8_t index = 0;
  uint8_t scale = 0;
  uint8_t vvvv = 0;
  uint8_t mask = 0;
  bool zeroes = false;
  bool hasRex = false;  // even if it says nothing
  uint64_t rest = 0;    // the displacement and the immediates

  /// More may follow the instruction's own.
  std::vector<uint8_t> bytes() const;
};

struct FoundForm {
  Recipe recipe;
  decode::Decoded decoded;
  /// The mnemonic, the opcode and the kinds of the operands, which no other form has.
  std::string name;
};

std::string nameOfForm(const decode::Decoded& decoded);

/// In the legacy encoding, VEX and EVEX.
const std::vector<FoundForm>& formsOfZydis();

}  // namespace spillway::hardware
