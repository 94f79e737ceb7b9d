#include "core/front/sir/inference.h"

#include <algorithm>
#include <functional>
#include <queue>

#include "core/front/sir/demanded_types.h"
#include "core/front/sir/globals.h"
#include "core/ir/literal.h"
#include "core/ir/vector_literal.h"

namespace spillway::sir {
namespace {

// An assignment may come in the text before that of its own operand, so it can have to wait. Only when every variable
// that is left waits for another does a later assignment get to decide, the earliest first.
class Inference {
 public:
  Inference(Function& function, const Tree& tree)
      : function_(function), tree_(tree), text_(tree.text), firstAssignment_(function.variables.size(), kNone) {}

  void run() {
    for (uint32_t index = 0; index < function_.statements.size(); ++index) consider(index);
    decideByLaterAssignments();
    const auto isOpen = [](const Variable& variable) { return variable.isTemporary() && variable.type == Type::None; };
    if (std::none_of(function_.variables.begin(), function_.variables.end(), isOpen)) return;
    for (const Statement& statement : function_.statements) {
      if (statement.result.exists() && function_.variables[statement.result.variable].isTemporary()) continue;
      typeNestedOperands(statement);
      decideByLaterAssignments();
    }
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  Variable& resultOf(uint32_t index) { return function_.variables[function_.statements[index].result.variable]; }

  void decideByLaterAssignments() {
    while (!ready_.empty()) {
      const uint32_t index = ready_.top();
      ready_.pop();
      decideBy(index);
    }
  }

  /// An operand in parentheses that no variable gives a type is like a literal: it takes the one that its place
  /// demands.
  void typeNestedOperands(const Statement& user) {
    const auto typeAll = [&](Slice operands) {
      for (uint32_t place = operands.first; place < operands.end(); ++place) typeIfNested(place, user);
    };
    typeAll(user.operands);
    for (const Target& target : function_.targetsOf(user)) typeAll(target.arguments);
  }

  // The parser bounds the depth.
  void typeIfNested(uint32_t place, const Statement& user) {
    const Operand& operand = function_.operandPool[place];
    if (!operand.isVariable() || !function_.variables[operand.variable].isTemporary()) return;
    const uint32_t index = firstAssignment_[operand.variable];
    const Statement& nested = function_.statements[index];
    if (resultOf(index).type == Type::None && !givesTruth(nested.op))
      settle(index, typeDemandedOf(place, user, function_, tree_));
    typeNestedOperands(nested);
    decideBy(index);
  }

  void settle(uint32_t index, Type type) {
    if (type == Type::None) return;
    resultOf(index).type = type;
    pending_.clear();
    if (!waiting_.empty()) wake(waiting_[function_.statements[index].result.variable]);
    decidePending();
  }

  static bool impliesNoType(const Statement& statement) {
    const Op op = statement.op;
    return infoOf(op).signature == Signature::Conversion || op == Op::Splat || op == Op::VaArg ||
           op == Op::LeaveUnset || statement.isIndirect;
  }

  bool hasOnlyLiterals(const Statement& statement) const {
    const bool sharesType = statement.op == Op::Copy || infoOf(statement.op).signature != Signature::Special;
    if (!sharesType || givesTruth(statement.op)) return false;
    const std::span<const Operand> operands = operandsSharingType(statement).of(function_.operandPool);
    return std::all_of(operands.begin(), operands.end(), [](const Operand& each) { return each.isLiteral(); });
  }

  void consider(uint32_t index) {
    const Statement& statement = function_.statements[index];
    if (!statement.result.exists()) return;
    const bool isNested = resultOf(index).isTemporary();
    if (isNested) firstAssignment_[statement.result.variable] = index;
    if (resultOf(index).type != Type::None) return;
    if (impliesNoType(statement) || (isNested && hasOnlyLiterals(statement))) return;
    if (statement.op == Op::Read && typeGivenBy(statement) == Type::None) return;
    uint32_t& first = firstAssignment_[statement.result.variable];
    first = std::min(first, index);
    if (typeGivenBy(statement) == Type::None) {
      waitForOperands(index);
    } else if (first == index) {
      decideBy(index);
    } else {
      ready_.push(index);
    }
  }

  void waitForOperands(uint32_t index) {
    waiting_.resize(function_.variables.size());
    for (const Operand& operand : function_.operandsOf(function_.statements[index])) {
      if (operand.isVariable()) waiting_[operand.variable].push_back(index);
    }
  }

  /// Lets an assignment decide its variable's type, and then every first assignment that was waiting for that.
  void decideBy(uint32_t start) {
    pending_ = {start};
    decidePending();
  }

  void decidePending() {
    while (!pending_.empty()) {
      const uint32_t index = pending_.back();
      pending_.pop_back();
      if (resultOf(index).type != Type::None) continue;
      resultOf(index).type = typeGivenBy(function_.statements[index]);
      if (!waiting_.empty() && resultOf(index).type != Type::None)
        wake(waiting_[function_.statements[index].result.variable]);
    }
  }

  void wake(std::span<const uint32_t> waiters) {
    for (const uint32_t index : waiters) {
      const Statement& statement = function_.statements[index];
      if (typeGivenBy(statement) == Type::None) continue;
      if (firstAssignment_[statement.result.variable] == index) {
        pending_.push_back(index);
      } else {
        ready_.push(index);
      }
    }
  }

  Type typeGivenBy(const Statement& statement) const {
    if (impliesNoType(statement)) return Type::None;
    switch (statement.op) {
      case Op::Len:
      case Op::Locked:
        return Type::I32;
      case Op::Call:
        return statement.callee == nullptr ? Type::None : statement.callee->prototype.result.type;
      case Op::Addr:
      case Op::Offset:
        return Type::Ptr;
      case Op::Read:
        return typePointedAtBy(function_.operandsOf(statement)[0], function_, tree_);
      case Op::New:
        return function_.operandsOf(statement)[0].type;
      case Op::Get:
      case Op::Load:
        return typeAccessedBy(statement, function_, tree_);
      default:
        break;
    }
    const Type type = typeAmong(operandsSharingType(statement).of(function_.operandPool));
    // What is wrong with an operand is reported of the operand, so the result gets some type even then.
    if (isVectorOp(statement.op) && resultOfVectorOp(statement.op, type) != Type::None)
      return resultOfVectorOp(statement.op, type);
    if (!givesTruth(statement.op)) return type;
    if (isVector(type)) return truthVectorOf(type);
    // Two nulls have no type, and yet compare as any references do.
    return type == Type::None && function_.operandsOf(statement)[0].span.of(text_) != kNull ? Type::None : Type::I32;
  }

  Type typeAmong(std::span<const Operand> operands) const {
    bool allLiterals = true;
    for (const Operand& operand : operands) {
      if (operand.is == Operand::Is::String) return Type::Ptr;
      if (!operand.isVariable()) continue;
      allLiterals = false;
      if (const Type type = function_.variables[operand.variable].type; type != Type::None) return type;
    }
    const Type ofLiterals = allLiterals ? defaultTypeOf(operands, text_) : Type::None;
    return ofLiterals == Type::Object ? Type::None : ofLiterals;
  }

  Function& function_;
  const Tree& tree_;
  std::string_view text_;
  IdMap<VariableId, uint32_t> firstAssignment_;
  IdMap<VariableId, std::vector<uint32_t>> waiting_;  // empty until something waits, which is rare
  std::priority_queue<uint32_t, std::vector<uint32_t>, std::greater<>> ready_;
  std::vector<uint32_t> pending_;
};

// In decimal it is a number, which must keep its sign. `0xffffffff` is a pattern of bits, and those fit.
bool needsI64(std::string_view literal) {
  constexpr size_t kShortestThatMight = std::string_view("2147483648").size();
  if (literal.size() < kShortestThatMight) return false;
  const Result<uint64_t> bits = parseLiteral(literal, Type::I32);
  const bool isDecimal = literal.find_first_of("xXbB") == std::string_view::npos;
  return !bits || (isDecimal && !literal.starts_with('-') && *bits > INT32_MAX);
}

}  // namespace

void inferTypes(Function& function, const Tree& tree) { Inference(function, tree).run(); }

Slice operandsSharingType(const Statement& statement) {
  const Slice all = statement.operands;
  if (isVectorOp(statement.op) && statement.op != Op::Concat) return {all.first, 1};
  switch (infoOf(statement.op).signature) {
    case Signature::Shift:
      return {all.first, 1};
    case Signature::Select:
      return {all.first + 1, 2};
    default:
      return all;
  }
}

VariableId giverOfType(const Statement& statement, const Function& function) {
  for (const Operand& operand : operandsSharingType(statement).of(function.operandPool)) {
    if (operand.isVariable()) return operand.variable;
  }
  return givesTruth(statement.op) ? kNo<VariableId> : statement.result.variable;
}

Type defaultTypeOf(std::span<const Operand> literals, std::string_view text) {
  if (literals.front().span.of(text) == kNull) return Type::Object;
  if (isVectorLiteral(literals.front().span.of(text))) return Type::None;
  const auto any = [&](bool (*holds)(std::string_view)) {
    return std::any_of(literals.begin(), literals.end(),
                       [&](const Operand& each) { return holds(each.span.of(text)); });
  };
  if (any(isWrittenAsFloat)) return Type::F64;
  const bool hasMeasure =
      std::any_of(literals.begin(), literals.end(), [](const Operand& each) { return each.isMeasure; });
  return hasMeasure || any(needsI64) ? Type::I64 : Type::I32;
}

}  // namespace spillway::sir
