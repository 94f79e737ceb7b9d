#include "shell/fuzz/trace_oracle.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/inspect/run/tracer.h"
#include "core/ir/vector_literal.h"
#include "shell/fuzz/sighting.h"

namespace spillway::fuzz {
namespace {

using inspect::RunState;
using inspect::VariableState;

constexpr uint64_t kMostStops = 2000;
constexpr uint64_t kMostSteps = 200'000;

/// Stops that came ahead of their turn. They cannot be compared until the interpreter gets there, if it ever does.
class Forecasts {
 public:
  void add(const RunState& state, const Sighting& sighting) {
    const inspect::Frame& frame = state.frames().back();
    waiting_[{state.frames().size(), frame.function, frame.statement}].push_back(sighting.innermost());
  }

  void dropDeeperThan(size_t depth) { waiting_.erase(waiting_.lower_bound({depth + 1, {}, 0}), waiting_.end()); }

  /// Whether the witness's statement has been foreseen with its values, if it has been foreseen at all.
  bool agreeWith(Witness& witness) const {
    const Witness::Frame& frame = witness.frames().back();
    const auto found = waiting_.find({witness.frames().size(), frame.function, frame.statement});
    if (found == waiting_.end()) return true;
    const auto isRight = [&](const VariableState& shown) {
      const inspect::Value& value = shown.value;
      if (!shown.isHeld() || value.is != inspect::Value::Is::Bits || isReference(value.type)) return true;
      return isSameValue(value.bits, frame.locals[shown.variable].bits, value.type);
    };
    return std::any_of(found->second.begin(), found->second.end(),
                       [&](const auto& shown) { return std::all_of(shown.begin(), shown.end(), isRight); });
  }

 private:
  std::map<std::tuple<size_t, FunctionId, uint32_t>, std::vector<std::vector<VariableState>>> waiting_;
};

/// A stop is matched with the earliest statement that it describes, so no later match is ever spoilt by an earlier one.
class TraceOracle {
 public:
  TraceOracle(const std::shared_ptr<const Compilation>& compilation, const Call& call)
      : compilation_(*compilation), tracer_(compilation, call), witness_(*compilation, call) {
    for (const FunctionId id : compilation_.functionsToShow()) {
      const std::vector<uint32_t>& lines = compilation_.function(id).lines;
      linesWithCode_.insert(lines.begin(), lines.end());
    }
  }

  TraceVerdict judge() {
    while (verdict_.fault.empty() && !witness_.hasRunOutOfRoom()) {
      if (verdict_.stops == kMostStops || tracer_.machine().steps() >= kMostSteps) break;
      if (!tracer_.machine().vm().isInterpreting())
        linesRun_.insert(compilation_.lineAt(tracer_.machine().registers().rip));
      if (const std::optional<RunState> state = tracer_.advance(1)) {
        checkStop(*state);
      } else if (tracer_.machine().outcome()) {
        checkEnding(tracer_.state(), *tracer_.machine().outcome());
        break;
      }
    }
    if (witness_.hasRunOutOfRoom()) verdict_.fault.clear();
    return verdict_;
  }

 private:
  void checkStop(const RunState& state) {
    const Sighting sighting(state);
    ++verdict_.stops;
    linesStoppedAt_.insert(state.stop()->line.line);
    verdict_.values += sighting.valueCount();
    if (state.stop()->isAhead()) return forecasts_.add(state, sighting);
    std::string fault = catchUpWith(sighting);
    if (fault.empty()) fault = findUnreadOperand(sighting);
    if (!fault.empty()) return fail(state, fault);
    forecasts_.dropDeeperThan(witness_.frames().size());
    sighting.noteAllocated(witness_);
    witness_.step(true);
  }

  void checkEnding(const RunState& state, const Outcome& outcome) {
    const bool hasTrapped = outcome.status == Status::Trapped;
    if (hasTrapped && (outcome.trap == Trap::StackOverflow || outcome.trap == Trap::OutOfMemory)) return;
    while (!witness_.isOver() && verdict_.fault.empty()) verdict_.fault = passStatement();
    if (verdict_.fault.empty()) verdict_.fault = findSilentLine();
    if (!hasTrapped || !verdict_.fault.empty()) return;
    const Sighting sighting(state);
    if (!sighting.isWhere(witness_)) return fail(state, "traps in other calls than the interpreter does");
    // The interpreter finds that nothing catches a throw by leaving all its frames, and their arrays go with them.
    if (outcome.trap == Trap::Uncaught) return;
    if (const std::string fault = sighting.findDifference(witness_); !fault.empty()) fail(state, "traps and " + fault);
  }

  /// Moves the witness to the statement that a stop describes, or else says what is wrong.
  std::string catchUpWith(const Sighting& sighting) {
    std::string nearestMiss;
    for (uint64_t passed = 0; !witness_.isOver() && passed < kMostSteps; ++passed) {
      if (sighting.isWhere(witness_)) {
        std::string difference = sighting.findDifference(witness_);
        if (difference.empty() && !witness_.frames().back().isAnnounced) difference = "has not stopped at its call";
        if (difference.empty()) return "";
        if (nearestMiss.empty()) nearestMiss = std::move(difference);
      }
      if (std::string fault = passStatement(); !fault.empty()) return nearestMiss.empty() ? fault : nearestMiss;
    }
    return nearestMiss.empty() ? "stops where the interpreter does not come" : nearestMiss;
  }

  /// Runs a statement that has had no stop, unless it should have had one.
  std::string passStatement() {
    const uint32_t line = compilation_.program().lineOf(witness_.statement().position);
    if (mustStop(line)) return fmt::format("has not stopped at line {}, which the interpreter runs next", line);
    if (!forecasts_.agreeWith(witness_))
      return fmt::format("has stopped ahead for line {}, with other values than the interpreter finds there", line);
    witness_.step(false);
    return "";
  }

  bool mustStop(uint32_t line) {
    const program::Statement& statement = witness_.statement();
    const bool isStore = statement.op == Op::Store || statement.op == Op::Set;
    if (statement.op == Op::Print) return true;
    // A branch may have code for only one of its ways out.
    if (compilation_.options().opt < 2)
      return isStore || statement.op == Op::Call || (linesWithCode_.contains(line) && !isTerminator(statement.op));
    const program::Operand* object = isStore ? witness_.function().operandsOf(statement).data() : nullptr;
    return object != nullptr && object->isVariable() && witness_.frames().back().locals[object->variable].isAllocated;
  }

  std::string findUnreadOperand(const Sighting& sighting) {
    const program::Statement& statement = witness_.statement();
    std::string fault;
    for (const program::Operand& operand : witness_.function().operandsOf(statement)) {
      if (!operand.isVariable()) continue;
      const bool hasCode = witness_.frames().back().locals[operand.variable].hasCode;
      if (statement.op != Op::Print && (!hasCode || compilation_.options().opt > kStrict)) continue;
      for (const VariableState& shown : sighting.innermost()) {
        if (shown.variable == operand.variable && !shown.isHeld())
          fault = fmt::format("shows no value for {}, which the line reads", shown.declared->name);
      }
    }
    return fault;
  }

  std::string findSilentLine() const {
    for (const program::Function& function : compilation_.program().functions) {
      for (const program::Statement& statement : function.statements) {
        const uint32_t line = compilation_.program().lineOf(statement.position);
        if (linesRun_.contains(line) && !linesStoppedAt_.contains(line))
          return fmt::format("has never stopped at line {}, whose code has run", line);
      }
    }
    return "";
  }

  void fail(const RunState& state, const std::string& fault) {
    const uint32_t line = state.frames().empty() ? 0 : state.frames().back().line.line;
    verdict_.fault = fmt::format("at step {}, on line {}, {}", state.machine().steps(), line, fault);
  }

  const int kStrict = std::getenv("STRICT") ? std::atoi(std::getenv("STRICT")) : 0;
  const Compilation& compilation_;
  inspect::Tracer tracer_;
  Witness witness_;
  std::set<uint32_t> linesWithCode_;  // as the listing has them
  std::set<uint32_t> linesRun_;       // likewise
  std::set<uint32_t> linesStoppedAt_;
  Forecasts forecasts_;
  TraceVerdict verdict_;
};

}  // namespace

TraceVerdict checkTrace(const std::shared_ptr<const Compilation>& compilation, const Call& call) {
  return TraceOracle(compilation, call).judge();
}

}  // namespace spillway::fuzz
