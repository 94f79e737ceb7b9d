#include "core/compile/cargo.h"

#include <algorithm>

namespace spillway {
namespace {

class CargoFinder {
 public:
  CargoFinder(const lir::Function& function, const regalloc::Allocation& allocation)
      : function_(function), allocation_(allocation), phiBlocks_(function.vregs.size(), kNo<lir::BlockId>) {
    for (const lir::BlockId block : function.blocks.ids()) {
      for (const lir::Phi& phi : function.phisOf(block)) phiBlocks_[phi.result] = block;
    }
  }

  AllocationAccount::Cargo cargoOf(const emit::Provenance& origin) const {
    if (origin.moved != kNo<lir::VReg>)
      return {accountedAs(origin.moved), hasEdgeInto(origin.instruction, phiBlocks_[origin.moved])};
    if (origin.part != emit::Part::Body || origin.slot == kNo<lir::SlotId>) return {};
    return {accountedAs(operandFor(origin.slot, function_.instructions[origin.instruction]))};
  }

 private:
  lir::VReg operandFor(lir::SlotId slot, const lir::Instruction& instruction) const {
    const bool isForCallee = function_.slots[slot].role == SlotRole::Outgoing;
    for (uint32_t number = instruction.operands.first; number < instruction.operands.end(); ++number) {
      const lir::Operand& operand = function_.operands[number];
      if (operand.access == lir::Access::Use && (isForCallee || allocation_.operands[number] == slot))
        return operand.vreg;
    }
    return kNo<lir::VReg>;
  }

  /// An edge's moves are at its jump or at its label, and a back edge's may be before the branch that leads to it.
  bool hasEdgeInto(uint32_t index, lir::BlockId target) const {
    if (target == kNo<lir::BlockId>) return false;
    const lir::BlockId block = blockOf(index);
    const auto jumpsThere = [&](lir::BlockId from) {
      return function_.successors[from].size() == 1 && function_.successors[from][0] == target;
    };
    switch (function_.instructions[index].opcode) {
      case lir::Opcode::Label:
        return block == target;
      case lir::Opcode::Jump:
        return jumpsThere(block);
      case lir::Opcode::Branch:
        return std::any_of(function_.successors[block].begin(), function_.successors[block].end(), jumpsThere);
      default:
        return false;
    }
  }

  lir::BlockId blockOf(uint32_t index) const {
    const auto isBefore = [&](const lir::Block& block) { return block.instructions.end() <= index; };
    const auto& blocks = function_.blocks;
    return idAt<lir::BlockId>(std::partition_point(blocks.begin(), blocks.end(), isBefore) - blocks.begin());
  }

  const lir::Function& function_;
  const regalloc::Allocation& allocation_;
  IdMap<lir::VReg, lir::BlockId> phiBlocks_;
};

}  // namespace

std::vector<AllocationAccount::Cargo> cargoOf(const lir::Function& function, const regalloc::Allocation& allocation,
                                              std::span<const emit::Provenance> origins) {
  const CargoFinder finder(function, allocation);
  std::vector<AllocationAccount::Cargo> cargo;
  cargo.reserve(origins.size());
  for (const emit::Provenance& origin : origins) cargo.push_back(finder.cargoOf(origin));
  return cargo;
}

}  // namespace spillway
