#include "shell/fuzz/witness.h"

#include <algorithm>

#include "core/engines/arrays.h"
#include "core/ir/vector_literal.h"

namespace spillway::fuzz {

bool hasRunOutOfRoom(const Outcome& outcome) {
  return outcome.status == Status::Trapped &&
         (outcome.trap == Trap::StackOverflow || outcome.trap == Trap::OutOfMemory);
}

bool Witness::Local::admits(WideBits shown, Type type) const {
  for (size_t i = 0; i < shown.size(); ++i) shown[i] = (shown[i] & ~unset[i]) | (bits[i] & unset[i]);
  return making.showsAddress || isSameValue(shown, bits, type);
}

Witness::Witness(const Compilation& compilation, const Call& call)
    : compilation_(compilation),
      program_(compilation.program()),
      memory_(compilation.image()),
      heap_(compilation.image()->metadata, memory_),
      interpreter_(program_, compilation.image()->metadata, call.input) {
  const Call placed =
      withAddresses(compilation, call, [&](const std::string& bytes) { return interpreter_.lend(bytes); });
  loans_ = Loans(placed.arrays, heap_, memory_);
  interpreter_.start(call.function, placed.arguments);
  enter(call.function, true, {});
}

void Witness::step(StopId stop) {
  const program::Function& source = function();
  const program::Statement& present = statement();
  const program::Target* target = targetToBeTaken();
  Makings makings = makingsOf(target != nullptr ? source.argumentsOf(*target) : source.operandsOf(present));
  const bool isAnnounced = stop != kNo<StopId> || frames_.back().isLineAnnounced;
  const bool isPartOfLine = lineGoesOn();
  frames_.back().isLineAnnounced = isAnnounced && isPartOfLine;
  noteOpaqueWrite();
  const bool hasThrown = execute();
  if (isOver_) return;

  // A frame takes another's place after a `tail`, or when the library calls for its next comparison.
  const size_t depth = interpreter_.depth();
  const bool leaves = present.op == Op::Tail || present.op == Op::Ret;
  if (!hasThrown && (depth > frames_.size() || (depth == frames_.size() && leaves))) {
    if (present.op != Op::Call && !makings.empty()) makings.erase(makings.begin());
    frames_.resize(depth - 1);
    return enter(interpreter_.positionAt(depth - 1).function, isAnnounced || present.op == Op::Ret, makings);
  }
  frames_.resize(depth);
  if (hasThrown) {
    frames_.back().isLineAnnounced = false;
    note(function().parametersOf(function().sideExitOf(statement())), {});
  } else if (target != nullptr) {
    note(source.parametersOf(source.labels[target->label]), makings);
  } else {
    // That the line has worked says nothing of one of its parts.
    noteResult(present, isPartOfLine ? kNo<StopId> : stop, makings);
  }
  frames_.back().statement = interpreter_.positionAt(depth - 1).statement;
}

// After a return, the statement that is done is the callee's, and the result is its caller's.
void Witness::noteResult(const program::Statement& done, StopId stop, const Makings& makings) {
  const program::Assignee& result = statement().result;
  if (!result.exists() || function().leavesUnassigned(done)) return;
  if (done.op == Op::Copy || done.op == Op::Ret) return note({&result, 1}, makings);
  const bool showsAddress =
      isArithmetic(done.op) && !isPointer(function().typeOf(result)) &&
      ((done.op == Op::Bitcast && isPointer(function().operandsOf(done)[0].type)) ||
       std::any_of(makings.begin(), makings.end(), [](const Making& each) { return each.showsAddress; }));
  note({&result, 1}, {{done.op, stop, !function().variables[result.variable].isShown(), showsAddress}});
  if (done.op == Op::Addr && function().operandsOf(done)[0].isSymbol())
    placements_.pair(compilation_.addressOf(function().operandsOf(done)[0].symbol()), local(result.variable).bits[0]);
}

void Witness::noteOpaqueWrite() {
  const program::Statement& present = statement();
  const std::span<const program::Operand> operands = function().operandsOf(present);
  const auto objectOf = [&](const program::Operand& pointer) {
    return interp::ObjectTable::numberAt(pointer.isVariable() ? local(pointer.variable).bits[0] : 0);
  };
  if (present.op == Op::Write || present.op == Op::Store) {
    const program::Operand& value = operands.back();
    const bool isAddress = isPointer(value.type) || (value.isVariable() && local(value.variable).making.showsAddress);
    const bool keepsItsType = present.op == Op::Store && isPointer(value.type);
    if (isAddress && !keepsItsType) opaque_.insert(objectOf(operands[0]));
  }
  if (present.op == Op::VaStart || (present.op == Op::CopyBytes && opaque_.contains(objectOf(operands[1]))))
    opaque_.insert(objectOf(operands[0]));
  const bool givesStruct = present.op != Op::Tail && present.prototype != kNo<PrototypeId> &&
                           program_.prototypes[present.prototype].result.isAggregate();
  if (givesStruct) opaque_.insert(objectOf(operands.back()));
}

bool Witness::areComparable(size_t depth, VariableId array, size_t offset, size_t size) const {
  const Frame& frame = frames_[depth];
  const program::Variable& declared = program_.functions[frame.function].variables[array];
  if (declared.aggregate != kNo<AggregateId>) {
    const std::vector<Aggregate::Part>& parts = program_.aggregates[declared.aggregate].parts;
    const auto holdsThem = [&](const Aggregate::Part& part) {
      return !isPointer(part.type) && part.offset <= offset && offset + size <= part.offset + sizeOf(part.type);
    };
    if (std::none_of(parts.begin(), parts.end(), holdsThem)) return false;
  }
  for (size_t i = 0; i < size; ++i) {
    if (!interpreter_.isSetAt(depth, array, offset + i)) return false;
  }
  return !declared.isAddressTaken || !opaque_.contains(interp::ObjectTable::numberAt(frame.locals[array].bits[0]));
}

bool Witness::lineGoesOn() const {
  const uint32_t next = frames_.back().statement + 1;
  if (next == function().statements.size() || isTerminator(statement().op)) return false;
  const auto leadsThere = [&](const program::Label& label) { return label.statement == next; };
  return program_.lineOf(function().statements[next].position) == line() &&
         std::none_of(function().labels.begin(), function().labels.end(), leadsThere);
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
  loans_.updateRoots(collector);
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
    frames_.back().locals[variable] = {true, false, i < makings.size() ? makings[i] : Making(),
                                       interpreter_.assignedTo(variable), interpreter_.unsetBitsIn(variable)};
  }
}

}  // namespace spillway::fuzz
