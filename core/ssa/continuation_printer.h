#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "core/program/program.h"
#include "core/ssa/function.h"

namespace spillway::ssa {

/// Writes out, as more of the function's own text, what the interpreter does once compiled code has left. The printed
/// function then means the same as the source, though the SSA form has only the likely side of each guard.
///
/// An exit gives the source's variables their values from a state, and jumps into a copy of the source. An inlined
/// function has a copy for each call of it, whose `ret` goes on in the copy of its caller.
class ContinuationPrinter {
 public:
  /// How the rest of the text names a value and a variable that is in the frame.
  struct Names {
    std::function<std::string(ValueId)> ofValue;
    std::function<std::string(VariableId)> ofSlot;
  };

  ContinuationPrinter(const Function& function, const program::Program& program, Names names)
      : function_(function), program_(program), names_(std::move(names)) {}

  /// The label to which a guard, a deoptimisation or a call that catches goes.
  std::string addExit(ValueId safepoint);

  /// The exits, and as much of the source as they lead to.
  std::string finish();

  /// Zeroes a stack array with a loop, since only one statement may be its `slot`.
  std::string clearArray(VariableId array);

 private:
  static constexpr size_t kNoCaller = SIZE_MAX;

  /// One function's source, as reached by one chain of calls.
  struct Copy {
    const program::Function* source = nullptr;
    size_t caller = kNoCaller;
    uint32_t call = 0;                        // the caller's statement
    uint32_t callersLocks = 0;                // held there
    std::map<VariableId, VariableId> arrays;  // the stack arrays that it shares with compiled code
    std::set<uint32_t> entries;               // statements that are jumped to from outside the copy
  };

  struct Place {
    size_t copy;
    uint32_t statement;
  };

  std::string rebuildObjects(const StateView& innermost);
  std::string retakeLocks(std::span<const StateView> chain);
  size_t restoreFrames(std::span<const StateView> chain, std::string& text);
  std::string resume(ValueId safepoint, const StateView& state, size_t copy);
  std::string valueOf(ValueId value) const;

  std::string printCopy(size_t copy);
  std::string printStatement(Place place, uint32_t locks);
  std::string printReturn(Place place, std::span<const program::Operand> operands);
  std::string printThrow(Place place, uint32_t locks, Type type, const std::string& exception);
  std::string printOperation(Place place, const program::Statement& statement) const;
  std::string jumpTo(Place place);
  std::string jumpToLabel(size_t copy, const program::Label& label, const std::string& arguments);
  std::string operandsOf(size_t copy, std::span<const program::Operand> operands) const;
  std::string targetOf(size_t copy, const program::Target& target) const;
  std::string variableOf(size_t copy, VariableId variable) const;
  std::string declarationOf(size_t copy, VariableId variable) const;

  const Function& function_;
  const program::Program& program_;
  Names names_;
  std::vector<Copy> copies_;
  std::map<std::tuple<size_t, uint32_t, FunctionId>, size_t> copyNumbers_;
  std::string exits_;
  uint32_t nextNumber_ = 0;
  uint32_t exit_ = 0;  // the one that is being written
};

}  // namespace spillway::ssa
