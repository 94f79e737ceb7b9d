#include "core/front/bril/translator.h"

#include <bit>
#include <vector>

#include "core/base/limits.h"
#include "core/front/bril/variants.h"
#include "core/meta/library.h"

namespace spillway::bril {
namespace {

using program::FunctionBuilder;
using program::Value;

constexpr VariableId kNoResult = kNo<VariableId>;

/// How `__bril_print` is told of a type.
char letterOf(ValueType type) { return isPointer(type) ? 'p' : kPrimitiveNames[numberOf(type)][0]; }

uint64_t cellSizeOf(ValueType pointer) { return sizeOf(machineTypeOf(pointeeOf(pointer))); }

Symbol inLibrary(std::string_view name) { return {Symbol::Is::Library, indexOf(*librarySymbolNamed(name))}; }

}  // namespace

/// Each instruction becomes one statement, which is marked as such, and perhaps some that help it.
///
/// A name with several types has a variable for each, and whatever assigns one of them leaves the others unset. That
/// takes no code, and lets the interpreter catch a use of the wrong one. Only where the run alone can tell which to
/// print is there also a tag.
class Translator::Body {
 public:
  Body(Translator& file, const Function& function, FunctionId id)
      : file_(file), function_(function), id_(id), code_(file.builder_.define(id)), homes_(function.names.size()) {}

  void translate() {
    for (const Block& block : function_.blocks) {
      for (const Instruction& each : block.instructions) hasUndef_ = hasUndef_ || each.form() == Form::Undef;
    }
    addVariables();
    for (const Block& block : function_.blocks)
      labels_.add(hasLabel(block) ? code_.label(std::string(block.label.text)) : kNo<program::LabelId>);
    enter();
    for (const BlockId id : function_.blocks.ids())
      function_.blocks[id].isReachable ? translate(id) : standInFor(function_.blocks[id]);
    const Block& last = function_.blocks.end()[-1];
    moveTo(function_.end);
    if (last.isReachable && last.fallsThrough() && function_.resultType) leaveWithoutResult();
    code_.end();
  }

 private:
  struct Home {
    std::vector<VariableId> variables;  // in the order of their types
    VariableId tag = kNo<VariableId>;
  };

  static bool hasLabel(const Block& block) { return block.isReachable && !block.label.text.empty(); }

  void moveTo(Span span) {
    position_ = file_.positionOf_(span);
    code_.at(position_);
  }

  void addVariables() {
    for (const NameId id : function_.names.ids()) homes_[id].variables.resize(function_.names[id].types.size());
    uint32_t count = 0;
    for (const auto& [name, type] : variantsOf(function_)) {
      const bool isDeclared = count < function_.parameters.size();
      variableOf(name, type) = isDeclared ? VariableId{count++} : addVariable(function_.names[name], type);
    }
    for (const NameId id : function_.names.ids()) {
      if (function_.names[id].needsTag) homes_[id].tag = temporary(Type::I32);
    }
  }

  VariableId addVariable(const Name& name, ValueType type) {
    const program::SourceTypeId sourceType = file_.sourceTypeOf(type);
    return name.isShadow ? code_.shadow(std::string(name.text), machineTypeOf(type), sourceType)
                         : code_.variable(std::string(name.text), machineTypeOf(type), sourceType);
  }

  VariableId temporary(Type type) { return code_.variable("", type); }

  VariableId& variableOf(NameId name, ValueType type) {
    return homes_[name].variables[function_.names[name].types.placeOf(type)];
  }
  VariableId variableOf(const Mention& mention) { return variableOf(mention.name, mention.types.first()); }

  void enter() {
    for (const Mention& parameter : function_.parameters) settle(parameter);
    for (const NameId id : function_.names.ids()) {
      if (function_.names[id].mayBeUnassigned) settle({id});
    }
  }

  /// Sees to the rest of a name, once the variables for the types that it has here are assigned.
  void settle(const Mention& assigned) {
    for (const ValueType type : function_.names[assigned.name].types) {
      if (!assigned.types.has(type)) code_.assign(variableOf(assigned.name, type), Op::LeaveUnset);
    }
    const VariableId tag = homes_[assigned.name].tag;
    if (tag == kNo<VariableId> || assigned.types.hasSeveral()) return;
    assigned.types.empty() ? code_.assign(tag, Op::LeaveUnset) : code_.assign(tag, tagOf(assigned.types.first()));
  }

  Value tagOf(ValueType type) const { return code_.literal(Type::I32, static_cast<uint64_t>(letterOf(type))); }

  void translate(BlockId id) {
    const Block& block = function_.blocks[id];
    if (hasLabel(block)) {
      moveTo(block.label.span);
      code_.place(labels_[id]);
    }
    for (const Instruction& instruction : block.instructions) {
      // The Builder refuses such a function, so the rest would only take memory.
      if (file_.builder_.draft().functions[id_].statements.size() > limits::kInstructions) return;
      moveTo(instruction.start);
      translate(instruction);
    }
  }

  /// What nothing reaches has no types, so it cannot be translated. The flow graph must still be able to tell of it.
  void standInFor(const Block& unreachable) {
    if (unreachable.instructions.empty()) return;
    moveTo(unreachable.instructions.front().start);
    code_.perform(Op::Trap);
  }

  void translate(const Instruction& instruction) {
    const Mention& result = instruction.result;
    if (instruction.isImplied && result.types.empty()) return settle(result);
    const bool isTagged = result.types.hasSeveral();
    if (isTagged) {
      code_.assign(homes_[result.name].tag, homes_[instruction.arguments[0].name].tag);
    } else {
      emit(instruction, result.exists() ? variableOf(result) : kNoResult);
    }
    if (!instruction.isImplied) code_.markAsInstruction();
    if (mayHaveStrayBits(instruction))
      code_.assign(variableOf(result), Op::And, {variableOf(result), code_.literal(Type::I32, 1)});
    for (const ValueType type : isTagged ? result.types : TypeSet())
      code_.assign(variableOf(result.name, type), variableOf(instruction.arguments[0].name, type));
    if (result.exists()) settle(result);
  }

  void emit(const Instruction& instruction, VariableId result) {
    std::vector<Value> values;
    values.reserve(instruction.arguments.size());
    for (const Mention& argument : instruction.arguments) values.emplace_back(variableOf(argument));
    const auto target = [&](size_t index) { return program::Goto{labels_[instruction.targets[index].block]}; };
    switch (instruction.form()) {
      case Form::Compute:
        return code_.assign(result, instruction.operation->op, values);
      case Form::Not:
        return code_.assign(result, Op::Eq, {values[0], code_.literal(Type::I32, 0)});
      case Form::Const:
        return code_.assign(result, code_.literal(machineTypeOf(instruction.literalType), instruction.literalBits));
      case Form::Id:
      case Form::Set:
      case Form::Get:
      case Form::Phi:
        return code_.assign(result, values[0]);
      case Form::Undef:
        return code_.assign(result, Op::LeaveUnset);
      case Form::Nop:
        return code_.assign(temporary(Type::I32), Op::LeaveUnset);
      case Form::Print:
        return print(instruction.arguments);
      case Form::Call:
        return call(instruction, result, std::move(values));
      case Form::Jump:
        return code_.jump(target(0));
      case Form::Branch:
        return code_.branch(values[0], target(0), target(1));
      case Form::Return:
        if (!function_.resultType) return code_.perform(Op::Ret);
        return values.empty() ? leaveWithoutResult() : code_.ret(values[0]);
      case Form::Alloc:
        return callAt(inLibrary("__bril_alloc"), result, {{{Type::I64}, {Type::I64}}, {Type::Ptr}},
                      {values[0], code_.literal(Type::I64, cellSizeOf(*instruction.statedType))});
      case Form::Free:
        return callAt(inLibrary("free"), kNoResult, {{{Type::Ptr}}}, std::move(values));
      case Form::Load:
        return code_.assign(result, Op::Read, values);
      case Form::Store:
        return code_.perform(Op::Write, values);
      case Form::PointerAdd:
        return code_.assign(result, Op::Offset, {values[0], bytesIn(values[1], instruction.result.types.first())});
    }
  }

  Value computed(Type type, Op op, program::List<Value> operands = {}) {
    const VariableId result = temporary(type);
    code_.assign(result, op, operands);
    return result;
  }

  // After a true, Bril passes over the second operand of `or`, which may be unset. The machine does not.
  bool mayHaveStrayBits(const Instruction& instruction) const {
    if (instruction.form() != Form::Compute || instruction.operation->op != Op::Or) return false;
    const Name& second = function_.names[instruction.arguments[1].name];
    return hasUndef_ || second.mayBeUnassigned || second.types.hasSeveral();
  }

  Value bytesIn(const Value& cells, ValueType pointer) {
    const auto shift = static_cast<uint64_t>(std::countr_zero(cellSizeOf(pointer)));
    return computed(Type::I64, Op::Shl, {cells, code_.literal(Type::I32, shift)});
  }

  // It is an error only when it happens: Bril's own tools end a function so wherever no run should come.
  void leaveWithoutResult() { code_.ret(computed(machineTypeOf(*function_.resultType), Op::LeaveUnset)); }

  void callAt(Symbol callee, VariableId result, const Prototype& prototype, std::vector<Value> operands) {
    operands.insert(operands.begin(), FunctionBuilder::symbol(callee));
    code_.callAt(result, file_.builder_.addPrototype(prototype), operands);
  }

  void call(const Instruction& instruction, VariableId result, std::vector<Value> arguments) {
    const Signature& callee = *instruction.signature;
    if (!callee.isAssembly) return code_.call(result, callee.id, arguments);
    Prototype prototype;
    for (const Mention& argument : instruction.arguments)
      prototype.parameters.push_back({machineTypeOf(argument.types.first())});
    if (instruction.result.exists()) prototype.result = {machineTypeOf(instruction.result.types.first())};
    callAt(callee.id, result, prototype, std::move(arguments));
  }

  void print(const std::vector<Mention>& items) {
    Prototype prototype = {.parameters = {{Type::Ptr}}, .isVariadic = true};
    std::string letters;
    std::vector<Value> values;
    for (const Mention& item : items) {
      if (item.types.hasSeveral()) {
        letters += '?';
        values.insert(values.end(), {homes_[item.name].tag, bitsOfTagged(item)});
        prototype.extras.insert(prototype.extras.end(), {{Type::I32}, {Type::I64}});
      } else {
        letters += letterOf(item.types.first());
        values.emplace_back(variableOf(item));
        prototype.extras.push_back({machineTypeOf(item.types.first())});
      }
    }
    values.insert(values.begin(),
                  computed(Type::Ptr, Op::Addr, {FunctionBuilder::symbol(file_.stringOf(letters, position_))}));
    callAt(inLibrary("__bril_print"), kNoResult, prototype, std::move(values));
  }

  Value bitsOfTagged(const Mention& item) {
    Value chosen = bitsOf(item.name, item.types.first());
    for (const ValueType type : item.types) {
      if (type == item.types.first()) continue;
      const Value hasIt = computed(Type::I32, Op::Eq, {homes_[item.name].tag, tagOf(type)});
      chosen = computed(Type::I64, Op::Select, {hasIt, bitsOf(item.name, type), chosen});
    }
    return chosen;
  }

  // No pointer's bits are printed.
  Value bitsOf(NameId name, ValueType type) {
    if (isPointer(type)) return code_.literal(Type::I64, 0);
    const VariableId variable = variableOf(name, type);
    if (type == ValueType::Int) return variable;
    return computed(Type::I64, type == ValueType::Float ? Op::Bitcast : Op::Zext, {variable});
  }

  Translator& file_;
  const Function& function_;
  FunctionId id_;
  FunctionBuilder code_;
  IdMap<NameId, Home> homes_;
  IdMap<BlockId, program::LabelId> labels_;
  PositionId position_{};
  bool hasUndef_ = false;
};

FunctionId Translator::declare(const Function& function) {
  const Type result = function.resultType ? machineTypeOf(*function.resultType) : Type::None;
  const FunctionId id = builder_.declare(std::string(function.name.text), result, positionOf_(function.name.span));
  FunctionBuilder code = builder_.define(id);
  code.makeStrict();
  if (function.resultType) code.gives(sourceTypeOf(*function.resultType));
  std::vector<VariableId> parameters;
  for (const Mention& parameter : function.parameters) {
    const ValueType type = parameter.types.first();
    code.at(positionOf_(parameter.span));
    parameters.push_back(
        code.variable(std::string(function.names[parameter.name].text), machineTypeOf(type), sourceTypeOf(type)));
  }
  code.takes(parameters);
  return id;
}

void Translator::define(const Function& function, FunctionId id) { Body(*this, function, id).translate(); }

program::SourceTypeId Translator::sourceTypeOf(ValueType type) {
  using Is = program::SourceType::Is;
  if (const auto known = sourceTypes_.find(type); known != sourceTypes_.end()) return known->second;
  const Type scalar = machineTypeOf(type);
  program::SourceType described = {.name = nameOf(type), .size = sizeOf(scalar), .scalar = scalar};
  if (type == ValueType::Bool) described.is = Is::Truth;
  if (type == ValueType::Char) described.is = Is::Character;
  if (isPointer(type)) described.element = sourceTypeOf(pointeeOf(type));
  return sourceTypes_.emplace(type, builder_.addType(std::move(described))).first->second;
}

DataId Translator::stringOf(const std::string& characters, PositionId position) {
  const auto [entry, isNew] = strings_.try_emplace(characters);
  if (!isNew) return entry->second;
  const auto size = static_cast<uint32_t>(characters.size() + 1);
  const program::SourceTypeId byte = builder_.addType({.name = "i8", .size = 1, .scalar = Type::I8});
  const program::SourceTypeId bytes = builder_.addType({.is = program::SourceType::Is::Array,
                                                        .name = "i8[" + std::to_string(size) + ']',
                                                        .size = size,
                                                        .element = byte});
  entry->second = builder_.declareData();
  builder_.defineData(entry->second, {.name = ".types" + std::to_string(indexOf(entry->second)),
                                      .position = position,
                                      .isConstant = true,
                                      .size = size,
                                      .bytes = {characters.begin(), characters.end()},
                                      .sourceType = bytes});
  return entry->second;
}

}  // namespace spillway::bril
