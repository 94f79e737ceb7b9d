#include "shell/fuzz/witness.h"

namespace spillway::fuzz {

bool hasRunOutOfRoom(const Outcome& outcome) {
  return outcome.status == Status::Trapped &&
         (outcome.trap == Trap::StackOverflow || outcome.trap == Trap::OutOfMemory);
}

Witness::Witness(const Compilation& compilation, const Call& call)
    : program_(compilation.program()),
      memory_(compilation.image()),
      heap_(compilation.image()->metadata, memory_),
      interpreter_(program_, compilation.image()->metadata) {
  interpreter_.start(call.function, call.arguments);
  enter(call.function, true, Makings(program_.functions[call.function].ownParameters().size()));
}

void Witness::step(StopId stop) {
  const program::Function& source = function();
  const program::Statement& present = statement();
  const program::Target* target = targetToBeTaken();
  const Makings makings = makingsOf(target != nullptr ? source.argumentsOf(*target) : source.operandsOf(present));
  const bool hasThrown = execute();
  if (isOver_) return;

  if (present.op == Op::Call) return enter(present.callee, stop != kNo<StopId>, makings);
  frames_.resize(interpreter_.depth());
  if (hasThrown) {
    note(function().parametersOf(function().sideExitOf(statement())), {Making()});
  } else if (target != nullptr) {
    note(source.parametersOf(source.labels[target->label]), makings);
  } else if (statement().result.exists()) {
    const bool handsOn = present.op == Op::Copy || present.op == Op::Ret;
    note({&statement().result, 1}, handsOn ? makings : Makings{{present.op, stop}});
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
  const bool holds = (condition.isVariable() ? local(condition.variable).bits[0] : condition.bits) != 0;
  if (op == Op::Guard) return holds ? nullptr : targets.data();
  return &targets[holds ? 0 : 1];
}

Witness::Makings Witness::makingsOf(std::span<const program::Operand> operands) const {
  Makings makings;
  for (const program::Operand& operand : operands)
    makings.push_back(operand.isVariable() ? local(operand.variable).making : Making());
  return makings;
}

void Witness::enter(FunctionId function, bool isAnnounced, const Makings& makings) {
  const program::Function& callee = program_.functions[function];
  frames_.push_back({function, 0, isAnnounced, IdMap<VariableId, Local>(callee.variables.size())});
  note(callee.ownParameters(), makings);
}

void Witness::note(std::span<const program::Assignee> assignees, const Makings& makings) {
  for (size_t i = 0; i < assignees.size(); ++i) {
    const VariableId variable = assignees[i].variable;
    frames_.back().locals[variable] = {true, false, makings[i], interpreter_.assignedTo(variable)};
  }
}

}  // namespace spillway::fuzz
