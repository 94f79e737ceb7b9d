#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

/// Zydis's reading of bytes. Nothing here knows what the encoder meant by them.
namespace spillway::decode {

enum class Syntax : uint8_t { Intel, Att };

struct Instruction {
  uint8_t length = 0;
  std::string text;                  // "sub rsp, 0x18": lower case, and hexadecimal without padding
  std::optional<int64_t> target;     // the offset that a relative jump or call goes to
  std::optional<int64_t> ripTarget;  // the offset that an operand based on rip refers to
  uint32_t distanceOffset = 0;       // of the field that gives one of those two
};

/// What a displacement or an immediate stands for, as `fib` or `primes+0x4`.
struct FieldName {
  uint32_t offset = 0;  // of its first byte, in the code
  std::string name;
};

/// Decodes the instruction at `offset`, or gives nothing if there is no valid one. A jump shows the offset of its
/// target (`jnz 0x1a`), unless its field has a name: `call fib`, `[rip+primes]`, `mov edi, offset text`.
std::optional<Instruction> instructionAt(std::span<const uint8_t> code, uint32_t offset, Syntax syntax,
                                         std::span<const FieldName> names = {});

/// Decodes the first instruction of bytes that lie at `address`. A jump or call shows the address of its target.
std::optional<Instruction> instructionLoadedAt(uint64_t address, std::span<const uint8_t> bytes, Syntax syntax);

/// Whether a listing may have this word before a mnemonic, as it may `rep` and `lock`.
bool isPrefixWord(std::string_view word);

}  // namespace spillway::decode
