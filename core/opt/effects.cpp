#include "core/opt/effects.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/meta/library.h"
#include "core/program/live_variables.h"

namespace spillway::opt {
namespace {

using program::Operand;
using program::Statement;

/// Finds the effects of one function's statements, without those of its callees.
class StatementEffects {
 public:
  StatementEffects(const program::Function& function, const program::Program& program)
      : function_(function), program_(program) {}

  Effects of(const Statement& statement) {
    const Op op = statement.op;
    if (usesRawMemory(op)) return ofRawAccess(statement);
    const bool isArrayAccess = op == Op::Load || op == Op::Store;
    const bool reachesHeap = isArrayAccess && !function_.isStackArray(function_.operandsOf(statement)[0]);
    Effects effects = {.writes = setOf(heapPlaceWrittenBy(statement, function_, program_)),
                       .resumes = mayResumeAt(statement),
                       .throws = op == Op::Throw};
    // An aggregate that is passed or returned is read or written through a ptr.
    const bool isGeneralCall = isCall(op) && op != Op::Call;
    effects.raw.anywhere = isGeneralCall && program_.prototypes[statement.prototype].result.isAggregate();
    effects.isImpure =
        reachesHeap || isManaged(op) || effects.resumes || effects.throws || op == Op::Print || isGeneralCall;
    return effects;
  }

 private:
  Effects ofRawAccess(const Statement& statement) {
    const Op op = statement.op;
    if (op == Op::VaStart || op == Op::VaArg) return {.isImpure = true, .raw = {.anywhere = true}};
    const std::span<const Operand> operands = function_.operandsOf(statement);
    Effects effects = {.isImpure = statement.isVolatile};
    if (op == Op::Read || op == Op::CopyBytes)
      effects.isImpure = effects.isImpure || !isOwnOrConstant(targetOf(operands[op == Op::Read ? 0 : 1]));
    const Operand* written = op == Op::Read ? nullptr : targetOf(operands[0]);
    if (op == Op::Read || (written != nullptr && written->isVariable())) return effects;
    effects.isImpure = true;
    effects.raw = written != nullptr ? RawWrites{RawWrites::bitFor(written->symbol())} : RawWrites{.anywhere = true};
    return effects;
  }

  bool isOwnOrConstant(const Operand* target) const {
    if (target == nullptr || target->isVariable()) return target != nullptr;
    return target->symbol().is() == Symbol::Is::Data && program_.data[target->symbol().data()].isConstant;
  }

  /// The slot or the symbol that a ptr points into, where variables that are assigned just once show that.
  const Operand* targetOf(const Operand& pointer) {
    constexpr int kLongestChain = 8;
    if (soleAssignments_.empty()) findSoleAssignments();
    const Operand* operand = &pointer;
    for (int step = 0; step < kLongestChain && operand->isVariable(); ++step) {
      const Statement* assignment = soleAssignments_[operand->variable];
      if (assignment == nullptr) break;
      const Op op = assignment->op;
      if (op != Op::Addr && op != Op::Offset && op != Op::Copy) break;
      operand = function_.operandsOf(*assignment).data();
      if (op == Op::Addr) return operand;
    }
    return nullptr;
  }

  void findSoleAssignments() {
    soleAssignments_.resize(function_.variables.size());
    IdMap<VariableId, bool> isAssigned(function_.variables.size());
    for (const program::Assignee& parameter : function_.parameterPool) isAssigned[parameter.variable] = true;
    for (const Statement& statement : function_.statements) {
      if (!statement.result.exists()) continue;
      soleAssignments_[statement.result.variable] = isAssigned[statement.result.variable] ? nullptr : &statement;
      isAssigned[statement.result.variable] = true;
    }
  }

  const program::Function& function_;
  const program::Program& program_;
  IdMap<VariableId, const Statement*> soleAssignments_;
};

/// Says whether `effects` has grown.
bool absorb(Effects& effects, const Effects& more) {
  const Effects both = {effects.writes | more.writes,
                        effects.isImpure || more.isImpure,
                        effects.resumes || more.resumes,
                        effects.throws || more.throws,
                        {effects.raw.symbols | more.raw.symbols, effects.raw.anywhere || more.raw.anywhere}};
  return std::exchange(effects, both) != both;
}

/// Gives each caller the effects of its callees.
void spreadToCallers(IdMap<FunctionId, Effects>& rows, const Grouped<FunctionId, FunctionId>& callers) {
  std::vector<FunctionId> pending;
  for (const FunctionId id : rows.ids()) pending.push_back(id);
  while (!pending.empty()) {
    const FunctionId callee = pending.back();
    pending.pop_back();
    for (const FunctionId caller : callers[callee]) {
      if (absorb(rows[caller], rows[callee])) pending.push_back(caller);
    }
  }
}

}  // namespace

EffectsTable::EffectsTable(const program::Program& program) : program_(program), rows_(program.functions.size()) {
  anyCallee_ = rows_.add({.isImpure = true, .raw = {.anywhere = true}});
  plainLibrary_ = rows_.add({.isImpure = true, .raw = {RawWrites::bitFor({Symbol::Is::Library, 0})}});
  Grouped<FunctionId, FunctionId>::Entries calls;
  const auto noteAddressOf = [&](Symbol symbol) {
    if (symbol.is() == Symbol::Is::Function) calls.emplace_back(symbol.function(), anyCallee_);
  };
  for (const program::Data& item : program.data) {
    for (const program::Data::Address& address : item.addresses) noteAddressOf(address.symbol);
    for (const Relocation& relocation : item.relocations) noteAddressOf(relocation.target);
  }
  for (const FunctionId id : program.functions.ids()) {
    const program::Function& function = program.functions[id];
    if (function.isAssembly()) {
      // It may write any array or object that it is given, and call whatever a ptr can.
      rows_[id].writes = ~MemorySet{0};
      calls.emplace_back(anyCallee_, id);
      for (const Relocation& relocation : function.machineCode->relocations) noteAddressOf(relocation.target);
    }
    StatementEffects own(function, program);
    for (const Statement& statement : function.statements) {
      if (isArithmetic(statement.op)) continue;
      absorb(rows_[id], own.of(statement));
      const std::span<const Operand> operands = function.operandsOf(statement);
      const bool namesSymbol = !operands.empty() && operands[0].isSymbol();
      const std::optional<Symbol> symbol = namesSymbol ? std::optional(operands[0].symbol()) : std::nullopt;
      if (isCall(statement.op)) calls.emplace_back(statement.op == Op::Call ? statement.callee : rowFor(symbol), id);
      if (statement.op == Op::Addr && symbol) noteAddressOf(*symbol);
    }
  }
  spreadToCallers(rows_, {rows_.size(), calls});
}

FunctionId EffectsTable::rowFor(std::optional<Symbol> callee) const {
  if (callee && callee->is() == Symbol::Is::Function) return callee->function();
  if (!callee || callee->is() != Symbol::Is::Library) return anyCallee_;
  const LibrarySymbol& function = symbolOf(LibraryId{callee->index()});
  const bool takesPointers =
      function.isVariadic || std::any_of(function.parameters.begin(), function.parameters.end(), isPointer);
  return takesPointers ? anyCallee_ : plainLibrary_;
}

Effects EffectsTable::of(ssa::ValueId call, const ssa::Function& function) const {
  const ssa::Instruction& instruction = function.values[call];
  if (instruction.op == Op::Call) return rows_[instruction.callee()];
  const ssa::Instruction& callee = function.values[function.operand(call, 0)];
  Effects effects = rows_[rowFor(callee.op == Op::Addr ? std::optional(callee.symbol()) : std::nullopt)];
  effects.raw.anywhere = effects.raw.anywhere || program_.prototypes[instruction.prototype()].result.isAggregate();
  return effects;
}

}  // namespace spillway::opt
