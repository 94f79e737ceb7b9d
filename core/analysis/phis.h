#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/analysis/dominance.h"
#include "core/analysis/flow.h"
#include "core/analysis/liveness.h"

namespace spillway::analysis {

/// What the compiler really made of a function's source.
struct BuiltForm {
  std::vector<Set> phis;         // for each block, the variables that have one there
  std::vector<bool> isCompiled;  // for each block. If not, only the interpreter runs it
  std::vector<bool> isInFrame;   // for each variable
};

/// A phi that the compiler has placed, or that the textbook's rule would: one for a variable in the frontier of each
/// block that assigns it, where a phi counts as an assignment too.
struct Phi {
  enum class Is : uint8_t {
    // These are there.
    Needed,
    Parameter,  // of a label, which is a phi that the source has written
    Surplus,    // the rule does not ask for it
    // These are not.
    Dead,
    InFrame,
    NotCompiled,
    OneValue,  // all the edges that are compiled bring the same
  };

  /// The last that a block does to the variable: an assignment, or else a merge at its start.
  struct Definition {
    uint32_t block = kNone;  // none if the variable has no value
    uint32_t line = 0;
    bool isMerge = false;
    bool isPlaced = false;  // whether the merge is a phi that is there
  };

  struct Input {
    uint32_t from = 0;
    Definition definition;
  };

  bool exists() const { return is <= Is::Surplus; }

  uint32_t block = 0;
  uint32_t value = 0;
  Is is = Is::Needed;
  std::optional<Definition> cause = {};  // whose block has this one in its frontier
  std::vector<Input> inputs = {};        // of one that is needed
};

/// By block, and then by variable. Nothing if that takes more than `mostWork` steps.
std::optional<std::vector<Phi>> explainPhis(const Flow& source, const Dominance& dominance, const Liveness& liveness,
                                            const BuiltForm& built, size_t mostWork);

}  // namespace spillway::analysis
