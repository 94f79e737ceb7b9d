#include "core/lir/printer.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/meta/library.h"
#include "core/meta/runtime_entry.h"

namespace spillway::lir {
namespace {

constexpr auto kOpcodeNames = std::to_array<std::string_view>({"",
                                                               "label",
                                                               "entry",
                                                               "copy",
                                                               "add",
                                                               "divide",
                                                               "guarded_divide",
                                                               "float_min_max",
                                                               "float_select",
                                                               "truncate_float",
                                                               "unsigned_to_float",
                                                               "allocate",
                                                               "allocate_array",
                                                               "unset",
                                                               "grow_stack",
                                                               "shrink_stack",
                                                               "call",
                                                               "call",
                                                               "runtime",
                                                               "trap_if",
                                                               "guard",
                                                               "jump",
                                                               "branch",
                                                               "switch",
                                                               "search",
                                                               "tail",
                                                               "return"});
static_assert(kOpcodeNames.size() == static_cast<size_t>(Opcode::Return) + 1);

class Printer {
 public:
  Printer(const Function& function, const VariableNamer& nameVariable, VRegNamer nameValue)
      : function_(function), nameVariable_(nameVariable), nameValue_(std::move(nameValue)) {}

  std::string print() {
    std::string text;
    for (const BlockId id : function_.blocks.ids()) {
      const Block& block = function_.blocks[id];
      text += fmt::format("{:>5}  b{}:{}{}\n", block.instructions.first, indexOf(id), block.label.empty() ? "" : "  ; ",
                          block.label);
      for (const Phi& phi : function_.phisOf(id))
        text += fmt::format("{:9}{} = phi {}\n", "", name(phi.result), inputsOf(phi, id));
      for (uint32_t index = block.instructions.first + 1; index < block.instructions.end(); ++index) {
        const bool isLast = index + 1 == block.instructions.end();
        text += fmt::format("{:>5}    {}{}\n", index, textOf(function_.instructions[index]),
                            isLast ? successorsOf(id) : "");
      }
    }
    return text;
  }

  std::vector<std::string> printInstructions() const {
    std::vector<std::string> texts;
    for (const BlockId id : function_.blocks.ids()) {
      const Block& block = function_.blocks[id];
      std::vector<std::string> phis;
      for (const Phi& phi : function_.phisOf(id)) phis.push_back(name(phi.result));
      texts.push_back(
          fmt::format("b{}:{}", indexOf(id), phis.empty() ? "" : fmt::format(" {} = phi", fmt::join(phis, ", "))));
      for (uint32_t index = block.instructions.first + 1; index < block.instructions.end(); ++index)
        texts.push_back(textOf(function_.instructions[index]));
      texts.back() += successorsOf(id);
    }
    return texts;
  }

 private:
  std::string name(VReg vreg) const { return nameValue_(vreg); }

  std::string inputsOf(const Phi& phi, BlockId block) const {
    std::vector<std::string> inputs;
    for (const BlockId from : function_.predecessors[block])
      inputs.push_back(fmt::format("b{}: {}", indexOf(from), name(function_.inputFrom(from, phi))));
    return fmt::format("{}", fmt::join(inputs, ", "));
  }

  std::string successorsOf(BlockId block) const {
    std::vector<std::string> names;
    for (const BlockId successor : function_.successors[block]) names.push_back(fmt::format("b{}", indexOf(successor)));
    const Instruction& last = function_.instructions[function_.blocks[block].instructions.end() - 1];
    if (last.opcode == Opcode::Branch && last.isInverted) std::reverse(names.begin(), names.end());
    return names.empty() ? "" : fmt::format(" -> {}", fmt::join(names, ", "));
  }

  static std::string nameOfCallee(Symbol callee) {
    return callee.is() == Symbol::Is::Library ? symbolOf(LibraryId{callee.index()}).name
                                              : fmt::format("#{}", callee.index());
  }

  std::string headOf(const Instruction& instruction) const {
    std::string head(kOpcodeNames[static_cast<size_t>(instruction.opcode)]);
    if (instruction.opcode == Opcode::Machine || instruction.mnemonic != amd64::Mnemonic{}) {
      if (!head.empty()) head += '.';
      for (const char letter : nameOf(instruction.mnemonic)) head += asciiLower(letter);
    }
    if (instruction.test.condition != FlagTest().condition) {
      head += fmt::format(".{}{}", nameOf(instruction.test.condition), instruction.test.orUnordered ? "|p" : "");
    }
    if (instruction.mask != Memory::kNoOperand) head += instruction.zeroes ? ".zeroing" : ".masked";
    if (instruction.opcode == Opcode::Call) head += fmt::format(" #{}", instruction.target);
    if (instruction.arguments[0].is == Argument::Is::Absent) {
      if (instruction.opcode == Opcode::CallAt) head += ' ' + nameOfCallee(Symbol::fromBits(instruction.target));
      if (instruction.opcode == Opcode::TailCall)
        head += ' ' + nameOfCallee(function_.tailCalls[instruction.target].callee);
    }
    if (instruction.opcode == Opcode::CallRuntime || instruction.opcode == Opcode::TrapIf) {
      head += fmt::format(" ({})", nameOf(instruction.runtimeEntry()));
    }
    return head;
  }

  std::string textOf(const Operand& operand) const {
    switch (operand.constraint) {
      case Constraint::Register:
        break;
      case Constraint::Any:
        return name(operand.vreg) + ":any";
      case Constraint::Kept:
        return name(operand.vreg) + ":state";
      case Constraint::Tied:
        return name(operand.vreg) + ":tied";
      case Constraint::Fixed:
        return fmt::format("{}:{}", name(operand.vreg),
                           operand.fixed.isRegister() ? nameOf(operand.fixed.reg()) : "stack");
    }
    return name(operand.vreg);
  }

  std::string nameOfOutgoing(SlotId id) const {
    const Slot& slot = function_.slots[id];
    if (!slot.isPointedAt()) return fmt::format("outgoing {}", slot.stackOffset);
    return slot.passed == Passed::Result ? "result" : fmt::format("copy {}", indexOf(id));
  }

  std::string memoryOf(const Instruction& instruction) const {
    const Memory& memory = instruction.memory;
    const std::span<const Operand> operands = function_.operandsOf(instruction);
    std::vector<std::string> terms;
    if (memory.data != kNo<DataId>) terms.emplace_back(function_.data[memory.data].symbol ? "symbol" : "data");
    if (memory.slot != kNo<SlotId>) {
      const Slot& slot = function_.slots[memory.slot];
      if (slot.variable != kNo<VariableId>) terms.emplace_back(nameVariable_(slot.variable));
      if (slot.role == SlotRole::Outgoing) terms.push_back(nameOfOutgoing(memory.slot));
      if (slot.role == SlotRole::Home) terms.emplace_back("home");
      if (slot.role == SlotRole::Received) terms.emplace_back("received");
      if (slot.role == SlotRole::Argument && slot.variable == kNo<VariableId>) terms.emplace_back("incoming");
      if (slot.role == SlotRole::Lock) terms.emplace_back("lock");
    }
    if (memory.base != Memory::kNoOperand) terms.push_back(name(operands[memory.base].vreg));
    if (memory.index != Memory::kNoOperand)
      terms.push_back(fmt::format("{}*{}", name(operands[memory.index].vreg), memory.scale));
    if (memory.displacement != 0) terms.push_back(std::to_string(memory.displacement));
    return fmt::format("[{}]", fmt::join(terms, " + "));
  }

  std::string textOf(const Instruction& instruction) const {
    std::vector<std::string> results;
    std::vector<std::string> inputs;
    const std::span<const Operand> operands = function_.operandsOf(instruction);
    for (size_t i = 0; i < operands.size(); ++i) {
      if (i != instruction.memory.base && i != instruction.memory.index)
        (operands[i].access == Access::Use ? inputs : results).push_back(textOf(operands[i]));
    }
    for (const Argument& argument : instruction.arguments) {
      if (argument.is == Argument::Is::Immediate) inputs.push_back(std::to_string(instruction.immediate));
      if (argument.is == Argument::Is::Memory)
        inputs.insert(&argument == instruction.arguments.data() ? inputs.begin() : inputs.end(), memoryOf(instruction));
    }
    return fmt::format("{}{}{}{}{}", fmt::join(results, ", "), results.empty() ? "" : " = ", headOf(instruction),
                       inputs.empty() ? "" : " ", fmt::join(inputs, ", "));
  }

  const Function& function_;
  const VariableNamer& nameVariable_;
  VRegNamer nameValue_;
};

}  // namespace

std::string nameOf(VReg vreg, const Function& function, const VariableNamer& nameVariable) {
  const VRegInfo& info = function.vregs[vreg];
  if (info.isConstant) return fmt::format("{:#x}", info.bits);
  if (info.pointee != kNo<VariableId>) return fmt::format("&{}.{}", nameVariable(info.pointee), indexOf(vreg));
  if (info.variable == kNo<VariableId>) return fmt::format("v{}", indexOf(vreg));
  return fmt::format("{}.{}", nameVariable(info.variable), indexOf(vreg));
}

std::string print(const Function& function, const VariableNamer& nameVariable) {
  return Printer(function, nameVariable, [&](VReg vreg) { return nameOf(vreg, function, nameVariable); }).print();
}

std::vector<std::string> printInstructions(const Function& function, const VariableNamer& nameVariable,
                                           const VRegNamer& nameValue) {
  return Printer(function, nameVariable, nameValue).printInstructions();
}

}  // namespace spillway::lir
