#include "core/ssa/printer.h"

#include <set>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/ir/literal.h"
#include "core/ir/vector_literal.h"
#include "core/program/declarations.h"
#include "core/ssa/continuation_printer.h"
#include "core/ssa/raw_slots.h"
#include "core/ssa/vectors.h"

namespace spillway::ssa {
namespace {

// A made-up name ends in a dot and a number of its own. A name from the source is kept as it is only if it has no dot,
// so no two can clash.
std::string distinctName(std::string_view name, std::string_view family, uint32_t number) {
  if (!name.empty() && name.find('.') == std::string_view::npos) return std::string(name);
  return fmt::format("{}.{}{}", name.empty() ? "block" : name, family, number);
}

class Printer {
 public:
  Printer(const Function& function, const program::Program& program, const MayThrow& mayThrow)
      : function_(function),
        program_(program),
        mayThrow_(mayThrow),
        names_(function.values.size()),
        phiOperandIndex_(function.phiOperandIndices()),
        sourceNames_(program),
        continuations_(function, program,
                       {[this](ValueId value) { return nameFor(value); },
                        [this](VariableId variable) { return slotNameOf(variable); }, sourceNames_},
                       mayThrow) {}

  std::string print() {
    giveNames();
    for (const BlockId block : function_.blocks.ids()) {
      if (!isMereEdge(block)) printBlock(block);
    }
    body_ += continuations_.finish();
    return fmt::format("func {} {{\n{}{}}}\n{}", header(), constants_, body_, continuations_.helpers());
  }

  Spelling spell() {
    showsExits_ = false;
    giveNames();
    Spelling spelling;
    spelling.names = names_;
    spelling.statements.resize(function_.values.size());
    for (const BlockId id : function_.blocks.ids()) {
      const Block& block = function_.blocks[id];
      spelling.labels.add(isMereEdge(id) ? "" : labelOf(id));
      spelling.arguments.add(function_.opOf(block.terminator()) == Op::Jump ? argumentsFrom(id)
                                                                            : std::vector<std::string>());
      for (const ValueId value : block.code) {
        printStatement(id, value);
        spelling.statements[value] = std::exchange(body_, {});
      }
    }
    spelling.constants = constants_;
    return spelling;
  }

 private:
  void giveNames() {
    findNamedCallees();
    for (const BlockId block : function_.blocks.ids()) firstLabelled_.try_emplace(function_.blocks[block].label, block);
    function_.forEachInstruction([&](BlockId, ValueId value) {
      if (function_.typeOf(value) != Type::None && !isHidden(value)) giveName(value);
      if (function_.opOf(value) == Op::State && showsExits_) declareArraysOf(function_.viewOf(value));
    });
  }

  std::string header() {
    const Prototype prototype = program_.functions[function_.id].prototype();
    std::vector<std::string> parameters;
    for (const ValueId parameter : function_.parameters) {
      const PassedType& passed = prototype.parameters[parameters.size()];
      const std::string name =
          passed.isAggregate() ? slotNameOf(function_.origins[parameter].variable) : names_[parameter];
      parameters.push_back(fmt::format("{}: {}", name, program_.nameOf(passed)));
    }
    if (prototype.isVariadic) parameters.emplace_back("...");
    const std::string result = function_.resultType == Type::None ? "" : " -> " + program_.nameOf(prototype.result);
    return fmt::format("{}({}){}", function_.name, fmt::join(parameters, ", "), result);
  }

  /// Finds the addresses that are only called, by name.
  void findNamedCallees() {
    function_.forEachInstruction([&](BlockId, ValueId call) {
      if (function_.opOf(call) != Op::Call && namesCallee(call)) namedCallees_.insert(function_.operand(call, 0));
    });
    if (namedCallees_.empty()) return;
    function_.forEachInstruction([&](BlockId, ValueId user) {
      const bool skipsFirst = function_.opOf(user) != Op::Call && namesCallee(user);
      for (const ValueId operand : function_.operandsOf(user).subspan(skipsFirst ? 1 : 0)) namedCallees_.erase(operand);
    });
  }

  void giveName(ValueId value) {
    const VariableId variable = function_.origins[value].variable;
    const std::string_view name = variable == kNo<VariableId> ? "" : function_.variables[variable].name;
    names_[value] = fmt::format("{}.{}", name.empty() ? "t" : name, nextNumber_++);
  }

  std::string labelOf(BlockId block) const {
    const std::string_view label = function_.blocks[block].label;
    return distinctName(firstLabelled_.at(label) == block ? label : "", "", indexOf(block));
  }

  std::string slotNameOf(VariableId variable) {
    const Variable& info = function_.variables[variable];
    const std::string_view name = sourceNames_.of(info.function, info.original);
    // Beside an object called `p`, the made-up `p.i0` would be read as an attempt on a field.
    if (isClass(info.type)) return fmt::format("{}.slot{}", name, indexOf(variable));
    return distinctName(info.original == variable ? name : "", "slot", indexOf(variable));
  }

  std::string frameVariableOf(ValueId access) { return slotNameOf(function_.values[access].frameVariable()); }

  std::string slotStatementOf(VariableId variable, ValueId runTimeLength = kNo<ValueId>) {
    const Variable& array = function_.variables[variable];
    const std::string length =
        runTimeLength != kNo<ValueId> ? nameFor(runTimeLength) : std::to_string(*array.arrayLength);
    return fmt::format("  {} = {}\n", slotNameOf(variable), slotText(array.type, length, array.slot));
  }

  bool isParameter(VariableId slot) const {
    const Variable& info = function_.variables[slot];
    return program_.functions[info.function].variables[info.original].aggregate != kNo<AggregateId>;
  }

  void printSlot(ValueId value) {
    const VariableId variable = function_.values[value].frameVariable();
    if (sharedArrays_.contains(variable)) {
      body_ += continuations_.clearArray(variable);
    } else if (!isParameter(variable)) {
      body_ +=
          slotStatementOf(variable, function_.operandsOf(value).empty() ? kNo<ValueId> : function_.operand(value, 0));
    }
    if (!names_[value].empty()) body_ += fmt::format("  {} = addr {}\n", declaration(value), slotNameOf(variable));
  }

  // An array that the interpreter takes over may be zeroed on both sides, so its one `slot` goes before everything.
  void declareArraysOf(const StateView& state) {
    for (const VariableId variable : state.inFrame) {
      const Variable& info = function_.variables[variable];
      if (!info.arrayLength || info.slot.hasRunTimeLength || isParameter(variable)) continue;
      if (sharedArrays_.insert(variable).second) constants_ += slotStatementOf(variable);
    }
  }

  /// States show only as exits, and `unlock` needs no operand, so neither do the phis that merge locks' owners.
  bool isHidden(ValueId value) const {
    return isDescription(function_.opOf(value)) || namedCallees_.contains(value) ||
           (function_.opOf(value) == Op::Phi && function_.typeOf(value) == Type::Object);
  }

  ValueList shownPhisOf(BlockId block) const {
    ValueList phis = function_.blocks[block].phis;
    phis.eraseIf([&](ValueId phi) { return isHidden(phi); });
    return phis;
  }

  std::string declaration(ValueId value) const {
    return fmt::format("{}: {}", names_[value], program_.nameOf(function_.typeOf(value)));
  }

  std::string declarations(std::span<const ValueId> values) const {
    std::vector<std::string> texts;
    for (const ValueId value : values) texts.push_back(declaration(value));
    return fmt::format("{}", fmt::join(texts, ", "));
  }

  /// A block that only splits a critical edge reads best as that edge, where the language can say so.
  bool isMereEdge(BlockId id) const {
    const Block& block = function_.blocks[id];
    if (id == kEntry || !block.label.empty() || block.code.size() > 1 || block.successors.size() != 1) return false;
    const Op branch = function_.opOf(function_.blocks[block.predecessors[0]].terminator());
    return branch == Op::Br || (branch == Op::Switch && function_.blocks[block.successors[0]].phis.empty());
  }

  void printBlock(BlockId id) {
    const Block& block = function_.blocks[id];
    const ValueList phis = shownPhisOf(id);
    if (id != kEntry)
      body_ += phis.empty() ? labelOf(id) + ":\n" : fmt::format("{}({}):\n", labelOf(id), declarations(phis));
    for (const ValueId value : block.code) printStatement(id, value);
  }

  void printStatement(BlockId block, ValueId value) {
    if (function_.opOf(value) == Op::Parameter || isHidden(value)) return;
    if (function_.opOf(value) == Op::Slot) return printSlot(value);
    const std::string assignee = names_[value].empty() ? "" : declaration(value) + " = ";
    const std::string text = value == function_.blocks[block].terminator() ? terminatorOf(block) : textOf(value);
    body_ += fmt::format("  {}{}{}\n", assignee, text, noteOnChecks(value));
  }

  /// The language has no way to leave a check out, so a comment says where one is.
  std::string_view noteOnChecks(ValueId value) const {
    const Instruction& access = function_.values[value];
    if (access.op == Op::CheckIndex) return "  ; only its bounds check";
    if (usesRawMemory(access.op)) return "";
    const bool hasIndex = access.op == Op::Load || access.op == Op::Store || access.op == Op::LoadElement ||
                          access.op == Op::StoreElement;
    const bool hasObject = access.op != Op::Load && access.op != Op::Store && access.op != Op::LoadLocal &&
                           access.op != Op::StoreLocal &&
                           (isLoad(access.op) || isStore(access.op) || access.op == Op::Lock);
    if ((hasIndex || hasObject) && !access.checksNull && !access.checksBounds) return "  ; unchecked";
    if (hasObject && !access.checksNull) return "  ; no null check";
    return hasIndex && !access.checksBounds ? "  ; no bounds check" : "";
  }

  std::string textOf(ValueId value) {
    const Instruction& instruction = function_.values[value];
    switch (instruction.op) {
      case Op::Copy:
        return operandsOf(value);
      case Op::LoadLocal:
        return frameVariableOf(value);
      case Op::StoreLocal:
        return fmt::format("{}: {} = {}", frameVariableOf(value),
                           program_.nameOf(function_.typeOf(function_.operand(value, 0))), operandsOf(value));
      case Op::Release:
        // The one `slot` of a shared array is not run again to bring it back.
        return (sharedArrays_.contains(instruction.frameVariable()) ? "; release " : "release ") +
               frameVariableOf(value);
      case Op::CheckIndex:
        return fmt::format("check.{} = load {}, {}", indexOf(value), frameVariableOf(value), operandOf(value, 0));
      case Op::Addr:
        return "addr " + program::nameOf(instruction.symbol(), program_);
      case Op::ReadVolatile:
        return "read volatile " + operandsOf(value);
      case Op::Write:
        return (instruction.detail != 0 ? "write volatile " : "write ") + operandsOf(value);
      case Op::Load:
      case Op::Store:
        return fmt::format("{} {}, {}", nameOf(instruction.op), frameVariableOf(value), operandsOf(value));
      case Op::Call:
      case Op::CallAt:
        if (!showsExits_) return "call " + writtenCallOf(value).text(program_);
        return continuations_.callOf(value, writtenCallOf(value));
      case Op::Tail:
        return "tail " + writtenCallOf(value).text(program_);
      case Op::VaArg:
        return vaArgOf(value);
      case Op::Guard: {
        const std::string condition = operandsOf(value);
        if (!showsExits_) return "guard " + condition;
        return fmt::format("guard {}, {}", condition, continuations_.addExit(value));
      }
      case Op::Deoptimise:
        return showsExits_ ? deoptimisationOf(value) : "deopt";
      case Op::Print:
        return printOf(value);
      case Op::Pack:
        return packOf(value);
      case Op::Lanewise:
        return fmt::format("{} {}", nameOf(lanewiseOpOf(function_, value)), operandsOf(value));
      case Op::Permute:
        return "shuffle " + operandsOf(value);
      case Op::Shuffle:
        return fmt::format("shuffle {}, [{}]", operandOf(value, 0),
                           fmt::join(shufflePatternOf(function_, value), ", "));
      default:
        return plainTextOf(value);
    }
  }

  /// Whether a call can be written with its callee's name, and so needs no `addr`.
  bool namesCallee(ValueId call) const {
    const Op op = function_.opOf(call);
    if (op != Op::CallAt && op != Op::Tail) return op == Op::Call;
    const Instruction& address = function_.values[function_.operand(call, 0)];
    const Prototype& prototype = program_.prototypes[function_.values[call].prototype()];
    return address.op == Op::Addr && isDeclaredAs(Symbol::fromBits(address.detail), prototype, program_);
  }

  WrittenCall writtenCallOf(ValueId value) {
    const Instruction& instruction = function_.values[value];
    WrittenCall call = {.isThroughPointer = !namesCallee(value)};
    if (instruction.op == Op::Call) {
      const program::Function& callee = program_.functions[instruction.callee()];
      call = {.callee = callee.name, .prototype = callee.prototype(), .mayThrow = mayThrow_(instruction.callee())};
    } else {
      const ValueId address = function_.operand(value, 0);
      call.prototype = program_.prototypes[instruction.prototype()];
      call.callee = call.isThroughPointer
                        ? nameFor(address)
                        : program::nameOf(Symbol::fromBits(function_.values[address].detail), program_);
    }
    const size_t count = instruction.operands.count - (isSafepoint(instruction.op) ? 1 : 0);
    for (size_t i = instruction.op == Op::Call ? 0 : 1; i < count; ++i) {
      const ValueId operand = function_.operand(value, i);
      const bool isDeclared = !call.isThroughPointer && call.operands.size() < call.prototype.parameters.size();
      call.operands.push_back(isDeclared || isTypeOfBareLiteral(function_.typeOf(operand)) ? operandOf(value, i)
                                                                                           : nameFor(operand));
    }
    return call;
  }

  std::string vaArgOf(ValueId value) {
    const std::string list = operandOf(value, 0);
    if (function_.typeOf(value) != Type::None) return "va_arg " + list;
    return aggregateVaArgText(list, operandOf(value, 1), function_.values[value].prototype(), program_);
  }

  // Only one NaN has a literal, so a vector with another is written as integers.
  std::string packOf(ValueId pack) {
    const Type type = function_.typeOf(pack);
    const WideBits bits = *knownBitsOf(function_, pack);
    std::string text = valueText(bits, type);
    if (*parseValue(text, type) == bits) return text;
    constants_ += fmt::format("  {}.bits: {} = {}\n", names_[pack], nameOf(truthVectorOf(type)),
                              valueText(bits, truthVectorOf(type)));
    return fmt::format("bitcast {}.bits", names_[pack]);
  }

  std::string deoptimisationOf(ValueId value) {
    const FrameState& frame = function_.viewOf(function_.stateOf(value)).frame;
    return (frame.stackSize == 0 ? "deopt\n  jump " : "jump ") + continuations_.addExit(value);
  }

  std::string plainTextOf(ValueId value) {
    const Op op = function_.opOf(value);
    const Type type = function_.typeOf(value);
    if (op == Op::New) return "new " + program_.nameOf(type);
    if (op == Op::NewArray) return fmt::format("new {}[{}]", program_.nameOf(elementOf(type)), operandsOf(value));
    if (op == Op::Get || op == Op::Set) return fieldAccessOf(value);
    const std::string operands = op == Op::Unlock ? "" : operandsOf(value);
    const Op written = op == Op::LoadElement ? Op::Load : op == Op::StoreElement ? Op::Store : op;
    return fmt::format("{}{}{}", nameOf(written), operands.empty() ? "" : " ", operands);
  }

  std::string fieldAccessOf(ValueId access) {
    const program::Class& declared = program_.classOf(function_.typeOf(function_.operand(access, 0)));
    const std::string text = fmt::format("{} {}, {}", nameOf(function_.opOf(access)), operandOf(access, 0),
                                         declared.fieldAt(function_.values[access].detail).name);
    return function_.opOf(access) == Op::Get ? text : fmt::format("{}, {}", text, operandOf(access, 1));
  }

  std::string printOf(ValueId value) {
    std::vector<std::string> texts;
    size_t next = 0;
    for (const std::optional<std::string>& item : function_.prints[function_.values[value].detail]) {
      texts.push_back(item ? stringLiteral(*item) : operandOf(value, next++));
    }
    return texts.empty() ? "print" : fmt::format("print {}", fmt::join(texts, ", "));
  }

  std::string terminatorOf(BlockId id) {
    const Block& block = function_.blocks[id];
    const Instruction& terminator = function_.values[block.terminator()];
    if (terminator.op == Op::Jump) return "jump " + jumpFrom(id);
    std::string text = textOf(block.terminator());
    std::vector<std::string> targets;
    for (const BlockId successor : block.successors)
      targets.push_back(isMereEdge(successor) ? jumpFrom(successor) : labelOf(successor));
    if (terminator.op == Op::Br) text += fmt::format(", {}, {}", targets[0], targets[1]);
    if (terminator.op != Op::Switch) return text;
    const SwitchCases& choice = function_.switches[terminator.detail];
    std::vector<std::string> cases;
    for (size_t i = 0; i < choice.size(); ++i)
      cases.push_back((choice.keys.empty() ? "" : fmt::format("{}: ", choice.keys[i])) + targets[choice.successors[i]]);
    return fmt::format("{}, {}, [{}]", text, targets[0], fmt::join(cases, ", "));
  }

  std::vector<std::string> argumentsFrom(BlockId block) {
    std::vector<std::string> arguments;
    for (const ValueId phi : shownPhisOf(function_.blocks[block].successors[0]))
      arguments.push_back(operandOf(phi, phiOperandIndex_[block]));
    return arguments;
  }

  std::string jumpFrom(BlockId block) {
    const BlockId target = function_.blocks[block].successors[0];
    const std::vector<std::string> arguments = argumentsFrom(block);
    return arguments.empty() ? labelOf(target) : fmt::format("{}({})", labelOf(target), fmt::join(arguments, ", "));
  }

  std::string operandsOf(ValueId user) {
    std::vector<std::string> texts;
    const size_t count = function_.operandsOf(user).size() - (isSafepoint(function_.opOf(user)) ? 1 : 0);
    for (size_t i = 0; i < count; ++i) texts.push_back(operandOf(user, i));
    return fmt::format("{}", fmt::join(texts, ", "));
  }

  std::string operandOf(ValueId user, size_t index) {
    const ValueId value = function_.operand(user, index);
    if (!function_.isConstant(value)) return names_[value];
    const Type type = function_.typeOf(value);
    if (hasLiteral(value) && typeOfLiteralAt(user, index) == type) return literalText(function_.bitsOf(value), type);
    return nameFor(value);
  }

  std::string nameFor(ValueId value) {
    if (function_.typeOf(value) == Type::Object && function_.isConstant(value)) return std::string(kNull);
    if (names_[value].empty()) declareConstant(value);
    return names_[value];
  }

  bool hasLiteral(ValueId constant) const {
    const Type type = function_.typeOf(constant);
    if (isPointer(type)) return function_.bitsOf(constant) == 0;
    return !isNan(function_.bitsOf(constant), type) || function_.bitsOf(constant) == canonicalNan(type);
  }

  /// The type that an integer literal would be read as, in this place.
  Type typeOfLiteralAt(ValueId user, size_t index) const {
    const Op op = function_.opOf(user) == Op::Lanewise ? lanewiseOpOf(function_, user) : function_.opOf(user);
    const Type own = function_.typeOf(function_.operand(user, index));
    if (op == Op::Offset || usesRawMemory(op)) return typeOfLiteralInRawAt(user, index);
    switch (infoOf(op).signature) {
      case Signature::Conversion:
        return Type::None;
      case Signature::Shift:
        return isVector(function_.typeOf(user)) ? Type::I32 : function_.typeOf(user);
      case Signature::Select:
        return index == 0 ? Type::I32 : own;
      case Signature::Comparison:
      case Signature::Overflow:
        return function_.isConstant(function_.operand(user, 1 - index)) ? Type::I32 : own;
      default:
        if (index == 0 && (op == Op::Get || op == Op::Set || op == Op::LoadElement || op == Op::StoreElement))
          return Type::None;
        return op == Op::Print || op == Op::Br || op == Op::Switch || op == Op::Guard ? Type::I32 : own;
    }
  }

  // A small distance or size means the same as an i32.
  Type typeOfLiteralInRawAt(ValueId user, size_t index) const {
    const ValueId literal = function_.operand(user, index);
    const Type own = function_.typeOf(literal);
    if (isPointer(own)) return Type::None;
    if (function_.opOf(user) == Op::Write) return Type::I32;
    const auto number = static_cast<int64_t>(function_.bitsOf(literal));
    return fits<int32_t>(number) && (number >= 0 || function_.opOf(user) == Op::Offset) ? own : Type::I32;
  }

  void declareConstant(ValueId constant) {
    const Type type = function_.typeOf(constant);
    const uint64_t bits = function_.bitsOf(constant);
    giveName(constant);
    if (hasLiteral(constant)) {
      constants_ += fmt::format("  {} = {}\n", declaration(constant), literalText(bits, type));
      return;
    }
    constants_ += fmt::format("  {}.bits: {} = {:#x}\n", names_[constant], nameOf(integerOfSameSize(type)), bits);
    constants_ += fmt::format("  {} = bitcast {}.bits\n", declaration(constant), names_[constant]);
  }

  const Function& function_;
  const program::Program& program_;
  const MayThrow& mayThrow_;
  IdMap<ValueId, std::string> names_;
  IdMap<BlockId, uint32_t> phiOperandIndex_;
  SourceNames sourceNames_;
  std::unordered_map<std::string_view, BlockId> firstLabelled_;
  ContinuationPrinter continuations_;
  std::set<VariableId> sharedArrays_;
  std::set<ValueId> namedCallees_;
  bool showsExits_ = true;  // to the interpreter
  uint32_t nextNumber_ = 0;
  std::string constants_;  // those that cannot stand as literals where they are used
  std::string body_;
};

}  // namespace

std::string print(const Function& function, const program::Program& program, const MayThrow& mayThrow) {
  return Printer(function, program, mayThrow).print();
}

Spelling spell(const Function& function, const program::Program& program) {
  const MayThrow mayThrow = [](FunctionId) { return true; };
  return Printer(function, program, mayThrow).spell();
}

}  // namespace spillway::ssa
