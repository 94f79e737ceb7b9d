#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/claims/stated.h"
#include "core/front/sir/shapes.h"
#include "core/ir/op.h"
#include "core/meta/ids.h"
#include "core/meta/options.h"
#include "core/meta/registers.h"
#include "core/program/program.h"

/// A text as it was written, mistakes and all. The parser makes it, and the checker fills in types, literals' bits and
/// callees. Its names are views into the text, which must outlive it. Its ids are its own.
namespace spillway::sir {

enum class LabelId : uint32_t {};

struct Global;

struct LineStart {
  uint32_t number = 1;
  uint32_t start = 0;  // an offset into the text
};

struct Variable {
  std::string_view name;  // none for an operand in parentheses
  Span firstMention;
  LineStart line;          // of that
  Type type = Type::None;  // of a stack array, its elements' type
  bool isAssigned = false;
  bool isReassigned = false;
  bool isStated = false;        // its type, that is
  bool isOnBrokenLine = false;  // which may have been meant to assign it
  bool isStackArray = false;
  Reg requested = Reg::None;  // by `@register`
  program::SlotOptions slot;
  uint32_t length = 0;
  /// Of a slot of structs, whose elements are then bytes. For `(offset p, Point.x)`, that of the field.
  ShapeId shape = kNo<ShapeId>;
  AggregateId aggregate = kNo<AggregateId>;  // that it stands for as an argument: a slot of one struct, or `(Point: p)`

  /// Makes it a slot of a struct, or of an array of them.
  void holdStructs(ShapeId whole, const Shapes& shapes) {
    isStackArray = true;
    type = Type::I8;
    length = static_cast<uint32_t>(shapes[whole].size);
    slot.alignment = static_cast<uint16_t>(shapes[whole].alignment);
    shape = whole;
    aggregate = shapes[whole].aggregate;
  }

  bool isTemporary() const { return name.empty(); }
  PassedType asPassed() const { return {isStackArray ? Type::Ptr : type, aggregate}; }
  /// Such a slot stands for its address wherever a ptr is needed.
  bool holdsStructs() const { return isStackArray && shape != kNo<ShapeId>; }
};

struct Operand {
  using Is = program::Operand::Is;

  Is is = Is::Literal;
  bool isMeasure = false;  // a literal that is a struct's size or a field's offset, and has its bits already
  Type type = Type::None;
  VariableId variable = kNo<VariableId>;
  Span span;
  uint64_t bits = 0;  // a literal's value, a string's or a wide literal's place in its pool, or a field's number

  bool isVariable() const { return is == Is::Variable; }
  bool isLiteral() const { return is == Is::Literal; }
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
  static constexpr uint8_t kNotVariadic = UINT8_MAX;

  Op op = Op::Copy;  // `call` is Op::Call, whatever it calls
  bool isVolatile : 1 = false;
  bool isIndirect : 1 = false;        // the callee's ptr is its first operand
  bool hasDestination : 1 = false;    // the ptr after `into` is its last
  uint8_t fixedCount = kNotVariadic;  // of an indirect call's arguments, those before the `...`
  LineStart line;
  Span span;  // of the operation's name; for a call, the callee's
  Assignee result;
  Slice operands;
  Slice targets;                   // a switch has its default first; a call has one if it catches
  const Global* callee = nullptr;  // which the Checker owns

  Slice arguments() const {
    const uint32_t skipped = isIndirect ? 1 : 0;
    return {operands.first + skipped, operands.count - skipped - (hasDestination ? 1 : 0)};
  }
};

struct Label {
  std::string_view name;  // none for the line after a `br` with one label
  Span span;              // where it is defined, or else first named
  bool isDefined = false;
  LineStart line;
  uint32_t statement = 0;  // the first that follows it
  Slice parameters;
};

/// The first `@register` on a variable.
struct RegisterRequest {
  VariableId variable;
  Span span;
  LineStart line;
};

struct Function {
  std::string_view name;
  Span span;  // of the name
  LineStart line;
  Slice parameters;
  Type resultType = Type::None;
  AggregateId resultAggregate = kNo<AggregateId>;
  bool isVariadic = false;
  program::Inlining inlining = program::Inlining::Unstated;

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

  std::vector<Operand> operandPool;
  std::vector<Target> targetPool;
  std::vector<Assignee> parameterPool;
  std::vector<std::string> strings;
  std::vector<WideBits> wideLiterals;

  std::span<const Operand> operandsOf(const Statement& statement) const { return statement.operands.of(operandPool); }
  std::span<const Target> targetsOf(const Statement& statement) const { return statement.targets.of(targetPool); }
  std::span<const Operand> argumentsOf(const Target& target) const { return target.arguments.of(operandPool); }
  std::span<const Assignee> parametersOf(const Label& label) const { return label.parameters.of(parameterPool); }
  std::span<const Assignee> ownParameters() const { return parameters.of(parameterPool); }

  Type typeOf(const Assignee& assignee) const { return variables[assignee.variable].type; }
  WideBits bitsOf(const Operand& literal) const {
    return isWide(literal.type) ? wideLiterals[static_cast<size_t>(literal.bits)] : WideBits{literal.bits};
  }
  const Variable* variableOf(const Operand& operand) const {
    return operand.isVariable() ? &variables[operand.variable] : nullptr;
  }
  Prototype prototype() const {
    Prototype own = {.result = {resultType, resultAggregate}, .isVariadic = isVariadic};
    for (const Assignee& parameter : ownParameters())
      own.parameters.push_back(variables[parameter.variable].asPassed());
    return own;
  }
  bool definesAllLabels() const { return labelsInOrder.size() == labels.size(); }
};

struct Field {
  std::string_view name;
  Type type = Type::None;
};

struct Class {
  std::string_view name;
  Span span;             // of the name
  bool isWhole = false;  // its declaration has been read without an error
  std::vector<Field> fields;
  std::unordered_map<std::string_view, uint32_t> fieldNumbers;

  const Field* fieldNamed(std::string_view fieldName) const {
    const auto found = fieldNumbers.find(fieldName);
    return found == fieldNumbers.end() ? nullptr : &fields[found->second];
  }
};

using Classes = IdMap<ClassId, Class>;

struct DataItem {
  /// The value of a ptr: the address of what `span` names, or of a string.
  struct Address {
    uint32_t offset = 0;
    Span span;
    LineStart line;
    std::optional<std::string> text;
    int64_t addend = 0;
  };

  std::string_view name;
  Span span;  // of the name
  LineStart line;
  bool isConstant = false;
  ShapeId shape = kNo<ShapeId>;
  uint32_t alignment = 1;
  std::vector<uint8_t> bytes;  // the first ones
  std::vector<Address> addresses;
};

struct Extern {
  Span span;  // of the name
  bool isFunction = true;
  bool isWhole = false;
  Prototype prototype;
};

/// One `key=value` of an `options` line.
struct Setting {
  Span key;
  Span value;
};

struct Tree {
  std::string_view text;
  Options options;
  std::vector<Setting> settings;
  Classes classes;
  Shapes shapes;
  std::vector<Span> structSpans;
  IdMap<DataId, DataItem> data;
  uint64_t dataSize = 0;
  std::vector<Extern> externs;
  IdMap<FunctionId, Function> functions;
  claims::Stated claims;

  std::string nameOf(Type type) const { return program::nameOf(type, classes); }
  std::string nameOf(const PassedType& type) const {
    return type.isAggregate() ? std::string(shapes[type.aggregate].name) : nameOf(type.type);
  }
  std::string nameOf(const Prototype& prototype) const {
    return program::nameOf(prototype, [&](const PassedType& type) { return nameOf(type); });
  }
  const Class& classOf(Type type) const { return classes[classIdOf(type)]; }
};

}  // namespace spillway::sir
