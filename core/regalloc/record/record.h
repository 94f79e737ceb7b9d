#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/regalloc/record/graph.h"

// What an allocator writes down as it works, if it is asked to. It is plain data, and all that the views have.
namespace spillway::regalloc {

/// Past either of these, colouring yields to linear scan.
constexpr size_t kMostEdges = 2'000'000;           // in one graph
constexpr uint64_t kMostEdgeVisits = 100'000'000;  // in one function

/// One decision of colouring. A node stands for all those that have been coalesced into it.
struct ColouringStep {
  enum class Is : uint8_t {
    Simplify,
    Coalesce,        // `node` becomes part of `other`, or of the register `reg`
    Postpone,        // the move fails its test, for the first time
    Constrain,       // its ends interfere, so it stays
    Keep,            // it is a divider, so it stays
    Freeze,          // every move of `node` that is still undecided
    PotentialSpill,  // it is pushed all the same
    Select,
    Spill,  // it is popped, and no register is left
  };

  enum class Why : uint8_t {
    None,
    // Of a move:
    AlreadyOne,
    Briggs,
    George,
    // Of a register:
    FirstFree,
    Partner,    // `other`, at the far end of a move, has it. Without one, the move is to the register itself
    Shorter,    // `other` has it, and the addition between the two is shorter for that
    Foresight,  // it suits the moves of nodes that are still on the stack, or is saved already
  };

  Is is;
  Why why = Why::None;
  Reg reg = Reg::None;
  NodeId node = kNo<NodeId>;
  NodeId other = kNo<NodeId>;
  MoveId move = kNo<MoveId>;
  uint32_t degree = 0;  // of `node`; under Briggs's test, the neighbours of significant degree that the two would have
  uint64_t cost = 0;
  RegisterSet taken;  // by its neighbours, when it is popped
};

/// A graph, and the attempt to colour it. One that spills is followed by another round for the same class.
struct Round {
  Graph graph;
  std::vector<ColouringStep> steps;
};

enum class IntervalId : uint32_t {};

/// One decision of linear scan.
struct ScanStep {
  enum class Is : uint8_t {
    Hinted,        // the interval takes `reg`, which is free throughout and saves a move
    Free,          // it takes `reg`, which is free up to `until`
    Forced,        // it takes `reg`, whose holders have just been evicted
    ArrivedThere,  // it stays on the stack, where the caller has put it
    NoneFree,      // it goes to the stack
    Evicted,       // it goes to the stack, and leaves `reg` to `other`
    // The interval ends at `until`, and the rest of it is `other`:
    SplitAtClaim,  // before its register is needed for something else
    SplitAtUse,    // before it wants a register again
    SplitToEvict,  // so that it can give up its register
  };

  Is is;
  Reg reg = Reg::None;
  Position position = 0;  // of the scan
  IntervalId interval = kNo<IntervalId>;
  IntervalId other = kNo<IntervalId>;
  Position until = kNever;
};

struct Scan {
  /// As it is when it is made. The steps shorten it.
  struct Interval {
    lir::VReg vreg;
    Range life;
    Reg granted = Reg::None;  // by a request, so that the scan passes it over
  };

  IdMap<IntervalId, Interval> intervals;
  std::vector<ScanStep> steps;
};

struct Record {
  Allocator allocator = Allocator::Linear;  // that made the allocation
  bool isTooLarge = false;                  // for colouring, so it has no rounds
  std::vector<Reg> registers;
  Grouped<lir::VReg, Range> ranges;
  std::array<std::vector<Range>, kRegisterCount> blocked;  // when the instructions themselves take each register
  /// Under linear scan, each class has the graph that colouring would start from, and no steps.
  std::vector<Round> rounds;
  Scan scan;
};

}  // namespace spillway::regalloc
