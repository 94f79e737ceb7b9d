#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/analysis/graph.h"
#include "core/base/id.h"

namespace spillway::analysis {

/// A function as a flow graph, in the one form that serves its source, its SSA form and its machine code. Its
/// lines are numbers in the function's own file, or 0.
struct Flow {
  /// When control takes an edge.
  enum class Way : uint8_t { Jump, FallThrough, IfTrue, IfFalse, Taken, Switch, GuardFails, CallThrows };

  struct Edge {
    uint32_t to = 0;
    Way way = Way::Jump;
    std::vector<int64_t> cases = {};  // of a switch
    bool isDefault = false;
  };

  struct Instruction {
    std::string text;
    uint32_t line = 0;
  };

  struct Access {
    uint32_t value = 0;
    bool isWrite = false;
    uint32_t line = 0;
  };

  /// What one edge gives a block's parameters.
  struct Arrival {
    uint32_t from = 0;
    std::vector<std::string> arguments;
  };

  struct Block {
    std::string name;   // no other block has it
    uint32_t line = 0;  // of its label, or the function's header
    std::vector<uint32_t> parameters;
    std::vector<Instruction> instructions;
    std::vector<Access> accesses;   // in the order in which they happen, from the parameters on
    std::vector<Edge> edges;        // one for each successor
    std::vector<Arrival> arrivals;  // in SSA form
    Slice code;                     // in machine code: its place in the listing
    bool jumpsAnywhere = false;     // in assembly: through a register, so its edges are not known
  };

  /// A variable of the source, or a value in SSA form.
  struct Value {
    std::string name;  // no other has it
    bool isTemporary = false;
  };

  Successors successors() const;

  std::vector<Block> blocks;  // the first is the entry
  std::vector<Value> values;
  std::vector<uint32_t> unreachable;  // the first line of each block of the source that is left out for being so
};

/// Those to the same block become one, which is a plain jump if they differ. A switch's default must come first.
void addEdges(Flow::Block& block, std::vector<Flow::Edge> edges);

/// The second block of a name gets "#2". A label of the source counts before a name that was made up.
void makeNamesDistinct(Flow& flow, const std::vector<bool>& isLabelled);

}  // namespace spillway::analysis
