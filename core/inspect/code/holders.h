#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/base/grouped.h"
#include "core/compile/allocation_account.h"
#include "core/compile/compilation.h"
#include "core/inspect/code/tenure.h"
#include "core/inspect/code/variables.h"

namespace spillway::inspect {

using object::VRegId;

/// The variables that have one value. With none, it is a temporary.
struct Holders {
  enum class Tense : uint8_t {
    Present,
    Future,  // it is made ahead of its assignment, as when it is hoisted out of a loop
    Past,    // they are done with it, and some code still needs what they were
  };

  std::vector<VariableName> variables;
  Tense tense = Tense::Present;

  bool operator==(const Holders&) const = default;
};

/// Names the allocator's values. Where no variable has one, it goes by those that have it next, or else had it last.
class ValueNamer {
 public:
  ValueNamer(const Compilation& compilation, FunctionId function)
      : table_(compilation.describe(function).locations),
        account_(compilation.describe(function).allocation),
        variables_(variablesOf(compilation, function)),
        tenures_(findTenures(table_, account_)) {}

  const Variables& variables() const { return variables_; }

  /// Just before an instruction.
  Holders holdersOf(VRegId value, uint32_t instruction) const;

  /// The same for one that an instruction is about to make, even if it is never used.
  Holders claimantsOf(VRegId value, uint32_t instruction) const;

  /// Of what an instruction moves, or has in a slot for an operand.
  Holders holdersOfCargo(uint32_t instruction) const;

  /// Cuts a stay wherever its value changes hands, which is in the middle of an instruction.
  void forEachPart(VRegId value, const AllocationAccount::Stay& stay,
                   const std::function<void(Tick from, Tick to, Holders holders)>& visit) const;

 private:
  const object::Locations& table_;
  const AllocationAccount& account_;
  Variables variables_;
  Grouped<VRegId, Tenure> tenures_;
};

}  // namespace spillway::inspect
