#pragma once

#include <cstdint>
#include <vector>

#include "core/base/grouped.h"
#include "core/meta/registers.h"
#include "core/regalloc/record/hand_choice.h"
#include "core/regalloc/record/position.h"

namespace spillway::regalloc {

enum class NodeId : uint32_t {};
enum class MoveId : uint32_t {};

/// A part of a value's life that is to have one register throughout.
struct Node {
  /// Spilling a node leaves finer ones in its place.
  enum class Grain : uint8_t {
    Whole,
    Loop,    // what lies within one loop that uses the value
    Run,     // from one use to another in the same block
    Single,  // one instruction, which cannot do without a register
  };

  lir::VReg vreg;
  Range life;  // from where it is first live to where it last is
  Grain grain = Grain::Whole;
  uint64_t cost = 0;      // of spilling it: its uses and its definition, each weighted by the loops around it
  RegisterSet forbidden;  // its precoloured neighbours: the registers that instructions take while it is live

  /// It ends by the instruction after its first, so spilling it would free next to nothing.
  bool isBrief() const { return instructionAt(life.to - 1) <= instructionAt(life.from) + 1; }
};

/// A copy that costs nothing if both its ends have the same register.
struct NodeMove {
  enum class Is : uint8_t {
    Plain,
    Divider,  // it parts the code that needs no frame from the rest, so it is not to be coalesced
    Hint,     // no copy at all: the instruction is only shorter if they have
  };

  NodeId node;
  NodeId other = kNo<NodeId>;
  Reg reg = Reg::None;  // the other end, if that is precoloured
  Is is = Is::Plain;
  uint32_t instruction = 0;
  uint64_t weight = 0;
};

/// The interference graph of one class of registers. Two nodes are neighbours if they are ever live at once.
struct Graph {
  RegisterClass registerClass = RegisterClass::General;
  std::vector<Reg> colours;            // in order of preference
  IdMap<NodeId, Node> nodes;           // by value, and then by position
  Grouped<NodeId, NodeId> neighbours;  // each list ascends
  IdMap<MoveId, NodeMove> moves;       // the heaviest first

  size_t edgeCount() const { return neighbours.valueCount() / 2; }
};

}  // namespace spillway::regalloc
