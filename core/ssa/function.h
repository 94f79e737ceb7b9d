#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/ir/ids.h"
#include "core/ir/op.h"

/// The form that the optimiser works on.
///
/// No edge is critical: the successors of a `br` or `switch` have no other predecessor and no phis, so there is always
/// one place for the moves of an edge. Blocks are numbered in the order of the final code, in which a block follows all
/// of its predecessors but those that close a loop.
namespace spillway::ssa {

/// An instruction, and the value that it gives.
enum class ValueId : uint32_t {};
enum class BlockId : uint32_t {};

constexpr BlockId kEntry{0};

struct Instruction {
  Op op = Op::Constant;
  Type type = Type::None;

  /// Constant, Print, Switch: the place in the function's table of those. Parameter: its number. Call: the callee.
  /// Slot, Load, Store, LoadLocal, StoreLocal: the variable that is in the frame.
  uint32_t detail = 0;

  /// A phi's run parallel to its block's predecessors.
  Slice operands;

  VariableId frameVariable() const { return VariableId{detail}; }
  FunctionId callee() const { return FunctionId{detail}; }
};
static_assert(sizeof(Instruction) == 16);

struct Block {
  std::string_view label;  // empty where the compiler made it
  std::vector<ValueId> phis;
  std::vector<ValueId> code;  // the last is its terminator
  std::vector<BlockId> predecessors;
  std::vector<BlockId> successors;  // `br`: for not zero, then for zero. `switch`: each once, the default first

  ValueId terminator() const { return code.back(); }
};

struct Variable {
  std::string_view name;
  Type type = Type::None;
  std::optional<uint32_t> arrayLength;
};

/// What a `print` shows: texts, and gaps that its operands fill in order.
using PrintItems = std::vector<std::optional<std::string>>;

/// For each case of a `switch`, its place among the block's successors.
using SwitchCases = std::vector<uint32_t>;

class Function {
 public:
  std::string_view name;
  uint32_t line = 0;
  std::vector<ValueId> parameters;
  Type resultType = Type::None;
  IdMap<VariableId, Variable> variables;

  IdMap<BlockId, Block> blocks;
  IdMap<ValueId, Instruction> values;  // those that are in no block are constants, or are gone
  IdMap<ValueId, Origin> origins;
  std::vector<PrintItems> prints;
  std::vector<SwitchCases> switches;

  /// For a phi and a constant operand of it, the line of the assignment that was folded away: the `i = 1` before a
  /// loop.
  std::map<std::pair<ValueId, ValueId>, uint32_t> constantLines;

  /// Makes an instruction that is in no block yet.
  ValueId add(Op op, Type type, std::span<const ValueId> operands, Origin origin, uint32_t detail = 0);

  /// Constants are in no block, and there is one of each.
  ValueId constant(Type type, uint64_t bits);

  void reserve(size_t valueCount);

  std::span<const ValueId> operandsOf(ValueId value) const { return values[value].operands.of(operandPool_); }
  std::span<ValueId> operandsOf(ValueId value) { return values[value].operands.of(operandPool_); }
  ValueId operand(ValueId value, size_t index) const { return operandsOf(value)[index]; }
  Op opOf(ValueId value) const { return values[value].op; }
  Type typeOf(ValueId value) const { return values[value].type; }

  bool isConstant(ValueId value) const { return opOf(value) == Op::Constant; }
  uint64_t bitsOf(ValueId value) const { return constantBits_[values[value].detail]; }
  bool isConstant(ValueId value, uint64_t bits) const { return isConstant(value) && bitsOf(value) == bits; }

  uint32_t arrayLengthOf(ValueId access) const { return *variables[values[access].frameVariable()].arrayLength; }

  /// Whether a division or an array access has to check its operand.
  bool mayTrap(ValueId value) const;

  /// The place of `from` among the predecessors of the one block that it jumps to, for each block that jumps.
  IdMap<BlockId, uint32_t> phiOperandIndices() const;

  template <class Visit>
  void forEachInstruction(Visit visit) const {
    for (const BlockId block : blocks.ids()) {
      for (const ValueId phi : blocks[block].phis) visit(block, phi);
      for (const ValueId value : blocks[block].code) visit(block, value);
    }
  }

  /// Drops from their blocks the instructions for which `condition` holds.
  template <class Condition>
  void removeIf(Condition condition) {
    for (Block& block : blocks) {
      std::erase_if(block.phis, condition);
      std::erase_if(block.code, condition);
    }
  }

 private:
  std::vector<ValueId> operandPool_;
  std::vector<uint64_t> constantBits_;
  std::array<std::unordered_map<uint64_t, ValueId>, kScalarTypeCount> constants_;
};

/// The sum of the node sizes of its instructions and of the constants that they use.
uint32_t nodeSizeOf(const Function& function);

}  // namespace spillway::ssa
