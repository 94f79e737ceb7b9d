#include "core/regalloc/resolver.h"

#include "core/regalloc/parallel_move.h"

namespace spillway::regalloc {
namespace {

using namespace lir;

/// The parallel moves around one instruction, in the order in which they happen.
enum class Phase : uint32_t {
  Setup,       // pieces change places, and fixed and tied uses are copied in
  Leave,       // a jump's edge
  Arrive,      // after the instruction: fixed defs are copied out, or a branch's edge arrives at a label
  FirstStore,  // what the instruction or label has defined is stored, once and for all
};

enum class Moment : uint32_t {};
constexpr Moment momentOf(uint32_t instruction, Phase phase) {
  return Moment{4 * instruction + static_cast<uint32_t>(phase)};
}
constexpr uint32_t instructionOf(Moment moment) { return indexOf(moment) / 4; }
constexpr Phase phaseOf(Moment moment) { return static_cast<Phase>(indexOf(moment) % 4); }

class Resolver {
 public:
  Resolver(Function& function, const Lifetimes& lifetimes, const Loops& loops, RegisterFile registers,
           Allocation& allocation)
      : function_(function),
        lifetimes_(lifetimes),
        loops_(loops),
        registers_(registers),
        allocation_(allocation),
        storing_(function.vregs.size()) {}

  void run() {
    findWrittenRegisters();
    allocation_.operands.resize(function_.operands.size());
    moves_.reserve(function_.operands.size() / 3);
    for (uint32_t index = 0; index < function_.instructions.size(); ++index) resolveOperands(index);
    for (const VReg vreg : function_.vregs.ids()) connectPieces(vreg);
    for (const BlockId block : function_.blocks.ids()) {
      for (const BlockId successor : function_.successors[block]) resolveEdge(block, successor);
    }
    placeStores();
    sequenceMoves();
  }

 private:
  /// What storing a value each time that it leaves a register would cost.
  struct Storing {
    uint64_t cost = 0;
    Location slot;
    bool isOnce = false;
  };

  Location sourceAt(VReg vreg, Position position) const {
    return function_.vregs[vreg].isConstant ? Location::constant(vreg) : allocation_.locationAt(vreg, position);
  }

  Move moveOf(VReg vreg, Location from, Location to) const {
    return {from, to, function_.vregs[vreg].kind, Move::Is::Copy, vreg};
  }

  void findWrittenRegisters() {
    for (const VReg vreg : function_.vregs.ids()) {
      for (const Piece& piece : allocation_.pieces[vreg]) {
        if (piece.location.isRegister()) allocation_.written.add(piece.location.reg());
      }
    }
    // A call may block a callee-saved vector register, but only for the sake of its upper part, which nobody saves.
    const RegisterSet keptByCalls = registers_.calleeSaved & RegisterSet::range(Reg::Xmm0, Reg::Xmm31);
    for (const Reg reg : registersAt(Cpu::V4) - keptByCalls) {
      if (!lifetimes_.blocked[static_cast<size_t>(reg)].empty()) allocation_.written.add(reg);
    }
  }

  // A copy that turns out to go nowhere is still recorded, since it marks its register as taken.
  void resolveOperands(uint32_t index) {
    const Slice operands = function_.instructions[index].operands;
    for (uint32_t i = operands.first; i < operands.end(); ++i) {
      const Operand& operand = function_.operands[i];
      Location& location = allocation_.operands[i];
      if (operand.constraint != Constraint::Fixed && operand.constraint != Constraint::Tied) {
        location = allocation_.locationAt(operand.vreg, operand.access == Access::Def ? lateOf(index) : earlyOf(index));
        continue;
      }
      location = operand.constraint == Constraint::Tied ? allocation_.operands[operands.first] : operand.fixed;
      if (operand.access != Access::Use) {
        moves_.emplace_back(momentOf(index, Phase::Arrive),
                            moveOf(operand.vreg, location, allocation_.pieces[operand.vreg][0].location));
      } else if (const Location source = sourceAt(operand.vreg, earlyOf(index) - 1);
                 source != location || operand.constraint == Constraint::Fixed) {
        moves_.emplace_back(momentOf(index, Phase::Setup), moveOf(operand.vreg, source, location));
      }
    }
  }

  void connectPieces(VReg vreg) {
    const std::span<const Piece> pieces = allocation_.pieces[vreg];
    for (size_t i = 1; i < pieces.size(); ++i) {
      const uint32_t index = instructionAt(pieces[i].from);
      if (function_.instructions[index].opcode == Opcode::Label) continue;
      if (earlyOf(index) > pieces[0].from) {
        relocate(momentOf(index, Phase::Setup), vreg, allocation_.locationAt(vreg, earlyOf(index) - 1),
                 pieces[i].location);
      } else {
        storing_[vreg] = {.slot = pieces[i].location,
                          .isOnce = true};  // evicted by the very instruction that defines it
      }
    }
  }

  void resolveEdge(BlockId from, BlockId to) {
    const Position end = rangeOf(function_.blocks[from]).to - 1;
    const Position start = rangeOf(function_.blocks[to]).from;
    const bool isJump = function_.successors[from].size() == 1;
    const Moment moment =
        isJump ? momentOf(instructionAt(end), Phase::Leave) : momentOf(instructionAt(start), Phase::Arrive);

    for (const VReg vreg : lifetimes_.liveIn[to]) {
      if (allocation_.pieces[vreg].size() > 1)
        relocate(moment, vreg, allocation_.locationAt(vreg, end), allocation_.locationAt(vreg, start));
    }
    for (const Phi& phi : function_.phisOf(to)) {
      const Location source = sourceAt(function_.inputFrom(from, phi), end);
      const Location destination = allocation_.pieces[phi.result][0].location;
      if (source != destination) moves_.emplace_back(moment, moveOf(phi.result, source, destination));
    }
  }

  /// Moves a value between two of its own places. Whether a store is needed is decided once all are known.
  void relocate(Moment moment, VReg vreg, Location from, Location to) {
    if (from == to) return;
    if (!to.isSlot()) {
      moves_.emplace_back(moment, moveOf(vreg, from, to));
      return;
    }
    stores_.emplace_back(moment, moveOf(vreg, from, to));
    storing_[vreg].slot = to;
    storing_[vreg].cost += loops_.weightAt(earlyOf(instructionOf(moment)));
  }

  // A value never changes, so one store at its definition can stand for all the others, where that is cheaper.
  void placeStores() {
    allocation_.keptCopies.resize(function_.vregs.size());
    for (const VReg vreg : function_.vregs.ids()) {
      Storing& storing = storing_[vreg];
      if (!storing.slot.exists()) continue;
      const Piece& first = allocation_.pieces[vreg][0];
      storing.isOnce = storing.isOnce || first.location.isSlot() || storing.cost > loops_.weightAt(first.from);
      if (storing.isOnce) allocation_.keptCopies[vreg] = storing.slot;
      if (!storing.isOnce || first.location.isSlot()) continue;
      moves_.emplace_back(momentOf(instructionAt(first.from), Phase::FirstStore),
                          moveOf(vreg, first.location, storing.slot));
    }
    for (const auto& store : stores_) {
      if (!storing_[store.second.vreg].isOnce) moves_.push_back(store);
    }
  }

  void sequenceMoves() {
    const size_t instructionCount = function_.instructions.size();
    const Grouped<Moment, Move> parallel(4 * instructionCount, moves_);
    MoveSequencer sequencer(function_, registers_.allocatable.front());
    allocation_.moves.reserve(2 * instructionCount, moves_.size());
    Moment moment{};
    const std::function<RegisterSet()> findFree = [&] { return freeRegistersAt(positionAfter(moment)); };
    // Two phases make up the gap before an instruction, and two the gap after it.
    for (uint32_t first = 0; first < parallel.idCount(); first += 2) {
      allocation_.moves.startList();
      for (const Moment next : {Moment{first}, Moment{first + 1}}) {
        if (parallel[next].empty()) continue;
        moment = next;
        for (const Move& move : sequencer.sequence(parallel[moment], findFree)) allocation_.moves.append(move);
      }
    }
  }

  Position positionAfter(Moment moment) const {
    const uint32_t index = instructionOf(moment);
    if (phaseOf(moment) == Phase::Leave) return targetOf(index);
    return phaseOf(moment) == Phase::Setup || function_.instructions[index].opcode == Opcode::Label ? earlyOf(index)
                                                                                                    : afterOf(index);
  }

  Position targetOf(uint32_t jump) const {
    const auto isBefore = [&](const Block& block) { return block.instructions.end() <= jump; };
    const auto block = std::partition_point(function_.blocks.begin(), function_.blocks.end(), isBefore);
    return rangeOf(function_.blocks[function_.successors[idAt<BlockId>(block - function_.blocks.begin())][0]]).from;
  }

  /// A callee-saved register that nothing else writes is not free: the prologue would have to save it.
  RegisterSet freeRegistersAt(Position position) {
    if (!stays_) stays_ = findStays();
    RegisterSet free;
    for (const Reg reg : registers_.allocatable) {
      const std::vector<Range>& stays = (*stays_)[static_cast<size_t>(reg)];
      const auto stay =
          std::partition_point(stays.begin(), stays.end(), [&](Range range) { return range.to <= position; });
      if (stay == stays.end() || stay->from > position) free.add(reg);
    }
    return free - (registers_.calleeSaved - allocation_.written);
  }

  using Stays = std::array<std::vector<Range>, kRegisterCount>;

  Stays findStays() const {
    Stays stays;
    for (const VReg vreg : function_.vregs.ids()) {
      allocation_.forEachStay(vreg, [&](Range range, Location location) {
        if (location.isRegister()) stays[static_cast<size_t>(location.reg())].push_back(range);
      });
    }
    for (std::vector<Range>& ranges : stays)
      std::sort(ranges.begin(), ranges.end(), [](Range a, Range b) { return a.from < b.from; });
    return stays;
  }

  Function& function_;
  const Lifetimes& lifetimes_;
  const Loops& loops_;
  RegisterFile registers_;
  Allocation& allocation_;

  Grouped<Moment, Move>::Entries moves_;
  Grouped<Moment, Move>::Entries stores_;
  IdMap<VReg, Storing> storing_;

  std::optional<Stays> stays_;  // when each register is occupied; few functions ever ask
};

}  // namespace

void resolve(Function& function, const Lifetimes& lifetimes, const Loops& loops, RegisterFile registers,
             Allocation& allocation) {
  Resolver(function, lifetimes, loops, registers, allocation).run();
}

}  // namespace spillway::regalloc
