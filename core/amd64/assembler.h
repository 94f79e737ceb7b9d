#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/amd64/encoder.h"
#include "core/base/id.h"
#include "core/meta/relocation.h"

namespace spillway::amd64 {

enum class Label : uint32_t {};

/// Packed SSE operands must be aligned to this. It is also where functions start.
constexpr uint32_t kAlignment = 16;

/// What one `align` became. It was counted as one instruction, but is any number of them, or none.
struct Padding {
  uint32_t instruction;
  uint32_t nopCount;
};

/// One function's bytes. They work at any multiple of `alignment`, with `data` at `dataOffset` from the start of
/// `code`.
struct MachineCode {
  std::vector<uint8_t> code;
  std::vector<uint8_t> data;
  uint32_t dataOffset = 0;
  std::vector<uint32_t> instructionOffsets;
  std::vector<Relocation> relocations;
  std::vector<Padding> paddings;
  uint32_t alignment = kAlignment;

  /// Turns a table with an entry for each instruction that the assembler counted into one that matches
  /// `instructionOffsets`: the entry of an `align` is there once for each of its nops.
  template <class Entry>
  void spreadOverPadding(std::vector<Entry>& entries) const {
    if (paddings.empty()) return;
    std::vector<Entry> spread;
    spread.reserve(entries.size());
    auto copied = entries.begin();
    for (const Padding& padding : paddings) {
      const auto own = entries.begin() + padding.instruction;
      spread.insert(spread.end(), copied, own);
      spread.insert(spread.end(), padding.nopCount, *own);
      copied = own + 1;
    }
    spread.insert(spread.end(), copied, entries.end());
    entries = std::move(spread);
  }
};

/// Collects a function's instructions, labels and constants, and gives each jump the shortest form that reaches.
class Assembler {
 public:
  void reserve(size_t instructionCount);

  Label newLabel() { return labels_.add(kUnbound); }
  void bind(Label label) { labels_[label] = instructionCount(); }

  /// An address based on rip must be one that this assembler has given.
  void emit(const Instruction& instruction);
  void jump(Label target) { add({instructionCount(), target}); }
  void jumpIf(Condition condition, Label target) { add({instructionCount(), target, condition}); }
  void call(Symbol callee) { branchTo(callee, Mnemonic::Call); }
  void jump(Symbol target) { branchTo(target, Mnemonic::Jmp); }

  /// Pads with nops up to a multiple of `bytes`, a power of two. Bind a loop's label after it.
  void align(uint32_t bytes);

  /// The address of these bytes in the data. Equal constants share one copy.
  Address constant(std::span<const uint8_t> bytes, uint32_t alignment);

  /// An address that is left for the linker.
  Address addressOf(Symbol symbol, int32_t addend = 0);

  /// The address of a table of 32-bit distances from the table to each target.
  Address jumpTable(std::vector<Label> targets);

  uint32_t instructionCount() const { return static_cast<uint32_t>(starts_.size()); }

  MachineCode finish();

 private:
  static constexpr uint32_t kUnbound = UINT32_MAX;

  // Places are instruction numbers until finish(), since offsets move as jumps grow.
  /// A jump, or padding: what has no length until the layout is known.
  struct Elastic {
    uint32_t instruction;
    Label target{};
    std::optional<Condition> condition;
    uint32_t alignment = 0;
    bool isShort = true;

    bool isJump() const { return alignment == 0; }
    uint32_t lengthAt(uint32_t offset) const;
  };
  struct DataReference {
    uint32_t instruction;
    uint8_t displacementOffset;
    int32_t dataOffset;
  };
  struct SymbolReference {
    uint32_t instruction;
    Relocation relocation;  // whose offset is within the instruction
  };
  struct JumpTable {
    uint32_t dataOffset;
    std::vector<Label> targets;
  };

  void add(const Elastic& elastic);
  void branchTo(Symbol target, Mnemonic mnemonic);
  void noteReference(Address address, const Encoding& encoding);
  uint32_t reserveData(size_t size, uint32_t alignment);
  std::vector<uint32_t> layOut() const;
  std::vector<uint32_t> relaxJumps();
  int32_t distanceOf(const Elastic& jump, std::span<const uint32_t> offsets) const;
  std::vector<uint8_t> weaveInElastics(std::span<const uint32_t> offsets) const;
  void listInstructions(MachineCode& result, std::vector<uint32_t> offsets) const;
  void resolveData(MachineCode& result, std::span<const uint32_t> offsets) const;

  std::vector<uint8_t> bytes_;    // everything but jumps and padding
  std::vector<uint32_t> starts_;  // each instruction's place in bytes_
  IdMap<Label, uint32_t> labels_;
  std::vector<Elastic> elastics_;
  uint32_t alignment_ = kAlignment;
  std::vector<Relocation> namedAddresses_;  // that addressOf has given
  std::vector<SymbolReference> symbolReferences_;
  std::vector<uint8_t> data_;
  std::vector<DataReference> dataReferences_;
  std::vector<JumpTable> jumpTables_;
  std::map<std::string, uint32_t> constants_;
};

/// Overwrites four bytes with a little-endian value.
void patch32(std::span<uint8_t> bytes, size_t offset, int64_t value);

}  // namespace spillway::amd64
