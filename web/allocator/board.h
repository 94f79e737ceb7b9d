#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/inspect/code/interference.h"

namespace spillway::web {

/// An interference graph as a lecturer would have it on the board at one moment. Each node has a seat on a ring, which
/// it keeps throughout the round, unless the graph is so large that only a part of it is shown.
struct Board {
  static constexpr size_t kMostSeats = 36;

  struct Disc {
    enum class Is : uint8_t { Plain, Stacked, AtRisk, Coloured, Spilled, Register };

    Is is = Is::Plain;
    size_t seat = 0;
    inspect::NodeId node = kNo<inspect::NodeId>;  // none for a register
    std::string name;
    std::string state;             // "degree 3", "on the stack", "rax"
    std::optional<size_t> colour;  // its register's place among the graph's
    bool isLit = false;
    Line line;
    std::string neighbours;  // that are not on the stack
  };

  struct Tie {
    enum class Is : uint8_t { Edge, Conflict, Move, KeptMove };

    Is is = Is::Edge;
    size_t one = 0;  // these two are discs
    size_t other = 0;

    bool isMove() const { return is == Is::Move || is == Is::KeptMove; }
  };

  struct Scene {
    const AllocatorRun& run;
    const inspect::ColouringReplay& replay;
    inspect::NodeId focus = kNo<inspect::NodeId>;   // is lit, and a large graph is shown around it
    inspect::NodeId second = kNo<inspect::NodeId>;  // is lit too
    std::map<inspect::NodeId, Reg> byHand = {};
  };

  static Board of(const Scene& scene);

  size_t seats = 0;
  bool isPartial = false;
  std::vector<Disc> discs;
  std::vector<Tie> ties;
};

}  // namespace spillway::web
