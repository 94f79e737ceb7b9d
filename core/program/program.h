#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/grouped.h"
#include "core/base/live_sets.h"
#include "core/ir/op.h"
#include "core/meta/counters.h"
#include "core/meta/ids.h"
#include "core/meta/options.h"
#include "core/meta/registers.h"
#include "core/meta/trap.h"
#include "core/meta/type.h"
#include "core/program/classes.h"
#include "core/program/position.h"
#include "core/program/source_types.h"

/// A program as it was written. The parser makes it, and the checker fills in types, literals' bits, callees and the
/// flow graph. Its names are views into the text, which must outlive it.
namespace spillway::program {

enum class LabelId : uint32_t {};
enum class BlockId : uint32_t {};
enum class ScopeId : uint32_t {};

struct Variable {
  std::string_view name;
  Span firstMention;
  Type type = Type::None;  // of a stack array, its elements' type
  bool isAssigned = false;
  bool isOnBrokenLine = false;  // which may have been meant to assign it
  bool isStackArray = false;
  Reg requested = Reg::None;  // by `@register`; the checker drops what cannot be granted
  uint32_t length = 0;
  ScopeId scope{};
  SourceTypeId sourceType = kNo<SourceTypeId>;  // none if its source has the IR's types
};

/// The bits of the literals that do not fit a word.
using WideLiterals = std::vector<WideBits>;

struct Operand {
  enum class Is : uint8_t { Variable, Literal, String, Field, Type };

  Is is = Is::Literal;
  Type type = Type::None;
  VariableId variable = kNo<VariableId>;
  Span span;
  uint64_t bits = 0;  // a literal's value, a string's or a wide literal's place in its pool, or a field's offset

  bool isVariable() const { return is == Is::Variable; }
  bool isLiteral() const { return is == Is::Literal; }
  WideBits literalIn(const WideLiterals& pool) const {
    return isWide(type) ? pool[static_cast<size_t>(bits)] : WideBits{bits};
  }
};

/// A variable at a place that assigns it: a statement's result, or a parameter of a function or label.
struct Assignee {
  VariableId variable = kNo<VariableId>;
  Span span;

  bool exists() const { return variable != kNo<VariableId>; }
};

struct Target {
  LabelId label;
  Span span;
  Slice arguments;
};

struct Statement {
  Op op = Op::Copy;
  bool computesVectors = false;  // it is arithmetic or a copy, and takes or gives a vector or a mask
  uint32_t line = 0;
  Span span;  // of the operation's name; for a call, the callee's
  Assignee result;
  Slice operands;
  Slice targets;  // a switch has its default first; a call has one if it catches
  FunctionId callee = kNo<FunctionId>;
  PositionId position{};
  ScopeId scope{};

  /// Whether it may go to a label, and yet is no terminator: a guard, or a call that catches.
  bool hasSideExit() const { return targets.count > 0 && !isTerminator(op); }
};

struct Label {
  std::string_view name;
  Span span;  // where it is defined, or else first named
  bool isDefined = false;
  uint32_t line = 0;
  uint32_t statement = 0;  // the first that follows it
  Slice parameters;
  BlockId block = kNo<BlockId>;
  PositionId position{};
};

/// Statements that run one after the other. Unless the last is a terminator, it falls into the next block.
///
/// A statement with a side exit starts a block, and its edge leaves from the end of the block before. So the label sees
/// variables and locks as they were before the statement.
struct Block {
  Slice statements;
  LabelId label = kNo<LabelId>;
  bool isReachable = false;
  uint32_t lockCount = 0;  // held on entry
};

/// Block 0 is the entry, and nothing jumps to it. Edges and liveness cover the reachable blocks only.
struct FlowGraph {
  IdMap<BlockId, Block> blocks;
  Grouped<BlockId, BlockId> successors;  // each once
  Grouped<BlockId, BlockId> predecessors;
  LiveSets<BlockId, VariableId> liveIn;  // without the parameters of the block's label
};

/// The first `@register` on a variable.
struct RegisterRequest {
  VariableId variable;
  Span span;
  PositionId position{};
};

enum class Inlining : uint8_t { Unstated, Always, Never };

struct Function {
  std::string_view name;
  Span span;  // of the name
  uint32_t line = 0;
  Slice parameters;
  Type resultType = Type::None;
  Inlining inlining = Inlining::Unstated;
  PositionId position{};
  IdMap<ScopeId, ScopeId> outerScopes{1, kNo<ScopeId>};

  /// Where a line did not parse, the checker keeps quiet about what may only follow from that.
  bool hasBrokenHeader = false;
  bool hasBrokenLabel = false;
  bool hasBrokenLines = false;

  IdMap<VariableId, Variable> variables;
  IdMap<LabelId, Label> labels;
  std::vector<LabelId> labelsInOrder;
  std::vector<RegisterRequest> requests;

  /// The last is the closing brace, as a `ret` without a value.
  std::vector<Statement> statements;
  FlowGraph flow;

  std::vector<Operand> operandPool;
  std::vector<Target> targetPool;
  std::vector<Assignee> parameterPool;
  std::vector<std::string> strings;
  WideLiterals wideLiterals;

  std::span<const Operand> operandsOf(const Statement& statement) const { return statement.operands.of(operandPool); }
  std::span<const Target> targetsOf(const Statement& statement) const { return statement.targets.of(targetPool); }
  std::span<const Operand> argumentsOf(const Target& target) const { return target.arguments.of(operandPool); }
  std::span<const Assignee> parametersOf(const Label& label) const { return label.parameters.of(parameterPool); }
  std::span<const Assignee> ownParameters() const { return parameters.of(parameterPool); }
  std::span<const Statement> statementsOf(BlockId block) const { return flow.blocks[block].statements.of(statements); }

  /// What is assigned on the way into a block: the function's parameters, or its label's.
  std::span<const Assignee> parametersOf(BlockId block) const {
    if (block == BlockId{0}) return ownParameters();
    const LabelId label = flow.blocks[block].label;
    return label == kNo<LabelId> ? std::span<const Assignee>() : parametersOf(labels[label]);
  }

  /// The variables that the source can name in a scope, in the order of their ids: no temporary, and none that is
  /// hidden.
  std::vector<VariableId> variablesVisibleIn(ScopeId scope) const;

  Type typeOf(const Assignee& assignee) const { return variables[assignee.variable].type; }

  bool isStackArray(const Operand& operand) const {
    return operand.isVariable() && variables[operand.variable].isStackArray;
  }
  bool startsWithSideExit(BlockId block) const {
    return !statementsOf(block).empty() && statementsOf(block)[0].hasSideExit();
  }
  const Label& sideExitOf(const Statement& statement) const { return labels[targetsOf(statement)[0].label]; }
  /// The class that a statement catches, or Type::None.
  Type caughtBy(const Statement& statement) const {
    return statement.op == Op::Call && statement.hasSideExit() ? typeOf(parametersOf(sideExitOf(statement))[0])
                                                               : Type::None;
  }

  /// Visits each operand that is a variable, the arguments for its labels included.
  template <class Read>
  void forEachRead(const Statement& statement, Read read) const {
    const auto readAll = [&](std::span<const Operand> operands) {
      for (const Operand& operand : operands) {
        if (operand.isVariable()) read(operand);
      }
    };
    readAll(operandsOf(statement));
    for (const Target& target : targetsOf(statement)) readAll(argumentsOf(target));
  }
};

enum class Relation : uint8_t { Equal, NotEqual, Less, AtMost, Greater, AtLeast };
constexpr std::array<std::string_view, 6> kRelationNames = {"==", "!=", "<", "<=", ">", ">="};

/// The right side of a comparison in a test or an expectation: `<= 8`.
struct Bound {
  Relation relation = Relation::Equal;
  int64_t value = 0;
};

/// What `test` and `expect` items share.
struct Claim {
  uint32_t line = 0;
  Span span;         // all of the item
  std::string name;  // empty if it has none
  Span functionName;
  FunctionId function = kNo<FunctionId>;
  std::optional<std::string> knownFault;  // the reason after `xfail`
};

struct CounterBound {
  Counter counter;
  Bound bound;
};

struct Test : Claim {
  std::vector<Operand> arguments;
  std::optional<Operand> result;
  std::optional<Trap> trap;
  std::optional<std::string> output;
  std::vector<CounterBound> counters;
  WideLiterals wideLiterals;
};

enum class Metric : uint8_t { FrameSize, TotalFrameSize, OutgoingSize, SpillSlots, CodeSize, NodeSize };
constexpr std::array<std::string_view, 6> kMetricNames = {"frame_size",  "total_frame_size", "outgoing_size",
                                                          "spill_slots", "code_size",        "node_size"};

struct Expectation : Claim {
  enum class Is : uint8_t { Metric, Contains, Lacks, Bytes };

  Is is = Is::Metric;
  Metric metric = Metric::FrameSize;
  Bound bound;
  std::string text;
  std::vector<std::optional<uint8_t>> bytes;  // `??` is any byte
};

/// One `key=value` of an `options` line.
struct Setting {
  Span key;
  Span value;
};

struct Program {
  std::string_view text;
  Options options;
  std::vector<Setting> settings;
  Classes classes;
  IdMap<FunctionId, Function> functions;
  std::vector<Test> tests;
  std::vector<Expectation> expectations;
  /// Whether safepoints can afford to record more than the runtime needs of them. See checkCosts.
  bool affordsWholeFrames = true;

  IdMap<FileId, std::string> files;
  IdMap<PositionId, Position> positions;
  SourceTypes sourceTypes;

  uint32_t lineOf(PositionId position) const { return positions[position].line; }
  const std::string& fileOf(PositionId position) const { return files[positions[position].file]; }

  /// As its source writes it: `i32[8]`, `struct point`.
  std::string typeNameOf(const Variable& variable) const;
  std::string nameOf(Type type) const { return program::nameOf(type, classes); }
  const Class& classOf(Type type) const { return classes[classIdOf(type)]; }

  std::optional<FunctionId> functionNamed(std::string_view name) const;

  /// "no function is called 'fob'; did you mean 'fib'?"
  std::string describeMissingFunction(std::string_view name) const;
};

}  // namespace spillway::program

namespace spillway::sir {
using namespace program;
}  // namespace spillway::sir
