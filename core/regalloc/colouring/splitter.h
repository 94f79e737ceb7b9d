#pragma once

#include <span>
#include <vector>

#include "core/regalloc/lifetimes.h"
#include "core/regalloc/record/graph.h"

namespace spillway::regalloc {

/// Makes the nodes of the graph: one for a whole value, and finer ones for what is left of a node that is spilled.
///
/// The textbooks rewrite the program after a spill, with a new temporary around each use. Here the program stays as it
/// is. Each such temporary is a window on the value's life, and between windows the value is in its slot.
class Splitter {
 public:
  Splitter(const lir::Function& function, const Lifetimes& lifetimes, const Loops& loops);

  Node wholeOf(lir::VReg vreg) const;

  /// Appends, in order, the parts of a spilled node that are still to have registers. Those are the loops that use the
  /// value and runs of uses elsewhere, or with `isFinal` only the instructions that must have it in a register.
  void split(const Node& spilled, bool isFinal, std::vector<Node>& parts) const;

  /// The first call that a node is live across, or kNever.
  Position firstCallAcross(const Node& node) const;

  /// The first position from `position` on at which a value is live, or kNever.
  Position nextLive(lir::VReg vreg, Position position) const;

  /// Visits the parts of a value's ranges that lie within a window.
  template <class Visit>
  void forEachRange(lir::VReg vreg, Range window, Visit visit) const {
    for (const Range range : rangesEndingAfter(vreg, window.from)) {
      if (range.from >= window.to) return;
      visit(Range{std::max(range.from, window.from), std::min(range.to, window.to)});
    }
  }

 private:
  /// A place where a value is made or read.
  struct Touch {
    enum class Is : uint8_t {
      Result,   // of an instruction, in a register
      Arrival,  // of a phi or from a fixed place, which may as well go straight to a slot
      Operand,  // in a register
      Read,     // from anywhere
    };

    Position at;
    Is is;
  };
  using Touches = std::span<const Touch>;

  void findTouches();
  void findCalls();
  std::span<const Range> rangesEndingAfter(lir::VReg vreg, Position position) const;
  Touches touchesWithin(lir::VReg vreg, Range window) const;
  Node nodeOver(lir::VReg vreg, Range window, Node::Grain grain) const;
  size_t lengthOfRun(Touches touches, bool mayHaveGaps) const;
  void addSingle(lir::VReg vreg, Touch touch, std::vector<Node>& parts) const;

  const lir::Function& function_;
  const Lifetimes& lifetimes_;
  const Loops& loops_;
  Grouped<lir::VReg, Touch> touches_;  // ascending
  std::vector<Position> calls_;        // likewise
  std::vector<uint32_t> stretches_;    // for each instruction, a number that changes at each label and each call
};

}  // namespace spillway::regalloc
