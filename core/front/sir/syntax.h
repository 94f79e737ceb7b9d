#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/claims/stated.h"
#include "core/ir/op.h"
#include "core/meta/ids.h"
#include "core/meta/options.h"
#include "core/meta/registers.h"
#include "core/program/program.h"

/// A text as it was written, mistakes and all. The parser makes it, and the checker fills in types, literals' bits and
/// callees. Its names are views into the text, which must outlive it. Its ids are its own.
namespace spillway::sir {

enum class LabelId : uint32_t {};

struct Line {
  uint32_t number = 1;
  uint32_t start = 0;  // an offset into the text
};

struct Variable {
  std::string_view name;
  Span firstMention;
  Line line;               // of that
  Type type = Type::None;  // of a stack array, its elements' type
  bool isAssigned = false;
  bool isOnBrokenLine = false;  // which may have been meant to assign it
  bool isStackArray = false;
  Reg requested = Reg::None;  // by `@register`
  uint32_t length = 0;
};

struct Operand {
  using Is = program::Operand::Is;

  Is is = Is::Literal;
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
  Op op = Op::Copy;
  Line line;
  Span span;  // of the operation's name; for a call, the callee's
  Assignee result;
  Slice operands;
  Slice targets;  // a switch has its default first; a call has one if it catches
  FunctionId callee = kNo<FunctionId>;
};

struct Label {
  std::string_view name;
  Span span;  // where it is defined, or else first named
  bool isDefined = false;
  Line line;
  uint32_t statement = 0;  // the first that follows it
  Slice parameters;
};

/// The first `@register` on a variable.
struct RegisterRequest {
  VariableId variable;
  Span span;
  Line line;
};

struct Function {
  std::string_view name;
  Span span;  // of the name
  Line line;
  Slice parameters;
  Type resultType = Type::None;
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
  IdMap<FunctionId, Function> functions;
  claims::Stated claims;

  std::string nameOf(Type type) const { return program::nameOf(type, classes); }
  const Class& classOf(Type type) const { return classes[classIdOf(type)]; }
};

}  // namespace spillway::sir
