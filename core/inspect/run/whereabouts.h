#pragma once

#include <vector>

#include "core/compile/stages.h"

namespace spillway::inspect {

struct Holding {
  lir::Location location;
  lir::VReg vreg;
};

/// Which values are in which registers and slots, at any instruction of one function that kept its stages.
class Whereabouts {
 public:
  explicit Whereabouts(const CompiledFunction& compiled);

  /// Just before a machine instruction runs.
  std::vector<Holding> before(uint32_t instruction) const;

  /// While a `call` instruction's callee runs.
  std::vector<Holding> during(uint32_t call) const;

 private:
  struct Stay {
    regalloc::Range range;
    Holding holding;
  };

  std::vector<Holding> liveAt(regalloc::Position position) const;
  std::vector<Holding> onArrivalAt(uint32_t label) const;
  void overwriteResults(std::vector<Holding>& holdings, uint32_t index, bool areComplete) const;
  void keepOnlyResult(std::vector<Holding>& holdings, uint32_t index) const;

  const lir::Function& function_;
  const regalloc::Allocation& allocation_;
  const std::vector<emit::Provenance>& provenance_;
  std::vector<Stay> stays_;
};

}  // namespace spillway::inspect
