#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/base/grouped.h"
#include "core/compile/allocation_account.h"
#include "core/compile/compilation.h"
#include "core/inspect/code/variables.h"

namespace spillway::inspect {

using ValueId = AllocationAccount::ValueId;

/// The variables that have one value. With none, it is a temporary.
struct Holders {
  enum class Tense : uint8_t {
    Present,
    Future,  // it is made ahead of its assignment, as when it is hoisted out of a loop
    Past,    // they have moved on, and some code still needs what they were
  };

  std::vector<VariableName> variables;
  Tense tense = Tense::Present;

  bool operator==(const Holders&) const = default;
};

/// Names the allocator's values by the table of locations. An inlined call's variable counts only while no variable
/// further out has the same value, since a parameter would otherwise double each argument's name.
class Tenures {
 public:
  /// Some instructions, before each of which the same variables have a value.
  struct Tenure {
    uint32_t from = 0;
    uint32_t to = 0;
    std::vector<VariableId> variables;
  };

  Tenures(const Compilation& compilation, FunctionId function);

  const Variables& variables() const { return variables_; }

  /// Just before an instruction.
  Holders holdersOf(ValueId value, uint32_t instruction) const;

  /// Of what an instruction moves, or has in a slot for an operand.
  Holders holdersOfCargo(uint32_t instruction) const;

  /// Cuts a stay wherever its value changes hands, which is in the middle of an instruction.
  void forEachPart(ValueId value, const AllocationAccount::Stay& stay,
                   const std::function<void(Tick from, Tick to, Holders holders)>& visit) const;

 private:
  std::span<const Tenure> unfinishedAt(ValueId value, uint32_t instruction) const;

  const AllocationAccount& account_;
  Variables variables_;
  Grouped<ValueId, Tenure> tenures_;  // each value's are in order, and do not overlap
};

}  // namespace spillway::inspect
