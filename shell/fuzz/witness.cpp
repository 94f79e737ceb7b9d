#include "shell/fuzz/witness.h"

namespace spillway::fuzz {

Witness::Witness(const Compilation& compilation, const Call& call)
    : program_(compilation.program()),
      memory_(compilation.image()),
      heap_(compilation.image()->metadata, memory_),
      interpreter_(program_, interp::Callees::Interpreted) {
  interpreter_.start(call.function, call.arguments);
  enter(call.function, true, Origins(program_.functions[call.function].ownParameters().size(), true));
}

void Witness::step(bool hasStopped) {
  const program::Function& source = function();
  const program::Statement& present = statement();
  const program::Target* target = targetToBeTaken();
  const Origins origins = originsOf(target != nullptr ? source.argumentsOf(*target) : source.operandsOf(present));
  const bool hasThrown = execute();
  if (isOver_) return;

  if (present.op == Op::Call) return enter(present.callee, hasStopped, origins);
  frames_.resize(interpreter_.depth());
  if (hasThrown) {
    note(function().parametersOf(function().sideExitOf(statement())), {true});
  } else if (target != nullptr) {
    note(source.parametersOf(source.labels[target->label]), origins);
  } else if (statement().result.exists()) {
    const bool handsOn = present.op == Op::Copy || present.op == Op::Ret;
    note({&statement().result, 1}, handsOn ? origins : Origins{hasStopped});
  }
  frames_.back().statement = interpreter_.positionAt(frames_.size() - 1).statement;
}

bool Witness::execute() {
  const RootWalk roots = [this](Collector& collector) { updateRoots(collector); };
  const interp::World world = {memory_, heap_, output_, roots};
  interp::Stop stop = interpreter_.run(1, world);
  const bool hasThrown = interpreter_.exception().has_value();
  while (stop == interp::Stop::Paused && interpreter_.exception()) stop = interpreter_.run(1, world);
  isOver_ = stop != interp::Stop::Paused;
  return hasThrown;
}

bool Witness::hasRunOutOfRoom() const {
  const Outcome& outcome = interpreter_.outcome();
  return outcome.status == Status::Trapped &&
         (outcome.trap == Trap::StackOverflow || outcome.trap == Trap::OutOfMemory);
}

void Witness::updateRoots(Collector& collector) {
  interpreter_.updateRoots(collector);
  for (Frame& frame : frames_) {
    for (const VariableId id : frame.locals.ids()) {
      if (isReference(program_.functions[frame.function].variables[id].type))
        collector.update(frame.locals[id].bits[0]);
    }
  }
}

/// A `switch` is left out, since its labels have no parameters.
const program::Target* Witness::targetToBeTaken() const {
  const std::span<const program::Target> targets = function().targetsOf(statement());
  const Op op = statement().op;
  if (op == Op::Jump) return targets.data();
  if (op != Op::Br && op != Op::Guard) return nullptr;
  const program::Operand& condition = function().operandsOf(statement())[0];
  const bool holds = (condition.isVariable() ? frames_.back().locals[condition.variable].bits[0] : condition.bits) != 0;
  if (op == Op::Guard) return holds ? nullptr : targets.data();
  return &targets[holds ? 0 : 1];
}

Witness::Origins Witness::originsOf(std::span<const program::Operand> operands) const {
  Origins origins;
  for (const program::Operand& operand : operands)
    origins.push_back(!operand.isVariable() || frames_.back().locals[operand.variable].hasCode);
  return origins;
}

void Witness::enter(FunctionId function, bool isAnnounced, const Origins& origins) {
  const program::Function& callee = program_.functions[function];
  frames_.push_back({function, 0, isAnnounced, IdMap<VariableId, Local>(callee.variables.size())});
  note(callee.ownParameters(), origins);
}

void Witness::note(std::span<const program::Assignee> assignees, const Origins& origins) {
  for (size_t i = 0; i < assignees.size(); ++i) {
    const VariableId variable = assignees[i].variable;
    frames_.back().locals[variable] = {true, origins[i], false, interpreter_.assignedTo(variable)};
  }
}

}  // namespace spillway::fuzz
