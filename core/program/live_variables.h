#pragma once

#include <vector>

#include "core/meta/options.h"
#include "core/program/program.h"

namespace spillway::program {

/// Whether the interpreter may have to go on from this statement, and so needs its variables.
inline bool mayResumeAt(const Statement& statement) { return statement.hasSideExit() || statement.op == Op::Deopt; }

/// Whether it has references or speculates.
bool hasStateToShow(const Function& function);

/// Whether all of a function's safepoints record its variables, even those from which it cannot resume. Below `opt=2`
/// they do wherever it has references or speculates, so that there is a whole frame to look at, if the program can
/// afford that.
bool recordsAllVariables(const Function& function, const Program& program, const Options& options);

/// Finds the variables that are live across a statement: those that may be read after it, on any of its ways out,
/// before they are assigned again. Its own result is not among them, unless its handler reads the old value.
///
/// It sweeps backwards from the end of the statement's block, and goes on from there if the next question allows. So
/// questions in descending order take linear time.
class LiveVariables {
 public:
  explicit LiveVariables(const Function& function) : function_(function), places_(function.variables.size(), kAbsent) {}

  /// The statement must be reachable.
  void moveTo(uint32_t statement);

  /// In the order of their ids.
  std::vector<VariableId> all() const;
  size_t count() const { return live_.size(); }
  size_t referenceCount() const { return referenceCount_; }

 private:
  static constexpr uint32_t kAbsent = UINT32_MAX;

  void startAtEndOfBlockWith(uint32_t statement);
  void addLiveInto(BlockId block);
  void add(VariableId variable);
  void remove(VariableId variable);

  const Function& function_;
  std::vector<VariableId> live_;
  IdMap<VariableId, uint32_t> places_;  // in live_
  size_t referenceCount_ = 0;

  Slice ahead_;  // the statements of the present block that the sweep has yet to pass
};

/// For one statement, in the order of their ids.
std::vector<VariableId> liveAcross(const Function& function, uint32_t statement);
/// Those and its operands.
std::vector<VariableId> liveBefore(const Function& function, uint32_t statement);

}  // namespace spillway::program
