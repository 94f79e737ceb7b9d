#include "shell/fuzz/trace_oracle.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/inspect/run/tracer.h"
#include "shell/fuzz/excuses.h"
#include "shell/fuzz/footprints.h"
#include "shell/fuzz/forecasts.h"
#include "shell/fuzz/sighting.h"

namespace spillway::fuzz {
namespace {

using inspect::RunState;
using inspect::VariableState;

constexpr uint64_t kMostStops = 2000;
constexpr uint64_t kMostSteps = 200'000;

/// A stop is matched with the earliest statement that it describes, so no later match is ever spoilt by an earlier one.
/// Each check gives what is wrong, or nothing.
class TraceOracle {
 public:
  TraceOracle(const std::shared_ptr<const Compilation>& compilation, const Call& call)
      : compilation_(*compilation),
        tracer_(compilation, call),
        machine_(tracer_.machine()),
        witness_(*compilation, call),
        footprints_(*compilation) {}

  TraceVerdict judge() {
    std::string fault;
    while (fault.empty() && !machine_.outcome() && tally_.stops < kMostStops && machine_.steps() < kMostSteps)
      fault = checkNextEvent();
    if (fault.empty() && machine_.outcome()) fault = checkEnding(*machine_.outcome());
    return {tally_, witness_.hasGivenUp() ? "" : fault};
  }

 private:
  std::string checkNextEvent() {
    if (const std::optional<RunState> state = tracer_.advance(0)) return placed(checkStop(*state), *state);
    if (!machine_.vm().isInterpreting()) {
      const std::string fault = footprints_.noteInstruction(machine_.registers().rip);
      if (!fault.empty()) return placed(fault, tracer_.state());
    }
    const std::optional<RunState> state = tracer_.advance(1);
    return state ? placed(checkStop(*state), *state) : "";
  }

  std::string checkStop(const RunState& state) {
    const Sighting sighting(state);
    ++tally_.stops;
    tally_.values += sighting.valueCount();
    if (state.stop()->isAhead()) {
      forecasts_.add(footprints_.noteStop(state), state, sighting);
      return "";
    }
    if (std::string fault = catchUpWith(sighting); !fault.empty()) return fault;
    const StopId stop = footprints_.noteStop(state);
    if (std::string fault = checkReads(stop, sighting.innermost(), Turn::Own); !fault.empty()) return fault;
    if (std::string fault = settleForecasts(witness_.frames().size()); !fault.empty()) return fault;
    sighting.noteAllocated(witness_);
    witness_.step(stop);
    return "";
  }

  /// Moves the witness to the statement that a stop describes.
  std::string catchUpWith(const Sighting& sighting) {
    std::string nearestMiss;
    for (uint64_t passed = 0; !witness_.isOver() && passed < kMostSteps; ++passed) {
      if (sighting.isWhere(witness_)) {
        std::string difference = sighting.findDifference(witness_);
        if (difference.empty() && !areCallsAnnounced()) difference = "has not stopped at its call";
        if (difference.empty()) return "";
        if (nearestMiss.empty()) nearestMiss = std::move(difference);
      }
      if (std::string fault = passStatement(); !fault.empty()) return nearestMiss.empty() ? fault : nearestMiss;
    }
    return nearestMiss.empty() ? "stops where the interpreter does not come" : nearestMiss;
  }

  bool areCallsAnnounced() const {
    const std::span<const Witness::Frame> frames = witness_.frames();
    return std::all_of(frames.begin(), frames.end(), [](const Witness::Frame& frame) { return frame.isAnnounced; });
  }

  /// Runs a statement that has had no stop in its turn.
  std::string passStatement() {
    const Line line = witness_.line();
    passed_.insert(line);
    if (mustStop(line))
      return fmt::format("has not stopped at line {}, which the interpreter runs next", line.number());
    const Forecast* forecast = forecasts_.fulfil(witness_);
    std::string fault = forecast != nullptr ? checkReads(forecast->stop, forecast->variables, Turn::Ahead) : "";
    witness_.step(forecast != nullptr ? forecast->stop : kNo<StopId>);
    return fault;
  }

  std::string settleForecasts(size_t depth) {
    const std::optional<Line> line = forecasts_.settleDeeperThan(depth);
    if (!line) return "";
    return fmt::format("has stopped ahead for line {}, with other values than the interpreter finds there",
                       line->number());
  }

  // A line of several statements stops once: by its last, or by its first that calls.
  bool mustStop(Line line) const {
    const Op op = witness_.statement().op;
    if (witness_.function().leavesUnassigned(witness_.statement())) return false;
    if (witness_.frames().back().isLineAnnounced || (witness_.lineGoesOn() && !isCall(op))) return false;
    if (op == Op::Print || witness_.statement().isVolatile || footprints_.hasRunUnannounced(line)) return true;
    // A slot with an address may become values, and a branch may have code for only one of its ways out.
    const std::span<const program::Operand> operands = witness_.function().operandsOf(witness_.statement());
    const bool stores =
        isStore(op) && op != Op::Write &&
        !(operands[0].isVariable() && witness_.function().variables[operands[0].variable].isAddressTaken);
    if (compilation_.options().opt < 2) return stores || isCall(op) || (footprints_.hasCode(line) && !isTerminator(op));
    // Nothing sees memory after a trap, so one that is hoisted may overtake a store.
    if (!stores || (machine_.outcome() && machine_.outcome()->status == Status::Trapped)) return false;
    return operands[0].isVariable() && witness_.local(operands[0].variable).isAllocated;
  }

  std::string checkReads(StopId stop, std::span<const VariableState> variables, Turn turn) {
    const std::vector<const VariableState*> reads = findReads(variables);
    const auto isConstant = [](const VariableState* each) {
      return each->isHeld() && each->locations.front().is == inspect::Storage::Is::Constant;
    };
    const auto constantCount = static_cast<size_t>(std::count_if(reads.begin(), reads.end(), isConstant));
    for (const VariableState* read : reads) {
      ++tally_.reads;
      tally_.readsHeld += read->isHeld() ? 1 : 0;
      if (read->isHeld() || mayPassOverOperand()) continue;
      const auto [maker, madeAt, isNested, showsAddress] = witness_.local(read->variable).making;
      const bool wasComputed = maker == Op::Constant || (madeAt != kNo<StopId> && footprints_.hasWorked(madeAt));
      const Omission omission = {
          .reader = readerOf(*read),
          .maker = maker,
          .wasComputed = wasComputed,
          .wasNested = isNested,
          .isVector = isVector(read->declared->type),
          .isNarrowInteger = isInteger(read->declared->type) && read->declared->type != Type::I64,
          .hasOnlyConstants = constantCount + 1 == reads.size(),
          .isAhead = turn == Turn::Ahead,
          .asksForRegister = asksForRegister()};
      if (isExcused(omission, compilation_.options().opt)) continue;
      // The work may be that of another part of the line, while this one has been folded or hoisted.
      if (compilation_.options().opt > 0 && witness_.lineGoesOn() && onlyGivesValue(omission.reader)) continue;
      std::string fault = fmt::format("shows no value for {}, which the line reads", read->declared->name);
      if (footprints_.hasWorked(stop)) return fault;
      footprints_.complainIfWorks(stop, fault);
    }
    return "";
  }

  /// Such an operand need not be assigned.
  bool mayPassOverOperand() const {
    const Op op = witness_.statement().op;
    return witness_.function().isStrict && (op == Op::And || op == Op::Or);
  }

  /// The index into a slot of run-time length is widened and added as an `offset`'s distance is.
  Op readerOf(const VariableState& read) const {
    const program::Statement& statement = witness_.statement();
    if (statement.op != Op::Load && statement.op != Op::Store) return statement.op;
    const std::span<const program::Operand> operands = witness_.function().operandsOf(statement);
    const bool hasRunTimeLength = witness_.function().isStackArray(operands[0]) &&
                                  witness_.function().variables[operands[0].variable].slot.hasRunTimeLength;
    return hasRunTimeLength && operands[1].variable == read.variable ? Op::Offset : statement.op;
  }

  bool asksForRegister() const {
    const program::Assignee result = witness_.statement().result;
    return result.exists() && witness_.function().variables[result.variable].requested != Reg::None;
  }

  /// Those that are operands of the witness's statement.
  std::vector<const VariableState*> findReads(std::span<const VariableState> variables) const {
    const std::span<const program::Operand> operands = witness_.function().operandsOf(witness_.statement());
    std::vector<const VariableState*> reads;
    for (const VariableState& each : variables) {
      const auto isIt = [&](const program::Operand& operand) { return operand.variable == each.variable; };
      if (std::any_of(operands.begin(), operands.end(), isIt)) reads.push_back(&each);
    }
    return reads;
  }

  std::string checkEnding(const Outcome& outcome) {
    if (hasRunOutOfRoom(outcome)) return "";
    while (!witness_.isOver()) {
      if (std::string fault = passStatement(); !fault.empty()) return fault;
    }
    if (std::string fault = findSilentLine(); !fault.empty()) return fault;
    if (outcome.status != Status::Trapped) return settleForecasts(0);
    const RunState state = tracer_.state();
    return placed(checkTrap(Sighting(state)), state);
  }

  std::string findSilentLine() const {
    for (const program::Function& function : compilation_.program().functions) {
      for (const program::Statement& statement : function.statements) {
        const Line line = compilation_.program().lineOf(statement.position);
        if (function.leavesUnassigned(statement) || !footprints_.hasRunAndNeverStopped(line)) continue;
        // Only a part of it may have been hoisted, and the rest then stops in its turn.
        if (passed_.contains(line) || inspect::codeOn(compilation_, line).stops.empty())
          return fmt::format("has never stopped at line {}, whose code has run", line.number());
      }
    }
    return "";
  }

  std::string checkTrap(const Sighting& sighting) const {
    if (!sighting.isWhere(witness_)) return "traps in other calls than the interpreter does";
    const std::string difference = sighting.findDifference(witness_);
    return difference.empty() ? "" : "traps and " + difference;
  }

  static std::string placed(const std::string& fault, const RunState& state) {
    if (fault.empty()) return fault;
    const Line line = state.frames().empty() ? 0 : state.frames().back().line;
    return fmt::format("at step {}, on line {}, {}", state.machine().steps(), line.number(), fault);
  }

  const Compilation& compilation_;
  inspect::Tracer tracer_;
  const stepper::Machine& machine_;
  Witness witness_;
  Footprints footprints_;
  Forecasts forecasts_;
  std::set<Line> passed_;  // the lines that the witness has run without a stop
  Tally tally_;
};

}  // namespace

TraceVerdict checkTrace(const std::shared_ptr<const Compilation>& compilation, const Call& call) {
  return TraceOracle(compilation, call).judge();
}

}  // namespace spillway::fuzz
