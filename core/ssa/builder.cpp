#include "core/ssa/builder.h"

#include <algorithm>

#include "core/ssa/block_order.h"
#include "core/ssa/replacements.h"

namespace spillway::ssa {
namespace {

// The checker has already found which variables are live into each block. So one sweep is enough: each edge carries the
// values of those variables, and a block gets a phi for each on which its edges disagree. A loop's header has not yet
// heard from all its edges, so it gets a phi for each, and those that turn out needless are removed at the end.
class Builder {
 public:
  Builder(const source::Program& program, FunctionId id)
      : program_(program),
        source_(program.functions[id]),
        keepsLocalsInFrame_(program.options.locals == Locals::Stack),
        blockOf_(source_.flow.blocks.size()),
        exits_(source_.flow.blocks.size()),
        current_(source_.variables.size(), kNo<ValueId>) {}

  Function build() {
    copyHeader();
    countAssignments();
    createBlocks();
    connectBlocks();
    const std::vector<BlockId> order = findBlockOrder(function_);
    for (const BlockId block : order) {
      if (sourceOf_[block] != kNo<source::BlockId>) fill(block);
    }
    completePhis();
    renumberBlocks(function_, order);
    removeRedundantPhis(function_);
    return std::move(function_);
  }

 private:
  static constexpr uint32_t kNotYet = UINT32_MAX;

  struct Edge {
    source::BlockId to;
    std::span<const source::Operand> arguments;
    BlockId via = kNo<BlockId>;  // the block that splits it, if it is critical
    uint32_t arrival = 0;        // its place in arrivals_
  };

  struct OpenPhi {
    ValueId phi;
    BlockId block;
    uint32_t column;
  };

  void copyHeader() {
    function_.name = source_.name;
    function_.line = source_.line;
    function_.resultType = source_.resultType;
    function_.reserve(source_.statements.size() + source_.statements.size() / 2);
    for (const source::Variable& variable : source_.variables) {
      function_.variables.add(
          {variable.name, variable.type, variable.isArray ? std::optional(variable.length) : std::nullopt});
    }
  }

  void countAssignments() {
    assignmentCounts_.resize(source_.variables.size());
    for (const source::Assignee& parameter : source_.parameterPool) ++assignmentCounts_[parameter.variable];
    for (const source::Statement& statement : source_.statements) {
      if (statement.result.exists()) ++assignmentCounts_[statement.result.variable];
    }
  }

  const source::Statement* terminatorOf(source::BlockId block) const {
    const std::span<const source::Statement> statements = source_.statementsOf(block);
    return !statements.empty() && isTerminator(statements.back().op) ? &statements.back() : nullptr;
  }

  BlockId addBlock(source::BlockId origin) {
    sourceOf_.add(origin);
    return function_.blocks.add({});
  }

  void createBlocks() {
    for (const source::BlockId block : source_.flow.blocks.ids()) {
      const source::Block& info = source_.flow.blocks[block];
      if (!info.isReachable) continue;
      blockOf_[block] = addBlock(block);
      if (info.label != kNo<source::LabelId>) function_.blocks[blockOf_[block]].label = source_.labels[info.label].name;
      const size_t first = edges_.size();
      addEdgesFrom(block);
      exits_[block] = Slice::since(first, edges_);
      splitCriticalEdges(exits_[block].of(edges_));
    }
  }

  void addEdgesFrom(source::BlockId block) {
    const source::Statement* terminator = terminatorOf(block);
    if (terminator == nullptr || terminator->op == Op::Switch) {
      for (const source::BlockId successor : source_.flow.successors[block]) edges_.push_back({successor});
      return;
    }
    for (const source::Target& target : source_.targetsOf(*terminator)) {
      edges_.push_back({source_.labels[target.label].block, source_.argumentsOf(target)});
    }
  }

  void splitCriticalEdges(std::span<Edge> exits) {
    if (exits.size() < 2) return;
    const bool meetAgain = exits[0].to == exits[1].to;
    for (Edge& edge : exits) {
      if (meetAgain || source_.flow.predecessors[edge.to].size() > 1) edge.via = addBlock(kNo<source::BlockId>);
    }
  }

  void connect(BlockId from, BlockId to) {
    function_.blocks[from].successors.push_back(to);
    function_.blocks[to].predecessors.push_back(from);
  }

  void connectBlocks() {
    for (const source::BlockId block : source_.flow.blocks.ids()) {
      for (Edge& edge : exits_[block].of(edges_)) {
        const BlockId to = blockOf_[edge.to];
        edge.arrival = static_cast<uint32_t>(function_.blocks[to].predecessors.size());
        if (edge.via != kNo<BlockId>) connect(blockOf_[block], edge.via);
        connect(edge.via == kNo<BlockId> ? blockOf_[block] : edge.via, to);
      }
    }
    for (const Block& block : function_.blocks) {
      arrivalsOf_.add({static_cast<uint32_t>(arrivals_.size()), static_cast<uint32_t>(block.predecessors.size())});
      arrivals_.resize(arrivals_.size() + block.predecessors.size(), kNotYet);
    }
    for (Edge& edge : edges_) edge.arrival += arrivalsOf_[blockOf_[edge.to]].first;
  }

  /// Visits the variables whose values an edge into the block carries, besides its label's parameters. One that is
  /// assigned in only one place has the same value everywhere, since the checker has shown that it is never unassigned.
  template <class Visit>
  void forEachCarriedVariable(source::BlockId block, Visit visit) const {
    if (keepsLocalsInFrame_) return;
    for (const VariableId variable : source_.flow.liveIn[block]) {
      if (assignmentCounts_[variable] > 1) visit(variable);
    }
  }

  void fill(BlockId block) {
    const source::BlockId origin = sourceOf_[block];
    const std::span<const source::Statement> statements = source_.statementsOf(origin);
    block_ = block;
    function_.blocks[block].code.reserve(statements.size() + 1);
    if (block == kEntry) {
      receiveParameters();
    } else {
      receiveEdges(origin);
    }
    for (const source::Statement& statement : statements) {
      line_ = statement.line;
      if (isTerminator(statement.op)) return leave(origin, &statement);
      translate(statement);
    }
    leave(origin, nullptr);
  }

  void receiveParameters() {
    line_ = source_.line;
    const std::span<const source::Assignee> parameters = source_.ownParameters();
    for (uint32_t i = 0; i < parameters.size(); ++i) {
      function_.parameters.push_back(
          append(Op::Parameter, source_.typeOf(parameters[i]), {}, parameters[i].variable, i));
    }
    for (uint32_t i = 0; i < parameters.size(); ++i) write(parameters[i].variable, function_.parameters[i]);
  }

  void receiveEdges(source::BlockId origin) {
    line_ = source_.labels[source_.flow.blocks[origin].label].line;
    uint32_t column = 0;
    forEachCarriedVariable(origin, [&](VariableId variable) { current_[variable] = merge(variable, column++); });
    for (const source::Assignee& parameter : source_.parametersOf(origin)) {
      write(parameter.variable, merge(parameter.variable, column++));
    }
  }

  ValueId merge(VariableId variable, uint32_t column) {
    const std::span<const uint32_t> rows = arrivalsOf_[block_].of(arrivals_);
    const auto agrees = [&](uint32_t row) {
      return row != kNotYet && carried_[row + column] == carried_[rows[0] + column];
    };
    if (std::all_of(rows.begin(), rows.end(), agrees)) return carried_[rows[0] + column];
    operands_.assign(rows.size(), kNo<ValueId>);
    const ValueId phi = function_.add(Op::Phi, source_.variables[variable].type, operands_, {line_, variable});
    function_.blocks[block_].phis.push_back(phi);
    openPhis_.push_back({phi, block_, column});
    return phi;
  }

  void completePhis() {
    for (const OpenPhi& open : openPhis_) {
      const std::span<const uint32_t> rows = arrivalsOf_[open.block].of(arrivals_);
      for (size_t i = 0; i < rows.size(); ++i) function_.operandsOf(open.phi)[i] = carried_[rows[i] + open.column];
    }
  }

  void leave(source::BlockId origin, const source::Statement* terminator) {
    const std::span<const Edge> exits = exits_[origin].of(edges_);
    for (const Edge& edge : exits) depart(edge);
    if (exits.size() == 1) {
      append(Op::Jump, Type::None, {});
      return;
    }
    const uint32_t cases = terminator->op == Op::Switch ? addSwitchCases(*terminator, exits) : 0;
    append(terminator->op, Type::None, readAll(source_.operandsOf(*terminator)), kNo<VariableId>, cases);
  }

  void depart(const Edge& edge) {
    arrivals_[edge.arrival] = static_cast<uint32_t>(carried_.size());
    forEachCarriedVariable(edge.to, [&](VariableId variable) { carried_.push_back(current_[variable]); });
    for (const source::Operand& argument : edge.arguments) carried_.push_back(read(argument));
    if (edge.via != kNo<BlockId>) function_.blocks[edge.via].code = {function_.add(Op::Jump, Type::None, {}, {line_})};
  }

  uint32_t addSwitchCases(const source::Statement& statement, std::span<const Edge> exits) {
    exitNumber_.resize(source_.flow.blocks.size());
    for (uint32_t i = 0; i < exits.size(); ++i) exitNumber_[exits[i].to] = i;
    SwitchCases& cases = function_.switches.emplace_back();
    for (const source::Target& target : source_.targetsOf(statement).subspan(1)) {
      cases.push_back(exitNumber_[source_.labels[target.label].block]);
    }
    return static_cast<uint32_t>(function_.switches.size() - 1);
  }

  void translate(const source::Statement& statement) {
    const std::span<const source::Operand> operands = source_.operandsOf(statement);
    const VariableId result = statement.result.variable;
    switch (statement.op) {
      case Op::Slot:
        append(Op::Slot, Type::None, {}, result, indexOf(result));
        return;
      case Op::Print:
        return translatePrint(operands);
      case Op::Len:
        return copy(result, function_.constant(Type::I32, source_.variables[operands[0].variable].length));
      case Op::Copy:
        return copy(result, read(operands[0]));
      case Op::Load:
      case Op::Store:
        return compute(statement, operands.subspan(1), indexOf(operands[0].variable));
      case Op::Call:
        return compute(statement, operands, indexOf(statement.callee));
      default:
        return compute(statement, operands, 0);
    }
  }

  void compute(const source::Statement& statement, std::span<const source::Operand> operands, uint32_t detail) {
    const source::Assignee& result = statement.result;
    Type type = result.exists() ? source_.typeOf(result) : Type::None;
    if (statement.op == Op::Call) type = program_.functions[statement.callee].resultType;
    const ValueId value = append(statement.op, type, readAll(operands), result.variable, detail);
    if (result.exists()) write(result.variable, value);
  }

  // The copy gives the line an instruction and the value its new name, until the optimiser removes it.
  void copy(VariableId variable, ValueId value) {
    write(variable, keepsLocalsInFrame_ ? value : append(Op::Copy, function_.typeOf(value), {&value, 1}, variable));
  }

  void translatePrint(std::span<const source::Operand> items) {
    PrintItems shown;
    operands_.clear();
    for (const source::Operand& item : items) {
      const bool isText = item.is == source::Operand::Is::String;
      shown.push_back(isText ? std::optional(source_.strings[item.bits]) : std::nullopt);
      if (!isText) operands_.push_back(read(item));
    }
    append(Op::Print, Type::None, operands_, kNo<VariableId>, static_cast<uint32_t>(function_.prints.size()));
    function_.prints.push_back(std::move(shown));
  }

  ValueId read(const source::Operand& operand) {
    if (operand.isLiteral()) return function_.constant(operand.type, operand.bits);
    if (!keepsLocalsInFrame_) return current_[operand.variable];
    return append(Op::LoadLocal, operand.type, {}, operand.variable, indexOf(operand.variable));
  }

  std::span<const ValueId> readAll(std::span<const source::Operand> operands) {
    operands_.clear();
    for (const source::Operand& operand : operands) operands_.push_back(read(operand));
    return operands_;
  }

  void write(VariableId variable, ValueId value) {
    current_[variable] = value;
    if (keepsLocalsInFrame_) append(Op::StoreLocal, Type::None, {&value, 1}, variable, indexOf(variable));
  }

  ValueId append(Op op, Type type, std::span<const ValueId> operands, VariableId variable = kNo<VariableId>,
                 uint32_t detail = 0) {
    const ValueId value = function_.add(op, type, operands, {line_, variable}, detail);
    function_.blocks[block_].code.push_back(value);
    return value;
  }

  const source::Program& program_;
  const source::Function& source_;
  const bool keepsLocalsInFrame_;
  Function function_;

  IdMap<source::BlockId, BlockId> blockOf_;
  IdMap<BlockId, source::BlockId> sourceOf_;  // none for a block that splits an edge
  std::vector<Edge> edges_;
  IdMap<source::BlockId, Slice> exits_;
  IdMap<source::BlockId, uint32_t> exitNumber_;

  // For each edge into a block, where in carried_ its row of values starts.
  std::vector<uint32_t> arrivals_;
  IdMap<BlockId, Slice> arrivalsOf_;
  std::vector<ValueId> carried_;
  std::vector<OpenPhi> openPhis_;

  IdMap<VariableId, uint32_t> assignmentCounts_;
  IdMap<VariableId, ValueId> current_;
  BlockId block_ = kEntry;
  uint32_t line_ = 0;
  std::vector<ValueId> operands_;
};

}  // namespace

Function build(const source::Program& program, FunctionId function) { return Builder(program, function).build(); }

}  // namespace spillway::ssa
