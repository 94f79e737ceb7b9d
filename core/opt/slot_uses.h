#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "core/ssa/function.h"

namespace spillway::opt {

/// Finds how a function uses its raw slots of fixed length, and so which of them can be kept as values: those that are
/// only read, written, filled and copied, at constant offsets and in parts that do not overlap.
class SlotUses {
 public:
  /// The type of each part, by its offset.
  using Parts = std::map<uint32_t, Type>;

  struct Slot {
    ssa::ValueId address;  // its Op::Slot
    Parts parts;
    std::string_view obstacle;  // why it must stay in memory, if it must
    Line obstacleLine;
  };

  /// A ptr into one of the slots.
  struct Pointer {
    VariableId slot = kNo<VariableId>;
    uint64_t offset = 0;
  };

  /// A quick look, which may also find a slot that is gone.
  static bool areAny(const ssa::Function& function);

  explicit SlotUses(const ssa::Function& function);

  const std::map<VariableId, Slot>& slots() const { return slots_; }
  bool isPromoted(VariableId slot) const { return slots_.contains(slot) && slots_.at(slot).obstacle.empty(); }
  /// Where a ptr points, if that is into a slot that can be promoted.
  std::optional<Pointer> promotedTargetOf(ssa::ValueId pointer) const;

  /// The parts of a promoted slot that start within so many bytes from a ptr, by their distance from it.
  Parts partsFrom(Pointer start, uint64_t size) const;

 private:
  Pointer targetOf(ssa::ValueId pointer) const;
  void visit(ssa::ValueId user);
  void visitState(ssa::ValueId state);
  void visitUse(ssa::ValueId user, size_t operand);
  void visitBlock(ssa::ValueId user, Pointer target);
  void addPart(Pointer at, Type type, ssa::ValueId user);
  void shareParts(ssa::ValueId copy);
  void fillGaps(ssa::ValueId copy, Pointer start);
  void checkEdges(ssa::ValueId block, Pointer start);
  void obstruct(VariableId slot, std::string_view why, ssa::ValueId user);
  uint64_t sizeOfBlock(ssa::ValueId block) const { return function_.bitsOf(function_.operand(block, 2)); }

  const ssa::Function& function_;
  std::map<VariableId, Slot> slots_;
  IdMap<ssa::ValueId, Pointer> pointers_;
  std::vector<ssa::ValueId> blocks_;  // the copies and fills
};

}  // namespace spillway::opt
