#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/inspect/run/variables.h"
#include "core/libc/arena.h"

namespace spillway::inspect {

/// Some bytes that a pointer can lead to, and whose they are.
struct Region {
  enum class Is : uint8_t { Slot, ReturnAddress, Data, Constant, Block, FreedBlock };

  Is is = Is::Slot;
  guest::MemoryRange range;
  size_t depth = 0;                             // of the frame that has it, if it is on the stack
  const program::Variable* declared = nullptr;  // of a slot
  const program::Data* item = nullptr;
  const libc::Block* block = nullptr;
  size_t blockNumber = 0;  // from 1, by address

  bool isOnStack() const { return is == Is::Slot || is == Is::ReturnAddress; }
};

/// Where an address leads.
struct Pointee {
  enum class Is : uint8_t {
    Null,
    Region,
    PastEnd,    // of `region`, and in nothing else
    Block,      // one that the map has no room for
    Function,   // its first instruction
    Library,    // one of its functions
    Stack,      // a part that is in no slot of the map's
    DeadStack,  // below rsp
    Unknown,
  };

  Is is = Is::Unknown;
  size_t region = 0;
  uint64_t offset = 0;
  Symbol symbol;

  bool hasRegion() const { return is == Is::Region || is == Is::PastEnd; }
};

struct PointerVariable {
  size_t depth = 0;
  VariableState state;

  uint64_t address() const { return state.value.bits[0]; }
};

/// The raw memory of a run at one step. It is good until the machine moves.
///
/// A run may have millions of frames and blocks. This has the innermost and the outermost frames, and of the blocks
/// first those that are nearest to a variable.
class MemoryMap {
 public:
  explicit MemoryMap(const RunState& state);

  /// By address.
  const std::vector<Region>& regions() const { return regions_; }
  /// The innermost frame's first.
  const std::vector<PointerVariable>& pointers() const { return pointers_; }
  size_t omittedBlockCount() const { return omittedBlocks_; }

  Pointee pointeeOf(uint64_t address) const;
  /// Memory has no types, so this is a word that is aligned, has been written, and has an address in it.
  std::optional<uint64_t> addressHeldAt(uint64_t address) const;
  /// None for a byte of the stack or of a block that nothing has ever written.
  std::optional<uint8_t> byteAt(uint64_t address) const;

 private:
  void addFrame(size_t depth);
  void addData();
  void addBlocks();
  std::optional<Pointee> findInRegions(uint64_t address) const;
  std::optional<Symbol> functionAt(uint64_t address) const;

  const RunState* state_;
  std::vector<Region> regions_;
  std::vector<PointerVariable> pointers_;
  size_t omittedBlocks_ = 0;
};

}  // namespace spillway::inspect
