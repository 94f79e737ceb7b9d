#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "core/meta/options.h"
#include "core/program/problems.h"
#include "core/program/program.h"

namespace spillway::program {

/// A list as an argument, which may be written in braces. It lasts only as long as the call.
template <class Item>
struct List : std::span<const Item> {
  List() = default;
  List(std::initializer_list<Item> items) : std::span<const Item>(items.begin(), items.size()) {}
  List(const std::vector<Item>& items) : std::span<const Item>(items) {}
  List(std::span<const Item> items) : std::span<const Item>(items) {}
};

/// What a statement reads: a variable, or what `literal`, `text` and `symbol` give.
struct Value {
  Value(VariableId variable) : operand{.is = Operand::Is::Variable, .variable = variable} {}
  explicit Value(const Operand& other) : operand(other) {}

  Operand operand;
};

/// A label to go to, with the values for its parameters.
struct Goto {
  LabelId label{};
  List<Value> arguments;
};

/// Writes one function from top to bottom, a call for each line of the IR. All that it makes is at the position that
/// `at` gave last, and in the innermost scope that is open.
class FunctionBuilder {
 public:
  FunctionBuilder& at(PositionId position) {
    position_ = position;
    return *this;
  }

  /// A name is visible in all of its scope. Where one starts at its declaration, as in C, so must a scope.
  void openScope();
  void closeScope();

  /// A temporary has no name.
  VariableId variable(std::string name, Type type, SourceTypeId sourceType = kNo<SourceTypeId>);
  VariableId shadow(std::string name, Type type, SourceTypeId sourceType);
  /// Memory in the frame, which is also how a source's struct is held. It is there once Op::Slot has assigned it.
  VariableId stackArray(std::string name, Type element, uint32_t length, SourceTypeId sourceType = kNo<SourceTypeId>,
                        SlotOptions options = {});
  /// The slot for a parameter that is an aggregate.
  VariableId aggregateParameter(std::string name, AggregateId aggregate, SourceTypeId sourceType = kNo<SourceTypeId>);
  void takes(List<VariableId> parameters);
  void takesMore() { function().isVariadic = true; }
  /// The function's result must have been declared as a ptr.
  void gives(AggregateId aggregate) { function().resultAggregate = aggregate; }
  void gives(SourceTypeId type) { function().resultSourceType = type; }
  void makeStrict() { function().isStrict = true; }
  void request(VariableId variable, Reg reg);

  Value literal(Type type, uint64_t bits) const;
  Value literal(Type type, const WideBits& bits);
  /// For Op::Print.
  Value text(std::string characters);

  /// For Op::Addr, `callAt` and `tail`.
  static Value symbol(Symbol named);

  /// One that the source does not have needs no name.
  LabelId label(std::string name);
  void place(LabelId label, List<VariableId> parameters = {});

  void assign(VariableId result, const Value& value) { assign(result, Op::Copy, {value}); }
  /// Any operation that has a result, and no call of its own here.
  void assign(VariableId result, Op op, List<Value> operands = {});
  /// The same for one without a result.
  void perform(Op op, List<Value> operands = {});

  void newObject(VariableId result, Type type);
  void newArray(VariableId result, Type type, const Value& length);
  /// Fields are numbered as they are declared.
  void get(VariableId result, const Value& object, uint32_t field);
  void set(const Value& object, uint32_t field, const Value& value);
  /// The result may be none. The handler's parameter says what it catches.
  void call(VariableId result, FunctionId callee, List<Value> arguments, LabelId handler = kNo<LabelId>);
  /// Any call: of a symbol or through a ptr, variadic, or with aggregates. Statement says what its operands are.
  void callAt(VariableId result, PrototypeId prototype, List<Value> operands, LabelId handler = kNo<LabelId>);
  void tail(PrototypeId prototype, List<Value> operands);
  /// Op::VaArg for an aggregate, which is the prototype's result.
  void takeAggregate(PrototypeId prototype, const Value& list, const Value& destination);
  /// Of the `read` or `write` that was made last.
  void makeVolatile() { function().statements.back().isVolatile = true; }
  /// Of the statement that was made last, in a strict function.
  void markAsInstruction() { function().statements.back().isInstruction = true; }

  void jump(const Goto& target);
  void branch(const Value& condition, const Goto& ifNotZero, const Goto& ifZero);
  void guard(const Value& condition, const Goto& ifZero);
  /// Without keys, the cases are for 0, 1, 2 and so on.
  void switchOn(const Value& number, LabelId otherwise, List<LabelId> cases, List<Value> keys = {});
  void ret(const Value& value) { perform(Op::Ret, {value}); }

  /// Spares the copying as the function grows, for a front end that knows its size.
  void reserve(size_t variables, size_t statements, size_t operands);

  /// Ends the function, and checks what needs no other: its limits, its flow of control and locks, that each variable
  /// is assigned before it is read, and that the processor has its types. Types need not be right yet, or even known.
  void end();
  /// In place of any statement and of `end`.
  void endAsAssembly(MachineCode code);
  void makeLocal() { function().isLocal = true; }
  /// In place of `end`, where the source has errors and the body cannot be told: checks only the processor's types.
  void abandon();

 private:
  friend class Builder;
  FunctionBuilder(Draft& draft, FunctionId id, const Options& options, Problems& problems);

  // The draft may gain functions meanwhile, which moves this one.
  Function& function() const { return draft_.functions[id_]; }

  Statement& append(Op op, VariableId result, List<Value> operands, List<Goto> targets = {});
  Slice addOperands(List<Value> values);
  Slice addParameters(List<VariableId> variables);
  Value fieldOf(const Value& object, uint32_t number) const;
  bool checkLabelsArePlaced();

  Draft& draft_;
  FunctionId id_;
  const Options& options_;
  Problems& problems_;
  PositionId position_;
  ScopeId scope_{};
};

}  // namespace spillway::program
