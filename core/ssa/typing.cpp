#include "core/ssa/typing.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/ssa/vectors.h"

namespace spillway::ssa {
namespace {

class TypeRules {
 public:
  TypeRules(ValueId value, const Function& function, const program::Program& program)
      : value_(value),
        function_(function),
        program_(program),
        instruction_(function.values[value]),
        type_(instruction_.type) {}

  bool hold() {
    const Op op = instruction_.op;
    std::span<const ValueId> operands = function_.operandsOf(value_);
    if (isSafepoint(op) && (operands.empty() || function_.opOf(operands.back()) != Op::State)) return false;
    if (isSafepoint(op)) operands = function_.inputsOf(value_);
    for (const ValueId operand : operands) types_.push_back(function_.typeOf(operand));
    if (isDescription(op)) return holdForDescription();

    const auto isValue = [&](ValueId operand) {
      return function_.typeOf(operand) != Type::None && !isDescription(function_.opOf(operand));
    };
    return std::all_of(operands.begin(), operands.end(), isValue) && holdBySignature();
  }

 private:
  Type first() const { return types_.empty() ? Type::None : types_.front(); }
  Type last() const { return types_.empty() ? Type::None : types_.back(); }
  bool takes(std::initializer_list<Type> wanted) const {
    return std::equal(types_.begin(), types_.end(), wanted.begin(), wanted.end());
  }

  bool holdBySignature() const {
    if (isVectorOp(instruction_.op)) return isWellTypedVectorOp(function_, value_);
    const bool takesOnlyScalars = isArithmetic(instruction_.op) && instruction_.op != Op::Select;
    if (takesOnlyScalars && (isVectorOrMask(type_) || isVectorOrMask(first()))) return false;
    const OpInfo& info = infoOf(instruction_.op);
    switch (info.signature) {
      case Signature::Unary:
        return contains(info.domain, type_) && takes({type_});
      case Signature::Binary:
        return contains(info.domain, type_) && takes({type_, type_});
      case Signature::Ternary:
        return contains(info.domain, type_) && takes({type_, type_, type_});
      case Signature::Shift:
        return isInteger(type_) && types_.size() == 2 && first() == type_ && isInteger(types_[1]);
      case Signature::Comparison:
      case Signature::Overflow:
        return type_ == Type::I32 && worksOn(instruction_.op, first()) && takes({first(), first()});
      case Signature::Conversion:
        return types_.size() == 1 && converts(instruction_.op, first(), type_);
      case Signature::Select:
        return isInteger(first()) && takes({first(), type_, type_});
      case Signature::Special:
        break;
    }
    return holdForSpecial();
  }

  bool holdForSpecial() const {
    switch (instruction_.op) {
      case Op::Phi:
        return std::all_of(types_.begin(), types_.end(),
                           [&](Type type) { return type == type_ || (type_ == Type::Object && isReference(type)); });
      case Op::Call:
        return fitsCallee();
      case Op::CallAt:
      case Op::Tail:
        return fitsPrototype();
      case Op::Parameter:
        return type_ == Type::None ? takes({Type::Ptr}) : takes({});
      case Op::VaStart:
        return takes({Type::Ptr});
      case Op::VaArg:
        return type_ == Type::None ? takes({Type::Ptr, Type::Ptr}) : isPromoted(type_) && takes({Type::Ptr});
      case Op::Print: {
        const PrintItems& items = function_.prints[instruction_.detail];
        return std::cmp_equal(std::count(items.begin(), items.end(), std::nullopt), types_.size());
      }
      case Op::Br:
      case Op::Switch:
      case Op::Guard:
        return types_.size() == 1 && isInteger(first());
      case Op::Ret:
        return function_.resultType == Type::None ? takes({}) : takes({function_.resultType});
      default:
        return holdForMemory();
    }
  }

  bool holdForMemory() const {
    const auto inFrame = [&] { return function_.variables[instruction_.frameVariable()].type; };
    const auto field = [&] { return program_.classOf(first()).fieldAt(instruction_.detail).type; };
    switch (instruction_.op) {
      case Op::Load:
        return laneTypeOf(type_) == inFrame() && takes({Type::I32});
      case Op::Store:
        return takes({Type::I32, last()}) && laneTypeOf(last()) == inFrame();
      case Op::LoadLocal:
        return type_ == inFrame() && takes({});
      case Op::StoreLocal:
        return takes({inFrame()});
      case Op::New:
        return isClass(type_) && takes({});
      case Op::NewArray:
        return isArray(type_) && takes({Type::I32});
      case Op::Get:
        return isClass(first()) && takes({first()}) && type_ == field();
      case Op::Set:
        return isClass(first()) && takes({first(), field()});
      case Op::LoadElement:
        return isArray(first()) && takes({first(), Type::I32}) && laneTypeOf(type_) == elementOf(first());
      case Op::StoreElement:
        return isArray(first()) && takes({first(), Type::I32, last()}) && laneTypeOf(last()) == elementOf(first());
      case Op::Len:
        return isArray(first()) && takes({first()}) && type_ == Type::I32;
      case Op::Lock:
      case Op::Unlock:
      case Op::Locked:
        return isReference(first()) && takes({first()});
      default:
        return holdForRawMemory();
    }
  }

  bool holdForRawMemory() const {
    switch (instruction_.op) {
      case Op::Slot:
        if (!function_.variables[instruction_.frameVariable()].slot.hasRunTimeLength) return takes({});
        return isPointer(type_) && takes({Type::I64});
      case Op::CheckIndex:
        return takes({Type::I32, Type::I32});
      case Op::Addr:
        return isPointer(type_) && takes({});
      case Op::LeaveUnset:
        return isRaw(type_) && takes({});
      case Op::Offset:
        return isPointer(type_) && takes({Type::Ptr, Type::I64});
      case Op::Read:
      case Op::ReadVolatile:
        return isRaw(type_) && takes({Type::Ptr});
      case Op::Write:
        return isRaw(last()) && takes({Type::Ptr, last()});
      case Op::CopyBytes:
        return takes({Type::Ptr, Type::Ptr, Type::I64});
      case Op::Fill:
        return takes({Type::Ptr, Type::I8, Type::I64});
      default:
        return takes({});
    }
  }

  bool holdForDescription() const {
    if (instruction_.op == Op::Virtual) return isReference(type_) && takes({});
    if (instruction_.op == Op::Snapshot) {
      return types_.size() == 1 + function_.snapshots[instruction_.detail].size() &&
             function_.opOf(function_.operand(value_, 0)) == Op::Virtual;
    }
    const FrameState& frame = function_.states[instruction_.detail];
    if (types_.size() < size_t{frame.locals.count} + frame.stackSize + frame.lockCount + (frame.hasCaller ? 1 : 0))
      return false;
    const StateView state = function_.viewOf(value_);
    const auto fitsVariable = [&](ValueId value, VariableId variable) {
      return function_.typeOf(value) == function_.variables[variable].type;
    };
    const auto isSnapshot = [&](ValueId value) { return function_.opOf(value) == Op::Snapshot; };
    return std::equal(state.locals.begin(), state.locals.end(), state.variables.begin(), fitsVariable) &&
           (!frame.rethrows || frame.stackSize == 1) &&
           (!frame.hasCaller || function_.opOf(state.caller) == Op::State) &&
           std::all_of(state.snapshots.begin(), state.snapshots.end(), isSnapshot);
  }

  bool fitsCallee() const {
    const program::Function& callee = program_.functions[instruction_.callee()];
    const std::span<const program::Assignee> parameters = callee.ownParameters();
    return type_ == callee.resultType &&
           std::equal(types_.begin(), types_.end(), parameters.begin(), parameters.end(),
                      [&](Type type, const program::Assignee& parameter) { return type == callee.typeOf(parameter); });
  }

  bool fitsPrototype() const {
    const Prototype& prototype = program_.prototypes[instruction_.prototype()];
    std::vector<Type> wanted = {Type::Ptr};
    for (size_t i = 0; i < prototype.argumentCount(); ++i) wanted.push_back(prototype.argument(i).type);
    if (instruction_.op == Op::Tail) return types_ == wanted && prototype.result.type == function_.resultType;
    if (prototype.result.isAggregate()) wanted.push_back(Type::Ptr);
    return types_ == wanted && type_ == prototype.valueType();
  }

  ValueId value_;
  const Function& function_;
  const program::Program& program_;
  const Instruction& instruction_;
  Type type_;
  std::vector<Type> types_;  // of the operands, without a safepoint's state
};

}  // namespace

bool isWellTyped(ValueId value, const Function& function, const program::Program& program) {
  return TypeRules(value, function, program).hold();
}

}  // namespace spillway::ssa
