#include "core/front/sir/translation.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "core/front/sir/checker.h"
#include "core/front/sir/problem_reporter.h"
#include "core/front/sir/type_checker.h"

namespace spillway::sir {
namespace {

using program::Value;

/// Makes the positions of one file.
struct Places {
  program::Builder& builder;
  FileId file;

  PositionId at(Span span, Line line) const { return builder.at({file, line.number, span.offset - line.start + 1}); }
};

/// Makes the Builder's calls for one checked function.
class Translator {
 public:
  Translator(const Function& function, program::FunctionBuilder code, Places places)
      : function_(function), code_(code), places_(places) {}

  void translate() {
    code_.reserve(function_.variables.size(), function_.statements.size(), function_.operandPool.size());
    declareVariables();
    code_.takes(variablesOf(function_.ownParameters()));
    // What the builder would say of the remains only follows from what is said already.
    if (function_.hasBrokenLines || !function_.definesAllLabels()) return code_.abandon();
    for (const RegisterRequest& request : function_.requests) {
      code_.at(places_.at(request.span, request.line))
          .request(variables_[request.variable], function_.variables[request.variable].requested);
    }
    labels_.reserve(function_.labels.size());
    for (const Label& label : function_.labels) labels_.add(code_.label(std::string(label.name)));
    addBody();
  }

 private:
  // A name that nothing assigns is a literal such as `NaN`, or else an error that is reported already.
  void declareVariables() {
    variables_.reserve(function_.variables.size());
    for (const Variable& variable : function_.variables)
      variables_.add(variable.isAssigned ? declare(variable) : kNo<VariableId>);
  }

  VariableId declare(const Variable& variable) {
    code_.at(places_.at(variable.firstMention, variable.line));
    std::string name(variable.name);
    return variable.isStackArray ? code_.stackArray(std::move(name), variable.type, variable.length)
                                 : code_.variable(std::move(name), variable.type);
  }

  void addBody() {
    auto next = function_.labelsInOrder.begin();
    for (uint32_t index = 0; index < function_.statements.size(); ++index) {
      for (; next != function_.labelsInOrder.end() && function_.labels[*next].statement == index; ++next) {
        const Label& label = function_.labels[*next];
        code_.at(places_.at(label.span, label.line)).place(labels_[*next], variablesOf(function_.parametersOf(label)));
      }
      const Statement& statement = function_.statements[index];
      code_.at(places_.at(statement.span, statement.line));
      index + 1 < function_.statements.size() ? add(statement) : code_.end();
    }
  }

  void add(const Statement& statement) {
    const std::span<const Operand> written = function_.operandsOf(statement);
    const std::span<const Value> operands = valuesOf(written, operands_);
    const std::span<const Target> targets = function_.targetsOf(statement);
    const VariableId result = statement.result.exists() ? variables_[statement.result.variable] : kNo<VariableId>;
    switch (statement.op) {
      case Op::New:
        return operands.size() > 1 ? code_.newArray(result, written[0].type, operands[1])
                                   : code_.newObject(result, written[0].type);
      case Op::Get:
        return code_.get(result, operands[0], static_cast<uint32_t>(written[1].bits));
      case Op::Set:
        return code_.set(operands[0], static_cast<uint32_t>(written[1].bits), operands[2]);
      case Op::Call:
        return code_.call(result, statement.callee, operands,
                          targets.empty() ? kNo<program::LabelId> : labels_[targets[0].label]);
      case Op::Jump:
        return code_.jump(goTo(targets, 0));
      case Op::Br:
        return addBranch(operands[0], targets);
      case Op::Guard:
        return code_.guard(operands[0], goTo(targets, 0));
      case Op::Switch:
        return addSwitch(operands[0], targets);
      default:
        return statement.result.exists() ? code_.assign(result, statement.op, operands)
                                         : code_.perform(statement.op, operands);
    }
  }

  // Wide literals take their places in the order of the calls, which C++ leaves open among one call's arguments.
  void addBranch(const Value& condition, std::span<const Target> targets) {
    const program::Goto ifNotZero = goTo(targets, 0);
    code_.branch(condition, ifNotZero, goTo(targets, 1));
  }

  void addSwitch(const Value& number, std::span<const Target> targets) {
    std::vector<program::LabelId> cases;
    for (const Target& target : targets.subspan(1)) cases.push_back(labels_[target.label]);
    code_.switchOn(number, labels_[targets[0].label], cases);
  }

  program::Goto goTo(std::span<const Target> targets, size_t which) {
    return {labels_[targets[which].label], valuesOf(function_.argumentsOf(targets[which]), arguments_[which])};
  }

  std::span<const Value> valuesOf(std::span<const Operand> operands, std::vector<Value>& room) {
    room.clear();
    for (const Operand& operand : operands) room.push_back(valueOf(operand));
    return room;
  }

  Value valueOf(const Operand& operand) {
    if (operand.isVariable() && variables_[operand.variable] != kNo<VariableId>) return variables_[operand.variable];
    if (operand.is == Operand::Is::String) return code_.text(function_.strings[static_cast<size_t>(operand.bits)]);
    if (!operand.isLiteral()) return code_.literal(Type::None, 0);
    return isWide(operand.type) ? code_.literal(operand.type, function_.bitsOf(operand))
                                : code_.literal(operand.type, operand.bits);
  }

  std::span<const VariableId> variablesOf(std::span<const Assignee> parameters) {
    parameters_.clear();
    for (const Assignee& parameter : parameters) parameters_.push_back(variables_[parameter.variable]);
    return parameters_;
  }

  const Function& function_;
  program::FunctionBuilder code_;
  Places places_;
  IdMap<VariableId, VariableId> variables_;  // the program's for the tree's
  IdMap<LabelId, program::LabelId> labels_;

  // Room for the lists of one call.
  std::vector<Value> operands_;
  std::array<std::vector<Value>, 2> arguments_;
  std::vector<VariableId> parameters_;
};

size_t countPositions(const Tree& tree) {
  size_t count = tree.functions.size();
  for (const Function& function : tree.functions)
    count += function.variables.size() + function.requests.size() + function.labels.size() + function.statements.size();
  return count;
}

// The builder is new, so the ids of classes and functions stay as they are.
void declareItems(const Tree& tree, program::Builder& builder, Places places) {
  for (const Class& written : tree.classes) {
    std::vector<program::Field> fields;
    for (const Field& field : written.fields) fields.push_back({std::string(field.name), field.type});
    builder.defineClass(builder.declareClass(std::string(written.name)), std::move(fields));
  }
  for (const Function& function : tree.functions) {
    builder.declare(std::string(function.name), function.resultType, places.at(function.span, function.line),
                    function.inlining);
  }
}

/// `whole` is the span of the statement, or whatever else is at the position.
Span spanOfPlace(program::Problem::Place place, Span whole, const Function& function) {
  if (place.operand == program::Problem::Place::kWhole) return whole;
  const Statement& statement =
      *std::partition_point(function.statements.begin(), function.statements.end(),
                            [&](const Statement& each) { return each.span.offset < whole.offset; });
  const uint32_t first =
      statement.operands.count > 0 ? statement.operands.first : function.targetsOf(statement)[0].arguments.first;
  return function.operandPool[first + place.operand].span;
}

// So that the tree and the program are never both whole.
void dropBody(Function& function) {
  function.statements = std::vector<Statement>();
  function.operandPool = std::vector<Operand>();
  function.targetPool = std::vector<Target>();
  function.labels = {};
}

}  // namespace

void translate(Tree& tree, program::Builder& builder, FileId file, Diagnostics& diagnostics) {
  Checker checker(tree, diagnostics);
  ProblemReporter reporter(tree.text, diagnostics);
  const Places places = {builder, file};
  builder.reservePositions(countPositions(tree));
  declareItems(tree, builder, places);
  for (const FunctionId id : tree.functions.ids()) {
    Function& function = tree.functions[id];
    checker.check(function);
    Translator(function, builder.define(id), places).translate();
    for (const program::Problem& problem : builder.problems().take()) {
      const Span whole = reporter.spanAt(builder.draft().positions[problem.place.position]);
      reporter.report(problem, spanOfPlace(problem.place, whole, function));
    }
    // Where anything else is wrong, that is the likelier cause: `total = add total, 1` lacks a start, not a type.
    if (!diagnostics.hasErrors()) checkAllTypesKnown(function, tree.text, diagnostics);
    dropBody(function);
  }
  const auto isBeyondUse = [&](const claims::Claim& claim) { return checker.isBeyondUse(claim.functionName); };
  std::erase_if(tree.claims.tests, isBeyondUse);
  std::erase_if(tree.claims.expectations, isBeyondUse);
}

}  // namespace spillway::sir
