#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "core/program/program.h"
#include "core/ssa/catcher_printer.h"
#include "core/ssa/function.h"
#include "core/ssa/printer.h"
#include "core/ssa/source_names.h"

namespace spillway::ssa {

/// Writes out, as more of the function's own text, what the interpreter does once compiled code has left. The printed
/// function then means the same as the source, though the SSA form has only the likely side of each guard.
///
/// An exit gives the source's variables their values from a state, and jumps into a copy of the source. An inlined
/// function has a copy for each call of it, whose `ret` goes on in the copy of its caller.
class ContinuationPrinter {
 public:
  /// How the rest of the text names a value, a variable that is in the frame, and what the source has.
  struct Names {
    std::function<std::string(ValueId)> ofValue;
    std::function<std::string(VariableId)> ofSlot;
    SourceNames& inSource;
  };

  ContinuationPrinter(const Function& function, const program::Program& program, Names names, MayThrow mayThrow)
      : function_(function),
        program_(program),
        names_(std::move(names)),
        mayThrow_(std::move(mayThrow)),
        catchers_(function.name, program) {}

  /// The label to which a guard or a deoptimisation goes.
  std::string addExit(ValueId safepoint);

  /// A compiled call, with an exit for what it or the inlined calls around it catch.
  std::string callOf(ValueId call, const WrittenCall& written);

  /// The exits, and as much of the source as they lead to.
  std::string finish();

  /// What has to stand after the function, once it is finished.
  std::string helpers() const { return catchers_.finish(); }

  /// Does what running its `slot` again would, since only one statement may be that.
  std::string clearArray(VariableId array);

 private:
  static constexpr size_t kNoCaller = SIZE_MAX;

  /// One function's source, as reached by one chain of calls.
  struct Copy {
    FunctionId function{};
    const program::Function* source = nullptr;
    size_t caller = kNoCaller;
    uint32_t call = 0;                        // the caller's statement
    uint32_t callersLocks = 0;                // held there
    std::map<VariableId, VariableId> arrays;  // the stack arrays that it shares with compiled code
    std::set<VariableId> movedSlots;          // those of run-time length, which it has as a ptr and a length
    std::set<uint32_t> entries;               // statements that are jumped to from outside the copy
  };

  struct Place {
    size_t copy;
    uint32_t statement;
  };

  /// A call that would catch what a statement throws.
  struct Handler {
    Type caught;
    Place call;
    uint32_t locks;  // that have been taken since
  };

  std::vector<StateView> chainOf(ValueId safepoint) const;
  Place leave(std::span<const StateView> chain, std::string& text);
  std::string rebuildObjects(const StateView& innermost);
  std::string retakeLocks(std::span<const StateView> chain);
  size_t restoreFrames(std::span<const StateView> chain, std::string& text);
  std::string resume(ValueId safepoint, const StateView& state, Place place);
  std::string valueOf(ValueId value) const;

  std::vector<Handler> handlersOf(Place place, uint32_t locks) const;
  std::string printCall(Place place, uint32_t locks, const WrittenCall& written, const std::string& leaving);
  WrittenCall writtenCallAt(Place place);
  std::string printCallAt(Place place, uint32_t locks, std::span<const std::string> handlers);
  std::string chooseHandler(std::span<const Handler> handlers);
  std::string enterHandler(const Handler& handler, const std::string& exception);

  std::string printCopy(size_t copy);
  std::string printStatement(Place place, uint32_t locks);
  std::string printSlot(Place place);
  std::string printOnMovedSlot(Place place, const std::string& slot);
  std::string printReturn(Place place, std::span<const program::Operand> operands);
  std::string printThrow(Place place, uint32_t locks, Type type, const std::string& exception);
  std::string printOperation(Place place, uint32_t locks);
  const program::Statement& statementAt(Place place) const {
    return copies_[place.copy].source->statements[place.statement];
  }
  std::string jumpTo(Place place);
  std::string jumpToLabel(size_t copy, program::LabelId label, const std::string& arguments);
  std::string operandsOf(size_t copy, std::span<const program::Operand> operands, bool areTypesImplied = true);
  std::string literalOf(const WideBits& bits, Type type, bool isTypeImplied);
  std::string targetOf(size_t copy, const program::Target& target);
  std::string labelIn(size_t copy, program::LabelId label) const;
  std::string variableOf(size_t copy, VariableId variable) const;
  std::string declarationOf(size_t copy, VariableId variable) const;

  const Function& function_;
  const program::Program& program_;
  Names names_;
  MayThrow mayThrow_;
  CatcherPrinter catchers_;
  std::vector<Copy> copies_;
  std::map<std::tuple<size_t, uint32_t, FunctionId>, size_t> copyNumbers_;
  std::string exits_;
  std::string lead_;  // what has to come before the statement that is being written
  uint32_t nextNumber_ = 0;
  uint32_t exit_ = 0;  // the one that is being written
};

}  // namespace spillway::ssa
