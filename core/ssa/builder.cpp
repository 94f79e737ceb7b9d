#include "core/ssa/builder.h"

#include <algorithm>

#include "core/base/bits.h"
#include "core/ssa/block_order.h"
#include "core/ssa/compiled_region.h"
#include "core/ssa/loop_assignments.h"
#include "core/ssa/replacements.h"
#include "core/ssa/statement_translator.h"

namespace spillway::ssa {
namespace {

// The checker has already found which variables are live into each block. So one sweep is enough: each edge carries the
// values of those variables, and a block gets a phi for each on which its edges disagree. A loop's header has not yet
// heard from all its edges, so it gets a phi for each that the loop may change, and those that turn out needless are
// removed at the end.
class Builder {
 public:
  Builder(const program::Program& program, const Options& options, FunctionId id, uint64_t& phiInputsLeft,
          const InlinedCallees& inlined)
      : id_(id),
        phiInputsLeft_(phiInputsLeft),
        program_(program),
        source_(program.functions[id]),
        region_(findCompiledRegion(source_, options)),
        code_(program, options, id, inlined, function_),
        blockOf_(source_.flow.blocks.size()),
        exits_(source_.flow.blocks.size()) {}

  std::optional<Function> build(bool keepsTrails) {
    copyHeader();
    if (keepsTrails) code_.trail.start(id_, region_);
    countAssignments();
    createBlocks();
    connectBlocks();
    order_ = findBlockOrder(function_);
    for (const BlockId block : order_) {
      if (sourceOf_[block] != kNo<program::BlockId>) fill(block);
      if (hasGivenUp_) return std::nullopt;
    }
    renumberBlocks(function_, order_);
    removeRedundantPhis(function_);
    return std::move(function_);
  }

  std::vector<std::pair<program::BlockId, VariableId>> phisIn(const Function& built) const {
    IdMap<ValueId, bool> isLeft(built.values.size());
    built.forEachInstruction([&](BlockId, ValueId value) { isLeft[value] = true; });
    std::vector<std::pair<program::BlockId, VariableId>> phis;
    for (const BlockId block : inlets_.ids()) {
      for (const OpenPhi& open : inlets_[block].phis.value_or(Slice()).of(openPhis_)) {
        if (isLeft[open.phi] && open.variable != kNo<VariableId>) phis.emplace_back(sourceOf_[block], open.variable);
      }
    }
    return phis;
  }

 private:
  /// The values that an edge carries.
  using Row = std::vector<ValueId>;

  struct Edge {
    program::BlockId to;
    std::span<const program::Operand> arguments;
    BlockId via = kNo<BlockId>;  // the block that splits it, if it is critical
    uint32_t arrival = 0;        // its place among its target's predecessors
  };

  struct OpenPhi {
    ValueId phi;
    uint32_t column;
    VariableId variable;  // none for a lock's owner
  };

  /// What a block knows of the edges into it.
  struct Inlet {
    Slice rows;                 // of rows_, one for each edge
    std::optional<Slice> phis;  // of openPhis_, once it has been filled
  };

  void copyHeader() {
    function_.id = id_;
    function_.name = source_.name;
    function_.line = program_.lineOf(source_.position);
    function_.resultType = source_.resultType;
    // Beside the statements, a block may need a jump or a phi.
    function_.reserve(source_.statements.size() + source_.statements.size() / 6 + source_.flow.blocks.size() + 8);
    for (const program::Variable& variable : source_.variables) {
      function_.variables.add(
          {variable.name, variable.type, variable.isStackArray ? std::optional(variable.length) : std::nullopt, id_,
           idAt<VariableId>(function_.variables.size()), variable.requested, variable.slot, variable.isShadow});
      // Its caller fills a parameter in.
      if (variable.aggregate != kNo<AggregateId>) function_.variables.end()[-1].slot.startsUnset = true;
    }
  }

  void countAssignments() {
    assignmentCounts_.resize(source_.variables.size());
    for (const program::Assignee& parameter : source_.parameterPool) ++assignmentCounts_[parameter.variable];
    for (const program::Statement& statement : source_.statements) {
      if (statement.result.exists()) ++assignmentCounts_[statement.result.variable];
    }
  }

  std::span<const program::Statement> statementsFrom(program::BlockId block) const {
    return region_[block]->statements.of(source_.statements);
  }

  BlockId addBlock(program::BlockId origin) {
    sourceOf_.add(origin);
    return function_.blocks.add({});
  }

  size_t countCriticalEdges() const {
    size_t count = 0;
    for (const program::BlockId block : source_.flow.blocks.ids()) {
      if (source_.flow.successors[block].size() < 2) continue;
      for (const program::BlockId next : source_.flow.successors[block])
        count += source_.flow.predecessors[next].size() > 1 ? 1 : 0;
    }
    return count;
  }

  void createBlocks() {
    edges_.reserve(source_.flow.successors.valueCount());
    function_.blocks.reserve(source_.flow.blocks.size() + countCriticalEdges());
    for (const program::BlockId block : source_.flow.blocks.ids()) {
      const program::Block& info = source_.flow.blocks[block];
      if (!region_[block]) continue;
      blockOf_[block] = addBlock(block);
      if (info.label != kNo<program::LabelId>)
        function_.blocks[blockOf_[block]].label = source_.labels[info.label].name;
      const size_t first = edges_.size();
      addEdgesFrom(block);
      exits_[block] = Slice::since(first, edges_);
      splitCriticalEdges(exits_[block].of(edges_));
    }
  }

  void addEdgesFrom(program::BlockId block) {
    const std::span<const program::Statement> statements = statementsFrom(block);
    const std::span<const program::BlockId> successors = region_[block]->successors;
    const bool passesArguments =
        !statements.empty() && (statements.back().op == Op::Jump || statements.back().op == Op::Br);
    for (size_t i = 0; i < successors.size(); ++i) {
      edges_.push_back({successors[i]});
      if (passesArguments) edges_.back().arguments = source_.argumentsOf(source_.targetsOf(statements.back())[i]);
    }
  }

  void splitCriticalEdges(std::span<Edge> exits) {
    if (exits.size() < 2) return;
    const bool meetAgain = exits[0].to == exits[1].to;
    for (Edge& edge : exits) {
      if (meetAgain || source_.flow.predecessors[edge.to].size() > 1) edge.via = addBlock(kNo<program::BlockId>);
    }
  }

  void connect(BlockId from, BlockId to) {
    function_.blocks[from].successors.push_back(to);
    function_.blocks[to].predecessors.push_back(from);
  }

  void connectBlocks() {
    for (const program::BlockId block : source_.flow.blocks.ids()) {
      for (Edge& edge : exits_[block].of(edges_)) {
        const BlockId to = blockOf_[edge.to];
        edge.arrival = static_cast<uint32_t>(function_.blocks[to].predecessors.size());
        if (edge.via != kNo<BlockId>) connect(blockOf_[block], edge.via);
        connect(edge.via == kNo<BlockId> ? blockOf_[block] : edge.via, to);
      }
    }
    uint32_t rowCount = 0;
    for (const Block& block : function_.blocks) {
      const BlockId id = inlets_.add({{rowCount, static_cast<uint32_t>(block.predecessors.size())}});
      rowCount = inlets_[id].rows.end();
    }
    rows_.resize(rowCount);
  }

  // Few functions have both a loop and a variable to carry into it.
  const LoopAssignments& loopAssignments() {
    if (loopAssignments_) return *loopAssignments_;
    Grouped<VariableId, BlockId>::Entries assignments;
    for (const program::BlockId block : source_.flow.blocks.ids()) {
      if (!region_[block]) continue;
      const auto note = [&](const program::Assignee& assignee) {
        if (assignee.exists() && assignmentCounts_[assignee.variable] > 1)
          assignments.emplace_back(assignee.variable, blockOf_[block]);
      };
      for (const program::Assignee& parameter : source_.parametersOf(block)) note(parameter);
      for (const program::Statement& statement : statementsFrom(block)) note(statement.result);
    }
    return loopAssignments_.emplace(function_, order_, assignments);
  }

  /// Visits the variables whose values an edge into the block carries, besides its label's parameters. One that is
  /// assigned in only one place has the same value everywhere, since the checker has shown that it is never unassigned.
  template <class Visit>
  void forEachCarriedVariable(program::BlockId block, Visit visit) const {
    for (const VariableId variable : source_.flow.liveIn[block]) {
      if (assignmentCounts_[variable] > 1 && !code_.isInFrame(variable)) visit(variable);
    }
  }

  void fill(BlockId block) {
    const program::BlockId origin = sourceOf_[block];
    const std::span<const program::Statement> statements = statementsFrom(origin);
    block_ = block;
    function_.blocks[block].code.reserve(statements.size() + 1);
    if (block == kEntry) {
      receiveParameters();
    } else {
      receiveEdges(origin);
    }
    if (hasGivenUp_) return;
    for (const program::Statement& statement : statements) {
      code_.beginStatement(statement);
      if (isTerminator(statement.op) && statement.op != Op::Throw) return leave(origin, &statement);
      code_.translate(statement);
    }
    if (exits_[origin].count > 0) leave(origin, nullptr);
  }

  void receiveParameters() {
    code_.beginFunction();
    const std::span<const program::Assignee> parameters = source_.ownParameters();
    const auto isAggregate = [&](uint32_t i) { return source_.variables[parameters[i].variable].isStackArray; };
    function_.parameters.resize(parameters.size());
    for (uint32_t i = 0; i < parameters.size(); ++i) {
      if (!isAggregate(i))
        function_.parameters[i] =
            code_.append(Op::Parameter, source_.typeOf(parameters[i]), {}, parameters[i].variable, i);
    }
    for (uint32_t i = 0; i < parameters.size(); ++i) {
      const VariableId variable = parameters[i].variable;
      if (isAggregate(i)) {
        function_.parameters[i] =
            code_.append(Op::Parameter, Type::None, std::array{code_.makeSlot(variable)}, variable, i);
      } else {
        code_.write(variable, function_.parameters[i]);
      }
    }
  }

  void receiveEdges(program::BlockId origin) {
    const program::Block& info = source_.flow.blocks[origin];
    code_.beginLabel(block_, source_.labels[info.label]);
    const std::span<std::optional<Row>> rows = inlets_[block_].rows.of(rows_);
    const bool headsLoop = std::find(rows.begin(), rows.end(), std::nullopt) != rows.end();
    const size_t firstPhi = openPhis_.size();
    const uint32_t firstValue = function_.values.size();
    uint32_t columns = 0;
    const auto merge = [&](Type type, VariableId variable, bool mayChange) {
      const uint32_t column = columns++;
      const ValueId agreed = mayChange ? kNo<ValueId> : agreedValueOf(rows, column);
      return agreed != kNo<ValueId> ? agreed : openPhi(type, variable, rows, column);
    };
    forEachCarriedVariable(origin, [&](VariableId variable) {
      const bool mayChange = headsLoop && loopAssignments().mayChange(variable, block_);
      code_.current[variable] = merge(source_.variables[variable].type, variable, mayChange);
      // A variable needs telling only where it has a new value.
      if (indexOf(code_.current[variable]) >= firstValue) code_.trail.read(variable, code_.current[variable]);
    });
    // Paths agree on how many locks they hold, but not on whose.
    code_.locks.resize(info.lockCount);
    for (ValueId& owner : code_.locks) owner = merge(Type::Object, kNo<VariableId>, headsLoop);
    for (const program::Assignee& parameter : source_.parametersOf(origin))
      code_.write(parameter.variable, merge(source_.typeOf(parameter), parameter.variable, headsLoop));

    inlets_[block_].phis = Slice::since(firstPhi, openPhis_);
    for (std::optional<Row>& row : rows) {
      if (row) spareRows_.push_back(std::move(*row));
    }
  }

  /// What all the edges that have arrived carry in a column, if that is one value.
  static ValueId agreedValueOf(std::span<const std::optional<Row>> rows, uint32_t column) {
    ValueId agreed = kNo<ValueId>;
    for (const std::optional<Row>& row : rows) {
      if (!row) continue;
      if (agreed != kNo<ValueId> && (*row)[column] != agreed) return kNo<ValueId>;
      agreed = (*row)[column];
    }
    return agreed;
  }

  ValueId openPhi(Type type, VariableId variable, std::span<const std::optional<Row>> rows, uint32_t column) {
    hasGivenUp_ = hasGivenUp_ || rows.size() > phiInputsLeft_;
    // Any value will do for the rest of this block's entry, which is as far as the work goes.
    if (hasGivenUp_) return function_.constant(Type::I32, 0);
    phiInputsLeft_ -= rows.size();
    operands_.clear();
    for (const std::optional<Row>& row : rows) operands_.push_back(row ? (*row)[column] : kNo<ValueId>);
    const ValueId phi = function_.add(Op::Phi, type, operands_, code_.originFor(variable));
    function_.blocks[block_].phis.push_back(phi);
    openPhis_.push_back({phi, column, variable});
    return phi;
  }

  void leave(program::BlockId origin, const program::Statement* terminator) {
    const std::span<const Edge> exits = exits_[origin].of(edges_);
    for (const Edge& edge : exits) depart(edge);
    if (exits.size() == 1) {
      code_.append(Op::Jump, Type::None, {});
      return;
    }
    const std::span<const program::Operand> operands = source_.operandsOf(*terminator);
    const Op op = terminator->op;
    const uint32_t detail = op == Op::Switch ? addSwitchCases(*terminator, exits)
                            : op == Op::Tail ? indexOf(terminator->prototype)
                                             : 0;
    code_.append(op, Type::None, code_.readAll(op == Op::Switch ? operands.first(1) : operands), kNo<VariableId>,
                 detail);
  }

  Row rowFor(const Edge& edge) {
    if (spareRows_.empty()) spareRows_.emplace_back();
    Row row = std::move(spareRows_.back());
    spareRows_.pop_back();
    row.clear();
    forEachCarriedVariable(edge.to, [&](VariableId variable) { row.push_back(code_.current[variable]); });
    row.insert(row.end(), code_.locks.begin(), code_.locks.end());
    for (const program::Operand& argument : edge.arguments) row.push_back(code_.read(argument));
    return row;
  }

  void depart(const Edge& edge) {
    Row row = rowFor(edge);
    const Inlet& target = inlets_[blockOf_[edge.to]];
    if (target.phis) {
      for (const OpenPhi& open : target.phis->of(openPhis_))
        function_.operandsOf(open.phi)[edge.arrival] = row[open.column];
      spareRows_.push_back(std::move(row));
    } else {
      rows_[target.rows.first + edge.arrival] = std::move(row);
    }
    if (edge.via != kNo<BlockId>)
      function_.blocks[edge.via].code = {
          function_.add(Op::Jump, Type::None, {}, code_.originFor(kNo<VariableId>).aside())};
  }

  uint32_t addSwitchCases(const program::Statement& statement, std::span<const Edge> exits) {
    exitNumber_.resize(source_.flow.blocks.size());
    for (uint32_t i = 0; i < exits.size(); ++i) exitNumber_[exits[i].to] = i;
    const std::span<const program::Operand> keys = source_.operandsOf(statement).subspan(1);
    std::vector<std::pair<int64_t, uint32_t>> sorted;
    for (const program::Target& target : source_.targetsOf(statement).subspan(1)) {
      const size_t index = sorted.size();
      sorted.emplace_back(
          keys.empty() ? static_cast<int64_t>(index) : signExtend(keys[index].bits, widthOf(keys[index].type)),
          exitNumber_[source_.labels[target.label].block]);
    }
    std::sort(sorted.begin(), sorted.end());
    SwitchCases& cases = function_.switches.emplace_back();
    for (const auto& [key, successor] : sorted) {
      cases.successors.push_back(successor);
      if (!keys.empty()) cases.keys.push_back(key);
    }
    return static_cast<uint32_t>(function_.switches.size() - 1);
  }

  FunctionId id_;
  uint64_t& phiInputsLeft_;
  bool hasGivenUp_ = false;
  const program::Program& program_;
  const program::Function& source_;
  const IdMap<program::BlockId, std::optional<Stretch>> region_;
  Function function_;
  StatementTranslator code_;

  IdMap<program::BlockId, BlockId> blockOf_;
  IdMap<BlockId, program::BlockId> sourceOf_;  // none for a block that splits an edge
  std::vector<Edge> edges_;
  IdMap<program::BlockId, Slice> exits_;
  IdMap<program::BlockId, uint32_t> exitNumber_;

  std::vector<BlockId> order_;
  std::optional<LoopAssignments> loopAssignments_;

  IdMap<BlockId, Inlet> inlets_;
  // An edge has its row only from when it is left until its target is filled, and then the room serves another.
  std::vector<std::optional<Row>> rows_;
  std::vector<Row> spareRows_;
  std::vector<OpenPhi> openPhis_;

  IdMap<VariableId, uint32_t> assignmentCounts_;

  BlockId block_ = kEntry;
  std::vector<ValueId> operands_;
};

}  // namespace

std::optional<Function> build(const program::Program& program, const Options& options, FunctionId function,
                              uint64_t& phiInputsLeft, const InlinedCallees& inlined, bool keepsTrails) {
  return Builder(program, options, function, phiInputsLeft, inlined).build(keepsTrails);
}

std::vector<std::pair<program::BlockId, VariableId>> findPhis(const program::Program& program, const Options& options,
                                                              FunctionId function) {
  uint64_t phiInputsLeft = UINT64_MAX;
  const InlinedCallees none;
  Builder builder(program, options, function, phiInputsLeft, none);
  return builder.phisIn(*builder.build(false));
}

}  // namespace spillway::ssa
