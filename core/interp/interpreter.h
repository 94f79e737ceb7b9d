#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/runtime/outcome.h"
#include "core/runtime/output.h"
#include "core/source/program.h"

namespace spillway::interp {

/// The reference for what a program means. It runs the checked source as it was written, so it shares no pass with the
/// compiler. Its frames are data, so it neither recurses nor blocks, and a run can be copied.
class Interpreter {
 public:
  Interpreter(const source::Program& program, FunctionId function, std::span<const uint64_t> arguments);

  /// Runs about `fuel` statements, and gives the outcome if that ends the run.
  std::optional<Outcome> run(uint64_t fuel);

  const Output& output() const { return output_; }

 private:
  struct Frame {
    const source::Function* function;
    uint32_t next;    // the statement to run; in a caller, the one after its call
    uint32_t values;  // where its variables start in values_
    uint32_t arrays;  // where its arrays start in arrays_
  };

  void execute(const source::Statement& statement);
  void computeArithmetic(const source::Statement& statement, std::span<const source::Operand> operands);
  void gather(std::span<const source::Operand> arguments);
  void assignGathered(std::span<const source::Assignee> parameters);
  void enter(const source::Function& function);
  void leave(uint64_t result);
  const std::vector<VariableId>* keptAcrossCall();
  void packFrame();
  void unpackFrame();
  void jump(const source::Target& target);
  void makeArray(VariableId array);
  void accessArray(const source::Statement& statement, std::span<const source::Operand> operands);
  void print(std::span<const source::Operand> items);
  bool reserveStack(uint64_t bytes);
  void trap(Trap trap) { outcome_ = Outcome::trapped(trap); }

  const source::Function& function() const { return *frames_.back().function; }
  uint64_t& valueOf(VariableId variable) { return values_[frames_.back().values + indexOf(variable)]; }
  uint64_t read(const source::Operand& operand) {
    return operand.isVariable() ? valueOf(operand.variable) : operand.bits;
  }

  const source::Program* program_;
  std::vector<Frame> frames_;
  std::vector<uint64_t> values_;  // an array's variable holds one more than its place in arrays_, once it has one
  std::vector<uint8_t> arrays_;
  std::vector<uint64_t> gathered_;
  std::map<const source::Statement*, std::vector<VariableId>> keptAcross_;
  uint64_t spent_ = 0;
  Output output_;
  std::optional<Outcome> outcome_;
};

}  // namespace spillway::interp
