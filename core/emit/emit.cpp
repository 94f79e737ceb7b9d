#include "core/emit/emit.h"

#include <algorithm>

#include "core/emit/emitter.h"
#include "core/emit/frame_extent.h"
#include "core/emit/switch.h"

namespace spillway::emit {
namespace {

using lir::BlockId;
using lir::Opcode;

// Processors fetch and cache decoded instructions in aligned blocks of this size or twice it.
constexpr uint32_t kLoopAlignment = 32;

/// An `align` was counted as one instruction, and has become any number.
void allowForPadding(Code& code) {
  const std::vector<amd64::Padding>& paddings = code.machine.paddings;
  if (paddings.empty()) return;
  std::vector<uint32_t> added = {0};
  for (const amd64::Padding& padding : paddings) added.push_back(added.back() + padding.nopCount - 1);
  const auto renumber = [&](uint32_t& instruction) {
    const auto isBefore = [&](const amd64::Padding& padding) { return padding.instruction < instruction; };
    instruction += added[std::partition_point(paddings.begin(), paddings.end(), isBefore) - paddings.begin()];
  };
  for (uint32_t& start : code.blockStarts) renumber(start);
  for (SafepointSite& site : code.safepoints) renumber(site.call);
  for (JumpTableSite& site : code.jumpTables) {
    renumber(site.lookUp);
    renumber(site.jump);
  }
  renumber(code.inlineCount);
  code.machine.spreadOverPadding(code.lines);
  if (!code.provenance.empty()) code.machine.spreadOverPadding(code.provenance);
}

/// Walks the blocks, and emits the jumps between them.
class BlockEmitter {
 public:
  BlockEmitter(Emitter& emitter, IdMap<BlockId, bool> isFramed)
      : e_(emitter),
        function_(emitter.function),
        isFramed_(std::move(isFramed)),
        destinations_(function_.blocks.size()) {}

  Code run() {
    findDestinations();
    for (uint32_t i = 0; i < function_.blocks.size(); ++i) labels_.add(e_.newLabel());
    IdMap<BlockId, uint32_t> starts(function_.blocks.size());
    for (const BlockId block : function_.blocks.ids()) {
      if (isSkipped(block)) continue;
      e_.unwinding = arrivesFramed(block) ? e_.framedUnwinding : object::Unwinding();
      if (function_.blocks[block].headsHotLoop) alignLoop(block);
      starts[block] = e_.instructionCount();
      emitBlock(block);
    }
    e_.emitOutOfLineCode();
    Code code = e_.finish();
    for (const BlockId block : function_.blocks.ids()) code.blockStarts.add(starts[destinations_[block]]);
    allowForPadding(code);
    return code;
  }

 private:
  /// Most blocks that split an edge have turned out to need no moves. Jumps go past them.
  void findDestinations() {
    for (uint32_t index = function_.blocks.size(); index-- > 0;) {
      const BlockId block{index};
      destinations_[block] = block;
      if (!onlyJumps(block)) continue;
      const BlockId target = function_.successors[block][0];
      destinations_[block] = target > block ? destinations_[target] : target;
    }
  }

  // A loop's header always stays, or an empty loop would have nowhere to go.
  bool onlyJumps(BlockId block) const {
    if (makesFrame(block, function_, isFramed_)) return false;
    const Slice instructions = function_.blocks[block].instructions;
    const std::span<const BlockId> predecessors = function_.predecessors[block];
    if (std::any_of(predecessors.begin(), predecessors.end(), [&](BlockId from) { return from >= block; }))
      return false;
    for (uint32_t index = instructions.first; index < instructions.end(); ++index) {
      const Opcode opcode = function_.instructions[index].opcode;
      if (opcode != Opcode::Label && opcode != Opcode::Copy && opcode != Opcode::Jump) return false;
      if (hasMoves(regalloc::gapBefore(index)) || hasMoves(regalloc::gapAfter(index))) return false;
    }
    return true;
  }

  bool arrivesFramed(BlockId block) const {
    return isFramed_[block] && !function_.predecessors[block].empty() && !makesFrame(block, function_, isFramed_);
  }

  bool hasMoves(regalloc::Gap gap) const { return !e_.allocation.moves[gap].empty(); }
  bool isSkipped(BlockId block) const { return destinations_[block] != block; }
  Label labelOf(BlockId block) const { return labels_[destinations_[block]]; }
  bool fallsInto(BlockId target) const { return destinations_[target] == next_; }

  void alignLoop(BlockId header) {
    e_.begin(function_.blocks[header].instructions.first, Purpose::AlignLoop);
    e_.align(kLoopAlignment);
  }

  void emitBlock(BlockId block) {
    next_ = idAt<BlockId>(indexOf(block) + 1);
    while (indexOf(next_) < function_.blocks.size() && isSkipped(next_)) next_ = idAt<BlockId>(indexOf(next_) + 1);
    e_.enter(block);
    e_.bind(labels_[block]);
    const Slice instructions = function_.blocks[block].instructions;
    for (uint32_t index = instructions.first; index < instructions.end(); ++index) {
      if (hasMoves(regalloc::gapBefore(index))) emitMoves(e_, index, Part::MovesBefore);
      e_.begin(index);
      emitInstruction(block);
      if (hasMoves(regalloc::gapAfter(index))) emitMoves(e_, index, Part::MovesAfter);
    }
  }

  void emitInstruction(BlockId block) {
    const std::span<const BlockId> successors = function_.successors[block];
    const lir::Instruction& instruction = e_.instruction();
    switch (instruction.opcode) {
      case Opcode::Label:
        if (makesFrame(block, function_, isFramed_)) emitPrologue(e_);
        return;
      case Opcode::Entry:
        if (isFramed_[block]) emitPrologue(e_);
        if (function_.saveArea != kNo<lir::SlotId>) emitArgumentSaves(e_);
        return;
      case Opcode::Jump:
        return goTo(successors[0]);
      case Opcode::Branch:
        if (instruction.isInverted) return emitBranch(instruction.test, successors[1], successors[0]);
        return emitBranch(instruction.test, successors[0], successors[1]);
      case Opcode::Switch:
        return emitSwitch(e_, exitsOf(block));
      case Opcode::Search:
        return emitSearch(e_, exitsOf(block));
      case Opcode::TailCall:
        return emitTailCall(e_, isFramed_[block]);
      case Opcode::Return:
        return emitReturn(block);
      default:
        return emitOperation(e_);
    }
  }

  void goTo(BlockId target) {
    if (!fallsInto(target)) e_.jump(labelOf(target));
  }

  void emitBranch(lir::FlagTest test, BlockId ifSo, BlockId ifNot) {
    if (!fallsInto(ifSo)) {
      e_.jumpIf(test, labelOf(ifSo));
      return goTo(ifNot);
    }
    if (test.orUnordered) e_.jumpIf(Condition::P, labelOf(ifSo));
    if (!fallsInto(ifNot)) e_.jumpIf(amd64::negated(test.condition), labelOf(ifNot));
  }

  Exits exitsOf(BlockId block) {
    return {function_.successors[block][0], [this](BlockId target) { return labelOf(target); },
            [this](BlockId target) { goTo(target); },
            [this](Condition condition, BlockId ifSo, BlockId ifNot) { emitBranch({condition}, ifSo, ifNot); }};
  }

  void emitReturn(BlockId block) {
    e_.clearUpperHalves();
    if (isFramed_[block]) emitEpilogue(e_);
    e_.provenance().purpose = Purpose::Plain;
    e_.emit(Mnemonic::Ret);
  }

  Emitter& e_;
  const lir::Function& function_;
  IdMap<BlockId, bool> isFramed_;
  IdMap<BlockId, BlockId> destinations_;
  IdMap<BlockId, Label> labels_;
  BlockId next_{};  // the block whose code comes after the present one's
};

}  // namespace

Code emitCode(const lir::Function& function, const regalloc::Allocation& allocation, const FrameLayout& frame,
              const Options& options, bool recordsProvenance) {
  Emitter emitter(function, allocation, frame, options, recordsProvenance);
  return BlockEmitter(emitter, options.opt >= 2 ? findFramedBlocks(function, allocation, frame)
                                                : IdMap<BlockId, bool>(function.blocks.size(), true))
      .run();
}

}  // namespace spillway::emit
