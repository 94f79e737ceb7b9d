#include "core/front/sir/outer_names.h"

#include <algorithm>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/ir/literal.h"

namespace spillway::sir {
namespace {

class NameResolver {
 public:
  NameResolver(Function& function, const Tree& tree, Globals& globals, Diagnostics& diagnostics)
      : function_(function), tree_(tree), globals_(globals), diagnostics_(diagnostics) {}

  void run() {
    // An `addr` may come before the call that makes its slot.
    for (Statement& statement : function_.statements) {
      if (!isCall(statement.op)) continue;
      if (!statement.isIndirect) resolveCall(statement);
      // The callee fills it, so zeros would be wasted.
      if (statement.result.exists() && function_.variables[statement.result.variable].isStackArray)
        function_.variables[statement.result.variable].slot.startsUnset = true;
    }
    const auto isAssigned = [](const Variable& variable) { return variable.isAssigned; };
    const bool assignsAll = std::all_of(function_.variables.begin(), function_.variables.end(), isAssigned);
    for (Statement& statement : function_.statements) {
      if (statement.op == Op::Addr) resolveAddress(firstOperandOf(statement), statement.result.variable);
      if (statement.op == Op::Copy && !assignsAll) resolveUnset(statement);
      if (statement.op == Op::Offset && !assignsAll) noteField(statement);
    }
    if (assignsAll) return;
    for (Operand& operand : function_.operandPool) resolveLiteral(operand);
  }

 private:
  Operand& firstOperandOf(const Statement& statement) { return function_.operandPool[statement.operands.first]; }

  /// Empty unless it is a name that the function never assigns.
  std::string_view unassignedNameOf(const Operand& operand) const {
    const Variable* variable = function_.variableOf(operand);
    return variable != nullptr && !variable->isAssigned ? variable->name : "";
  }

  void resolveCall(Statement& call) {
    if (isPointerVariable(call.span)) return;
    call.callee = globals_.resolveFunction(call.span, call.arguments().count);
    if (call.callee == nullptr || !call.callee->prototype.result.isAggregate() || !call.result.exists()) return;
    Variable& result = function_.variables[call.result.variable];
    if (result.isStackArray || result.type != Type::None) return;
    result.holdStructs(tree_.shapes.named()[call.callee->prototype.result.aggregate], tree_.shapes);
    if (!result.isReassigned) return;
    diagnostics_.error(call.result.span, inQuotes(result.name) + " is a struct's slot, so only one line may assign it",
                       "'into' writes a result to memory that is there already");
  }

  bool isPointerVariable(Span callee) {
    const std::string_view name = callee.of(tree_.text);
    if (globals_.find(name) != nullptr || diagnostics_.full()) return false;
    const auto isIt = [&](const Variable& variable) { return variable.name == name && isPointer(variable.type); };
    if (std::none_of(function_.variables.begin(), function_.variables.end(), isIt)) return false;
    diagnostics_.error(callee, inQuotes(name) + " is a variable, and no function",
                       "a call through it is written " + inQuotes(fmt::format("call *{}(...)", name)));
    return true;
  }

  // A variable hides a function, but for the one that is being assigned, as in `twice = addr twice`.
  void resolveAddress(Operand& named, VariableId result) {
    const Variable* variable = function_.variableOf(named);
    if (named.is == Operand::Is::String || (variable != nullptr && variable->isStackArray)) return;
    const Global* global = nullptr;
    const Global* outer = variable == nullptr ? nullptr : globals_.find(variable->name);
    const bool isVisible = outer != nullptr && (!outer->isFunction || named.variable == result);
    if (variable == nullptr || (variable->isAssigned && !isVisible)) {
      rejectAddress(named);
    } else if (!variable->isOnBrokenLine) {
      global = globals_.resolveAddress(named.span);
    }
    named = {.is = Operand::Is::Symbol, .span = named.span, .bits = global == nullptr ? 0 : global->symbol->bits()};
  }

  void rejectAddress(const Operand& named) {
    if (diagnostics_.full()) return;
    const std::string name = inQuotes(named.span.of(tree_.text));
    if (named.isVariable() && isKnownAsReference(named.variable)) {
      return diagnostics_.error(named.span, name + " has no address, since the collector moves objects and arrays",
                                "memory for a ptr comes from 'slot', 'data' or 'call malloc(n)'");
    }
    diagnostics_.error(named.span, name + " has no address, since it may live in a register",
                       "make a slot for it, as in 'cell = slot i64', and 'store' it there");
  }

  // No type is inferred yet.
  bool isKnownAsReference(VariableId id) const {
    const auto makesIt = [&](const Statement& each) { return each.op == Op::New && each.result.variable == id; };
    return isReference(function_.variables[id].type) ||
           std::any_of(function_.statements.begin(), function_.statements.end(), makesIt);
  }

  void resolveUnset(Statement& copy) {
    Operand& value = firstOperandOf(copy);
    if (!equalsIgnoringCase(unassignedNameOf(value), nameOf(Op::LeaveUnset))) return;
    value = {.span = value.span};
    copy.op = Op::LeaveUnset;
    copy.operands.count = 0;
  }

  void noteField(const Statement& offset) {
    Variable& address = function_.variables[offset.result.variable];
    const std::optional<Shape::Member> field =
        tree_.shapes.fieldNamed(unassignedNameOf(function_.operandsOf(offset)[1]));
    if (field && address.isTemporary()) address.shape = field->shape;
  }

  // Only the lower-case `inf` and `nan` are reserved.
  void resolveLiteral(Operand& operand) {
    const std::string_view name = unassignedNameOf(operand);
    if (name.empty()) return;
    if (isWrittenAsFloat(name)) {
      operand = {.span = operand.span};
    } else if (const std::optional<Shape::Member> field = tree_.shapes.fieldNamed(name)) {
      operand = {.isMeasure = true, .span = operand.span, .bits = field->offset};
    }
  }

  Function& function_;
  const Tree& tree_;
  Globals& globals_;
  Diagnostics& diagnostics_;
};

}  // namespace

void resolveOuterNames(Function& function, const Tree& tree, Globals& globals, Diagnostics& diagnostics) {
  NameResolver(function, tree, globals, diagnostics).run();
}

}  // namespace spillway::sir
