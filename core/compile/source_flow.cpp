#include "core/compile/source_flow.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/compile/excerpts.h"
#include "core/ssa/builder.h"
#include "core/ssa/compiled_region.h"
#include "core/ssa/source_names.h"

namespace spillway {
namespace {

/// Whether a block has nothing to show, and is drawn as one with the label that it falls into. That is so of the entry,
/// unless the label has other ways in, and of a nameless label that only one edge goes to.
bool joinsNext(program::BlockId block, const program::Function& function) {
  const program::FlowGraph& flow = function.flow;
  const std::span<const program::Statement> statements = function.statementsOf(block);
  const auto isUnwritten = [&](const program::Statement& statement) { return function.leavesUnassigned(statement); };
  if (!std::all_of(statements.begin(), statements.end(), isUnwritten)) return false;
  const auto next = idAt<program::BlockId>(indexOf(block) + 1);
  if (flow.blocks[next].label == kNo<program::LabelId>) return false;
  if (block == program::BlockId{0}) return flow.predecessors[next].size() == 1;
  const program::Label& label = function.labels[flow.blocks[block].label];
  return label.name.empty() && label.parameters.count == 0 && flow.predecessors[block].size() == 1;
}

IdMap<program::BlockId, uint32_t> numberReachableBlocks(const program::Function& function) {
  IdMap<program::BlockId, uint32_t> numbers(function.flow.blocks.size(), analysis::kNone);
  uint32_t count = 0;
  for (const program::BlockId block : numbers.ids()) {
    if (!function.flow.blocks[block].isReachable) continue;
    numbers[block] = count;
    // Nothing may jump to the entry, so it joins only once.
    const bool isEntryAgain = count == 0 && block != program::BlockId{0};
    if (isEntryAgain || !joinsNext(block, function)) ++count;
  }
  return numbers;
}

class SourceFlowMaker {
 public:
  SourceFlowMaker(const program::Program& program, FunctionId id, std::string_view file)
      : program_(program),
        id_(id),
        function_(program.functions[id]),
        numbers_(numberReachableBlocks(function_)),
        excerpts_(function_, program, file) {}

  analysis::Flow run() {
    ssa::SourceNames names(program_);
    for (const VariableId variable : function_.variables.ids())
      flow_.values.push_back({names.of(id_, variable), function_.variables[variable].name.empty()});
    for (const program::BlockId block : numbers_.ids()) {
      if (numbers_[block] == analysis::kNone) {
        noteUnreachable(block);
        continue;
      }
      flow_.blocks.resize(numbers_[block] + 1);
      name(block, flow_.blocks.back());
      fill(block, flow_.blocks.back());
      if (!sharesNumberWithNext(block)) addEdges(flow_.blocks.back(), edgesFrom(block));
    }
    makeNamesDistinct(flow_, isLabelled_);
    dropLocalTemporaries();
    return std::move(flow_);
  }

 private:
  using Flow = analysis::Flow;

  uint32_t lineOf(PositionId position) const { return program_.positions[position].line; }

  bool sharesNumberWithNext(program::BlockId block) const {
    const uint32_t next = indexOf(block) + 1;
    return next < numbers_.size() && numbers_[program::BlockId{next}] == numbers_[block];
  }

  // The function's end is a statement too, which most functions never reach.
  void noteUnreachable(program::BlockId block) {
    const std::span<const program::Statement> statements = function_.statementsOf(block);
    if (!statements.empty() && statements[0].position != function_.statements.back().position)
      flow_.unreachable.push_back(lineOf(statements[0].position));
  }

  void name(program::BlockId id, Flow::Block& block) {
    const program::LabelId label = function_.flow.blocks[id].label;
    const std::span<const program::Statement> statements = function_.statementsOf(id);
    isLabelled_.resize(flow_.blocks.size());
    isLabelled_.back() = label != kNo<program::LabelId> && !function_.labels[label].name.empty();
    block.line = lineOf(numbers_[id] == 0                          ? function_.position
                        : isLabelled_.back() || statements.empty() ? function_.labels[label].position
                                                                   : statements[0].position);
    block.name = isLabelled_.back()  ? function_.labels[label].name
                 : numbers_[id] == 0 ? "entry"
                                     : fmt::format("line {}", block.line);
  }

  void fill(program::BlockId id, Flow::Block& block) {
    for (const program::Assignee& parameter : function_.parametersOf(id)) {
      block.parameters.push_back(indexOf(parameter.variable));
      block.accesses.push_back({indexOf(parameter.variable), true, block.line});
    }
    const Slice statements = function_.flow.blocks[id].statements;
    for (uint32_t index = statements.first; index < statements.end(); ++index) {
      const program::Statement& statement = function_.statements[index];
      if (function_.leavesUnassigned(statement)) continue;
      const uint32_t line = lineOf(statement.position);
      if (const std::string_view text = excerpts_.take(index); !text.empty())
        block.instructions.push_back({std::string(text), line});
      function_.forEachRead(statement, [&](const program::Operand& operand) {
        block.accesses.push_back({indexOf(operand.variable), false, line});
      });
      if (statement.result.exists()) block.accesses.push_back({indexOf(statement.result.variable), true, line});
    }
  }

  uint32_t numberOf(const program::Target& target) const { return numbers_[function_.labels[target.label].block]; }

  std::vector<Flow::Edge> edgesFrom(program::BlockId block) const {
    const std::span<const program::Statement> statements = function_.statementsOf(block);
    if (statements.empty() || !isTerminator(statements.back().op))
      return edgesInto(idAt<program::BlockId>(indexOf(block) + 1));
    const program::Statement& last = statements.back();
    std::vector<Flow::Edge> edges;
    for (const program::Target& target : function_.targetsOf(last)) {
      Flow::Edge edge = {numberOf(target)};
      if (last.op == Op::Br) edge.way = edges.empty() ? Flow::Way::IfTrue : Flow::Way::IfFalse;
      if (last.op == Op::Switch) edge = {edge.to, Flow::Way::Switch, {}, edges.empty()};
      if (last.op == Op::Switch && !edge.isDefault) edge.cases = {keyOf(last, edges.size() - 1)};
      edges.push_back(std::move(edge));
    }
    return edges;
  }

  /// A side exit leaves from before its statement, where the variables are as its label will see them.
  std::vector<Flow::Edge> edgesInto(program::BlockId next) const {
    std::vector<Flow::Edge> edges = {{numbers_[next], Flow::Way::FallThrough}};
    if (!function_.startsWithSideExit(next)) return edges;
    const program::Statement& first = function_.statementsOf(next)[0];
    edges.push_back(
        {numberOf(function_.targetsOf(first)[0]), isCall(first.op) ? Flow::Way::CallThrows : Flow::Way::GuardFails});
    return edges;
  }

  int64_t keyOf(const program::Statement& choice, size_t index) const {
    const std::span<const program::Operand> keys = function_.operandsOf(choice).subspan(1);
    return keys.empty() ? static_cast<int64_t>(index) : signExtend(keys[index].bits, widthOf(keys[index].type));
  }

  void dropLocalTemporaries() {
    std::vector<const Flow::Block*> lastWrittenIn(flow_.values.size());
    std::vector<bool> isExposed(flow_.values.size());
    for (const Flow::Block& block : flow_.blocks) {
      for (const uint32_t parameter : block.parameters) isExposed[parameter] = true;
      for (const Flow::Access& access : block.accesses) {
        if (access.isWrite) lastWrittenIn[access.value] = &block;
        if (lastWrittenIn[access.value] != &block) isExposed[access.value] = true;
      }
    }
    const auto isLocal = [&](const Flow::Access& access) {
      return flow_.values[access.value].isTemporary && !isExposed[access.value];
    };
    for (Flow::Block& block : flow_.blocks) std::erase_if(block.accesses, isLocal);
  }

  const program::Program& program_;
  FunctionId id_;
  const program::Function& function_;
  IdMap<program::BlockId, uint32_t> numbers_;
  Excerpts excerpts_;
  std::vector<bool> isLabelled_;
  Flow flow_;
};

}  // namespace

analysis::Flow flowAsWritten(const program::Program& program, FunctionId function, std::string_view file) {
  return SourceFlowMaker(program, function, file).run();
}

analysis::BuiltForm builtFormOf(const program::Program& program, const Options& options, FunctionId function) {
  const program::Function& source = program.functions[function];
  const IdMap<program::BlockId, uint32_t> numbers = numberReachableBlocks(source);
  const auto region = ssa::findCompiledRegion(source, options);
  analysis::BuiltForm built;
  // Only a label can be where paths meet, and there a stretch starts if any of it is compiled.
  for (const program::BlockId block : numbers.ids()) {
    if (numbers[block] == analysis::kNone) continue;
    built.isCompiled.resize(numbers[block] + 1);
    built.isCompiled.back() = region[block].has_value();
  }
  built.phis.resize(built.isCompiled.size());
  for (const auto& [block, variable] : ssa::findPhis(program, options, function))
    built.phis[numbers[block]].push_back(indexOf(variable));
  for (analysis::Set& variables : built.phis) std::sort(variables.begin(), variables.end());
  for (const program::Variable& variable : source.variables)
    built.isInFrame.push_back(ssa::isInFrame(variable, options));
  return built;
}

}  // namespace spillway
