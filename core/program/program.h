#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/grouped.h"
#include "core/base/live_sets.h"
#include "core/ir/op.h"
#include "core/meta/ids.h"
#include "core/meta/prototype.h"
#include "core/meta/registers.h"
#include "core/meta/symbol.h"
#include "core/meta/type.h"
#include "core/program/classes.h"
#include "core/program/data.h"
#include "core/program/machine_code.h"
#include "core/program/position.h"
#include "core/program/source_types.h"
#include "core/program/upstream.h"

/// What every front end makes, and all that the compiler and the interpreter know of it. It has no syntax.
namespace spillway::program {

enum class LabelId : uint32_t {};
enum class BlockId : uint32_t {};

/// Scope 0 is all of a function. Each other has a higher id than the one around it.
enum class ScopeId : uint32_t {};

/// How a slot is made, if not as zeros of a fixed length that are aligned as their type.
struct SlotOptions {
  uint16_t alignment = 0;
  bool startsUnset = false;
  bool hasRunTimeLength = false;  // which is then the operand of its Op::Slot
};

struct Variable {
  std::string name;        // as in the source, so two may have the same; a front end's temporary has none
  Type type = Type::None;  // of a stack array, its elements' type
  bool isStackArray = false;
  bool isShadow = false;      // it carries a value to the variable of its name, and the source cannot read it otherwise
  Reg requested = Reg::None;  // unless no allocation could grant it
  uint32_t length = 0;
  SourceTypeId sourceType = kNo<SourceTypeId>;  // none if its source has the IR's types
  ScopeId scope{};
  PositionId position{};
  SlotOptions slot;
  bool isAddressTaken = false;               // so the slot lives until it is released, whether or not it is named again
  AggregateId aggregate = kNo<AggregateId>;  // of a slot that is a parameter: the function's own copy of the argument

  /// Whether a debugger lists it.
  bool isShown() const { return !name.empty() && !isShadow; }
  uint32_t alignment() const { return std::max<uint32_t>(slot.alignment, sizeOf(type)); }
  PassedType asPassed() const { return {isStackArray ? Type::Ptr : type, aggregate}; }
};

/// The bits of the literals that do not fit a word.
using WideLiterals = std::vector<WideBits>;

struct Operand {
  enum class Is : uint8_t { Variable, Literal, String, Field, Type, Symbol };

  Is is = Is::Literal;
  Type type = Type::None;
  VariableId variable = kNo<VariableId>;
  uint64_t bits = 0;  // a literal's value, a string's or a wide literal's place in its pool, or a field's offset

  bool isVariable() const { return is == Is::Variable; }
  bool isLiteral() const { return is == Is::Literal; }
  bool isSymbol() const { return is == Is::Symbol; }
  Symbol symbol() const { return Symbol::fromBits(bits); }
  WideBits literalIn(const WideLiterals& pool) const {
    return isWide(type) ? pool[static_cast<size_t>(bits)] : WideBits{bits};
  }
};

/// A variable at a place that assigns it: a statement's result, or a parameter of a function or label.
struct Assignee {
  VariableId variable = kNo<VariableId>;

  bool exists() const { return variable != kNo<VariableId>; }
};

struct Target {
  LabelId label{};
  Slice arguments;
};

/// Its operands are as the IR writes them, but for these:
///
///     CallAt, Tail   a symbol or a ptr, and the arguments. CallAt has then the ptr to write an aggregate result to
///     VaArg          the va_list's ptr; for an aggregate, which is its prototype's result, also the ptr to write it to
///     Switch         the number; if it goes by keys, also a literal for each label but the default
struct Statement {
  Op op = Op::Copy;
  bool computesVectors = false;  // it is arithmetic or a copy, and takes or gives a vector or a mask
  bool isVolatile = false;
  bool isInstruction = false;  // of a strict function's source. Each has one such statement, and may have helpers
  Assignee result;
  Slice operands;                            // in the pool, its targets' arguments follow them
  Slice targets;                             // a switch has its default first; a call has one if it catches
  FunctionId callee = kNo<FunctionId>;       // of Op::Call
  PrototypeId prototype = kNo<PrototypeId>;  // of the other calls
  PositionId position{};
  ScopeId scope{};

  /// Whether it may go to a label, and yet is no terminator: a guard, or a call that catches.
  bool hasSideExit() const { return targets.count > 0 && !isTerminator(op); }
};

struct Label {
  std::string name;
  PositionId position{};
  uint32_t statement = 0;  // the first that follows it
  Slice parameters;
  BlockId block = kNo<BlockId>;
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

/// Where a variable asks for its register.
struct RegisterRequest {
  VariableId variable{};
  PositionId position{};
};

enum class Inlining : uint8_t { Unstated, Always, Never };

struct Function {
  std::string name;
  PositionId position{};
  Type resultType = Type::None;
  Inlining inlining = Inlining::Unstated;
  Slice parameters;
  bool isVariadic = false;
  AggregateId resultAggregate = kNo<AggregateId>;  // which `ret` copies from the ptr that it is given
  SourceTypeId resultSourceType = kNo<SourceTypeId>;
  /// It is held to Bril's rules rather than C's: see core/interp/judge/strictness.cpp. That never bears on the code.
  bool isStrict = false;

  IdMap<VariableId, Variable> variables;
  IdMap<ScopeId, ScopeId> outerScopes{1, kNo<ScopeId>};
  IdMap<LabelId, Label> labels;
  std::vector<LabelId> labelsInOrder;
  std::vector<RegisterRequest> requests;

  /// The last is the function's end, as a `ret` without a value.
  std::vector<Statement> statements;
  FlowGraph flow;

  std::vector<Operand> operandPool;
  std::vector<Target> targetPool;
  std::vector<Assignee> parameterPool;
  std::vector<std::string> strings;
  WideLiterals wideLiterals;

  /// Of one that was written in assembly, which has parameters but no statements and no flow graph.
  std::shared_ptr<const MachineCode> machineCode;
  bool isLocal = false;  // to its file, so that another file may have the same name

  bool isAssembly() const { return machineCode != nullptr; }
  bool isCalled(std::string_view candidate) const;
  /// Of its closing brace, or of its last instruction.
  PositionId lastPosition() const {
    return isAssembly() ? machineCode->pieces.back().position : statements.back().position;
  }
  /// Whether it takes whatever it is given, each as an i64.
  bool isUntyped() const { return isAssembly() && !machineCode->hasStatedTypes; }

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

  Prototype prototype() const;
  /// Whether it takes and gives only values, so that Op::Call can call it.
  bool isPlain() const;

  bool isStackArray(const Operand& operand) const {
    return operand.isVariable() && variables[operand.variable].isStackArray;
  }
  /// Whether it only says, as a strict function starts, that some path reads its result before any has assigned it.
  bool leavesUnassigned(const Statement& statement) const {
    return isStrict && statement.op == Op::LeaveUnset && statement.position == position;
  }
  bool startsWithSideExit(BlockId block) const {
    return !statementsOf(block).empty() && statementsOf(block)[0].hasSideExit();
  }
  const Label& sideExitOf(const Statement& statement) const { return labels[targetsOf(statement)[0].label]; }
  /// The class that a statement catches, or Type::None.
  Type caughtBy(const Statement& statement) const {
    return isCall(statement.op) && statement.hasSideExit() ? typeOf(parametersOf(sideExitOf(statement))[0])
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

/// `(ptr, ...) -> i32`
std::string nameOf(const Prototype& prototype, const std::function<std::string(const PassedType&)>& nameOfType);

/// A program's parts, which are not known to be right.
struct Draft {
  IdMap<FileId, std::string> files;
  IdMap<PositionId, Position> positions;
  std::vector<Upstream> upstream;
  Classes classes;
  SourceTypes sourceTypes;
  Aggregates aggregates;
  IdMap<PrototypeId, Prototype> prototypes;
  std::set<PrototypeId> tailPrototypes;  // those that some `tail` has
  IdMap<DataId, Data> data;
  IdMap<FunctionId, Function> functions;

  Line lineOf(PositionId position) const { return {positions[position].line, positions[position].file}; }
  const Upstream* upstreamOf(Line line) const { return program::upstreamOf(line, upstream); }
  /// What follows the word "line": "7", or where there are several files "7 of max.s".
  std::string nameOf(Line line) const;
  /// For a list or a margin: "7", or "max.s:7".
  std::string shortNameOf(Line line) const;
  /// "line 7", or "line 7 (sum.toy:12)".
  std::string describeLine(Line line) const;
  const std::string& fileOf(PositionId position) const { return files[positions[position].file]; }

  const Class& classOf(Type type) const { return classes[classIdOf(type)]; }
  std::string nameOf(Type type) const { return program::nameOf(type, classes); }
  std::string nameOf(const PassedType& passed) const;
  std::string nameOf(const Prototype& prototype) const;
  /// As its source writes it: `i32[8]`, `struct point`.
  std::string typeNameOf(const Variable& variable) const;

  FileId fileOf(FunctionId function) const { return positions[functions[function].position].file; }
  bool hasAssembly() const;

  /// One that is local to its file is found only if no other has the name.
  std::optional<FunctionId> functionNamed(std::string_view name) const;

  /// "no function is called 'fob'; did you mean 'fib'?"
  std::string describeMissingFunction(std::string_view name) const;
};

/// A draft that has passed every check, and so has exactly one meaning. Only a Builder can make one.
class Program : public Draft {
 public:
  /// Whether safepoints can afford to record more than the runtime needs of them. See checkCosts.
  bool affordsWholeFrames = true;

 private:
  friend class Builder;
  explicit Program(Draft draft) : Draft(std::move(draft)) {}
};

}  // namespace spillway::program
