#include "core/lir/builder.h"

#include <algorithm>

#include "core/base/bits.h"
#include "core/base/check.h"

namespace spillway::lir {
namespace {

using amd64::Mnemonic;

bool readsFlags(const Instruction& instruction) {
  if (instruction.opcode == Opcode::Machine)
    return instruction.mnemonic == Mnemonic::Cmovcc || instruction.mnemonic == Mnemonic::Setcc;
  return instruction.opcode == Opcode::Branch || instruction.opcode == Opcode::TrapIf ||
         instruction.opcode == Opcode::Guard || instruction.opcode == Opcode::FloatSelect;
}

/// The instructions whose flags lowering goes on to test.
bool producesFlags(const Instruction& instruction) {
  if (instruction.opcode != Opcode::Machine) return false;
  switch (instruction.mnemonic) {
    case Mnemonic::Cmp:
    case Mnemonic::Test:
    case Mnemonic::Add:
    case Mnemonic::Sub:
    case Mnemonic::Mul:
    case Mnemonic::Imul:
    case Mnemonic::Neg:
    case Mnemonic::Bsf:
    case Mnemonic::Bsr:
    case Mnemonic::Ucomiss:
    case Mnemonic::Ucomisd:
    case Mnemonic::Vucomiss:
    case Mnemonic::Vucomisd:
      return true;
    default:
      return false;
  }
}

}  // namespace

Instruction& Builder::add(Opcode opcode, std::span<const Spec> specs) {
  Instruction& instruction = function_.instructions.emplace_back();
  instruction.opcode = opcode;
  instruction.line = origin_.line;
  if (function_.trails.areKept()) function_.trails.cues.push_back(origin_.cue);
  instruction.operands.first = static_cast<uint32_t>(function_.operands.size());
  size_t argumentCount = 0;
  for (const Spec& spec : specs) {
    const Argument argument = place(spec, instruction);
    if (argument.is != Argument::Is::Absent) instruction.arguments[argumentCount++] = argument;
  }
  return instruction;
}

Instruction& Builder::add(Opcode opcode, Mnemonic mnemonic, std::initializer_list<Spec> specs) {
  Instruction& instruction = add(opcode, specs);
  instruction.mnemonic = mnemonic;
  return instruction;
}

inline Argument Builder::place(const Spec& spec, Instruction& instruction) {
  switch (spec.is) {
    case Spec::Is::Implicit:
      addOperand(spec.operand, instruction);
      return {};
    case Spec::Is::Mask:
      instruction.mask = addOperand(spec.operand, instruction);
      return {};
    case Spec::Is::FirstAgain:
      return Argument{.is = Argument::Is::Operand, .size = spec.size};
    case Spec::Is::Immediate:
      require(fits<int32_t>(spec.immediate), "only a move can take a constant of 64 bits");
      instruction.immediate = static_cast<int32_t>(spec.immediate);
      return Argument{Argument::Is::Immediate};
    case Spec::Is::Memory:
      instruction.memory = spec.memory;
      if (spec.base != kNo<VReg>) instruction.memory.base = addOperand({spec.base}, instruction);
      if (spec.index != kNo<VReg>) instruction.memory.index = addOperand({spec.index}, instruction);
      return Argument{.is = Argument::Is::Memory, .size = spec.size};
    case Spec::Is::Operand:
      break;
  }
  const uint8_t index = addOperand(spec.operand, instruction);
  if (spec.tied != kNo<VReg>) {
    require(index == 0, "only the first operand can reuse another");
    addOperand({spec.tied, Access::Use, Constraint::Tied}, instruction);
  }
  return Argument{.is = Argument::Is::Operand, .operand = index, .size = spec.size};
}

uint8_t Builder::addOperand(const Operand& operand, Instruction& instruction) {
  function_.operands.push_back(operand);
  return static_cast<uint8_t>(instruction.operands.count++);
}

void Builder::reverseFrom(size_t first) {
  const auto start = static_cast<ptrdiff_t>(first);
  std::reverse(function_.instructions.begin() + start, function_.instructions.end());
  if (function_.trails.areKept()) std::reverse(function_.trails.cues.begin() + start, function_.trails.cues.end());
}

Spec Builder::dataConstant(uint64_t bits, uint8_t size) {
  return inData(function_.data.add(Data::ofBits(bits, size)), size);
}

Spec Builder::atSymbol(Symbol symbol, uint8_t size, int32_t displacement) {
  Spec memory = inData(function_.data.add({.symbol = symbol}), size);
  memory.memory.displacement = displacement;
  return memory;
}

void markLiveFlags(Function& function) {
  bool areLive = false;
  for (auto instruction = function.instructions.rbegin(); instruction != function.instructions.rend(); ++instruction) {
    areLive = readsFlags(*instruction) || (areLive && !producesFlags(*instruction));
    instruction->flagsAreLive = areLive;
  }
}

}  // namespace spillway::lir
