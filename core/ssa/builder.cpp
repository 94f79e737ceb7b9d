#include "core/ssa/builder.h"

#include <algorithm>

#include "core/ssa/block_order.h"
#include "core/ssa/compiled_region.h"
#include "core/ssa/replacements.h"
#include "core/ssa/statement_translator.h"

namespace spillway::ssa {
namespace {

// The checker has already found which variables are live into each block. So one sweep is enough: each edge carries the
// values of those variables, and a block gets a phi for each on which its edges disagree. A loop's header has not yet
// heard from all its edges, so it gets a phi for each, and those that turn out needless are removed at the end.
class Builder {
 public:
  Builder(const source::Program& program, FunctionId id, const InlinedCallees& inlined)
      : id_(id),
        source_(program.functions[id]),
        region_(findCompiledRegion(source_, program.options)),
        code_(program, id, inlined, function_),
        blockOf_(source_.flow.blocks.size()),
        exits_(source_.flow.blocks.size()) {}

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
    function_.id = id_;
    function_.name = source_.name;
    function_.line = source_.line;
    function_.resultType = source_.resultType;
    // Beside the statements, a block may need a jump or a phi.
    function_.reserve(source_.statements.size() + source_.statements.size() / 6 + source_.flow.blocks.size() + 8);
    for (const source::Variable& variable : source_.variables) {
      function_.variables.add({variable.name, variable.type,
                               variable.isStackArray ? std::optional(variable.length) : std::nullopt, id_,
                               idAt<VariableId>(function_.variables.size()), variable.requested});
    }
  }

  void countAssignments() {
    assignmentCounts_.resize(source_.variables.size());
    for (const source::Assignee& parameter : source_.parameterPool) ++assignmentCounts_[parameter.variable];
    for (const source::Statement& statement : source_.statements) {
      if (statement.result.exists()) ++assignmentCounts_[statement.result.variable];
    }
  }

  std::span<const source::Statement> statementsFrom(source::BlockId block) const {
    return region_[block]->statements.of(source_.statements);
  }

  BlockId addBlock(source::BlockId origin) {
    sourceOf_.add(origin);
    return function_.blocks.add({});
  }

  size_t countCriticalEdges() const {
    size_t count = 0;
    for (const source::BlockId block : source_.flow.blocks.ids()) {
      if (source_.flow.successors[block].size() < 2) continue;
      for (const source::BlockId next : source_.flow.successors[block])
        count += source_.flow.predecessors[next].size() > 1 ? 1 : 0;
    }
    return count;
  }

  void createBlocks() {
    edges_.reserve(source_.flow.successors.valueCount());
    function_.blocks.reserve(source_.flow.blocks.size() + countCriticalEdges());
    for (const source::BlockId block : source_.flow.blocks.ids()) {
      const source::Block& info = source_.flow.blocks[block];
      if (!region_[block]) continue;
      blockOf_[block] = addBlock(block);
      if (info.label != kNo<source::LabelId>) function_.blocks[blockOf_[block]].label = source_.labels[info.label].name;
      const size_t first = edges_.size();
      addEdgesFrom(block);
      exits_[block] = Slice::since(first, edges_);
      splitCriticalEdges(exits_[block].of(edges_));
    }
  }

  void addEdgesFrom(source::BlockId block) {
    const std::span<const source::Statement> statements = statementsFrom(block);
    const std::span<const source::BlockId> successors = region_[block]->successors;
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
    if (code_.keepsLocalsInFrame()) return;
    for (const VariableId variable : source_.flow.liveIn[block]) {
      if (assignmentCounts_[variable] > 1) visit(variable);
    }
  }

  void fill(BlockId block) {
    const source::BlockId origin = sourceOf_[block];
    const std::span<const source::Statement> statements = statementsFrom(origin);
    block_ = block;
    function_.blocks[block].code.reserve(statements.size() + 1);
    if (block == kEntry) {
      receiveParameters();
    } else {
      receiveEdges(origin);
    }
    for (const source::Statement& statement : statements) {
      code_.moveTo(block, statement.line);
      if (isTerminator(statement.op) && statement.op != Op::Throw) return leave(origin, &statement);
      code_.translate(statement);
    }
    if (exits_[origin].count > 0) leave(origin, nullptr);
  }

  void receiveParameters() {
    code_.moveTo(kEntry, source_.line);
    const std::span<const source::Assignee> parameters = source_.ownParameters();
    for (uint32_t i = 0; i < parameters.size(); ++i) {
      function_.parameters.push_back(
          code_.append(Op::Parameter, source_.typeOf(parameters[i]), {}, parameters[i].variable, i));
    }
    for (uint32_t i = 0; i < parameters.size(); ++i) code_.write(parameters[i].variable, function_.parameters[i]);
  }

  void receiveEdges(source::BlockId origin) {
    const source::Block& info = source_.flow.blocks[origin];
    code_.moveTo(block_, source_.labels[info.label].line);
    const std::span<const uint32_t> rows = arrivalsOf_[block_].of(arrivals_);
    const bool haveAllArrived = std::find(rows.begin(), rows.end(), kNotYet) == rows.end();
    uint32_t columns = 0;
    const auto merge = [&](Type type, VariableId variable) {
      const uint32_t column = columns++;
      return haveAllArrived && agree(rows, column) ? carried_[rows[0] + column] : openPhi(type, variable, column);
    };
    const auto mergeVariable = [&](VariableId variable) { return merge(source_.variables[variable].type, variable); };
    forEachCarriedVariable(origin, [&](VariableId variable) { code_.current[variable] = mergeVariable(variable); });
    // Paths agree on how many locks they hold, but not on whose.
    code_.locks.resize(info.lockCount);
    for (ValueId& owner : code_.locks) owner = merge(Type::Object, kNo<VariableId>);
    for (const source::Assignee& parameter : source_.parametersOf(origin))
      code_.write(parameter.variable, mergeVariable(parameter.variable));
  }

  bool agree(std::span<const uint32_t> rows, uint32_t column) const {
    for (const uint32_t row : rows.subspan(1)) {
      if (carried_[row + column] != carried_[rows[0] + column]) return false;
    }
    return true;
  }

  ValueId openPhi(Type type, VariableId variable, uint32_t column) {
    operands_.assign(arrivalsOf_[block_].count, kNo<ValueId>);
    const ValueId phi = function_.add(Op::Phi, type, operands_, {code_.line(), variable});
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
      code_.append(Op::Jump, Type::None, {});
      return;
    }
    const uint32_t cases = terminator->op == Op::Switch ? addSwitchCases(*terminator, exits) : 0;
    code_.append(terminator->op, Type::None, code_.readAll(source_.operandsOf(*terminator)), kNo<VariableId>, cases);
  }

  void depart(const Edge& edge) {
    arrivals_[edge.arrival] = static_cast<uint32_t>(carried_.size());
    forEachCarriedVariable(edge.to, [&](VariableId variable) { carried_.push_back(code_.current[variable]); });
    carried_.insert(carried_.end(), code_.locks.begin(), code_.locks.end());
    for (const source::Operand& argument : edge.arguments) carried_.push_back(code_.read(argument));
    if (edge.via != kNo<BlockId>)
      function_.blocks[edge.via].code = {function_.add(Op::Jump, Type::None, {}, {code_.line()})};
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

  FunctionId id_;
  const source::Function& source_;
  const IdMap<source::BlockId, std::optional<Stretch>> region_;
  Function function_;
  StatementTranslator code_;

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

  BlockId block_ = kEntry;
  std::vector<ValueId> operands_;
};

}  // namespace

Function build(const source::Program& program, FunctionId function, const InlinedCallees& inlined) {
  return Builder(program, function, inlined).build();
}

}  // namespace spillway::ssa
