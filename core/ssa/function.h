#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/short_list.h"
#include "core/ir/op.h"
#include "core/meta/ids.h"
#include "core/meta/registers.h"
#include "core/meta/stopwatch.h"
#include "core/meta/symbol.h"
#include "core/program/program.h"
#include "core/ssa/frame_state.h"
#include "core/ssa/trails.h"

/// The form that the optimiser works on.
///
/// No edge is critical: the successors of a `br` or `switch` have no other predecessor and no phis, so there is always
/// one place for the moves of an edge. Blocks are numbered in the order of the final code, in which a block follows all
/// of its predecessors but those that close a loop.
namespace spillway::ssa {

enum class BlockId : uint32_t {};

constexpr BlockId kEntry{0};

struct Instruction {
  Op op : 8;
  Type type : kTypeBits;

  /// Constant, Print, Switch, State, Snapshot: the place in the function's table of those. Parameter: its number.
  /// Call: the callee. Slot, Release, CheckIndex, Load, Store, LoadLocal, StoreLocal: the variable that is in the
  /// frame. Addr: the bits of its Symbol. Write: 1 if it is volatile. New: the object's size. Get, Set: the field's
  /// offset. Lock, Unlock: how many locks are held outside it. Copy: 1 if it must stay, for the sake of `@register`.
  /// Virtual: an array's length. Lanewise: the Op that it applies.
  uint32_t detail : 30;

  // An access makes its own checks, until a pass shows that it need not.
  uint32_t checksNull : 1;    // of its first operand
  uint32_t checksBounds : 1;  // of its index; NewArray: that its length is not negative

  /// A safepoint's last is its State. A phi's run parallel to its block's predecessors.
  Slice operands;

  VariableId frameVariable() const { return VariableId{detail}; }
  Symbol symbol() const { return Symbol::fromBits(detail); }
  FunctionId callee() const { return FunctionId{detail}; }
  /// Of CallAt and Tail, whose first operand is the callee's address, and of a VaArg for an aggregate.
  PrototypeId prototype() const { return PrototypeId{detail}; }
};
static_assert(sizeof(Instruction) == 16);

using ValueList = ShortList<ValueId>;
using BlockList = ShortList<BlockId>;

struct Block {
  std::string_view label;  // empty where the compiler made it
  ValueList phis;
  ValueList code;  // the last is its terminator
  BlockList predecessors;
  BlockList successors;  // `br`: for not zero, then for zero. `switch`: each once, the default first
  bool isRare = false;   // it is the slow version of a loop, which is not worth optimising
  Trail trail;

  ValueId terminator() const { return code.back(); }
};

struct Variable {
  std::string_view name;
  Type type = Type::None;
  std::optional<uint32_t> arrayLength;
  FunctionId function{};  // where it was written, which inlining makes differ
  VariableId original{};  // its id there
  Reg requested = Reg::None;
  program::SlotOptions slot;
  bool isShadow = false;
};

/// What a `print` shows: texts, and gaps that its operands fill in order.
using PrintItems = std::vector<std::optional<std::string>>;

struct SwitchCases {
  std::vector<uint32_t> successors;  // for each case, its place among the block's
  std::vector<int64_t> keys;         // likewise, ascending. There are none where the cases are for 0, 1, 2 and so on

  size_t size() const { return successors.size(); }
  /// The default is 0.
  uint32_t successorFor(uint64_t bits, Type type) const;
};

class Function {
 public:
  FunctionId id{};
  std::string_view name;
  Line line;
  std::vector<ValueId> parameters;
  Type resultType = Type::None;
  IdMap<VariableId, Variable> variables;
  Stopwatch* stopwatch = nullptr;  // so that the analyses, which any pass may call on, can time themselves

  IdMap<BlockId, Block> blocks;
  IdMap<ValueId, Instruction> values;  // those that are in no block are constants, or are gone
  IdMap<ValueId, Origin> origins;
  std::vector<PrintItems> prints;
  std::vector<SwitchCases> switches;
  std::vector<FrameState> states;
  std::vector<VariableId> stateVariables;
  std::vector<std::vector<uint32_t>> snapshots;  // for each, the offsets of the fields that it gives
  Trails trails;

  /// For a phi and a constant operand of it, the assignment that was folded away: the `i = 1` before a loop.
  std::map<std::pair<ValueId, ValueId>, Origin> constantOrigins;

  /// Makes an instruction that is in no block yet.
  ValueId add(Op op, Type type, std::span<const ValueId> operands, Origin origin, uint32_t detail = 0);

  /// The same again, in no block yet.
  ValueId duplicate(ValueId original);

  /// Makes an instruction another, of the same type. The operands must not be a view of this function's own.
  void rewrite(ValueId value, Op op, std::span<const ValueId> operands);
  void appendOperand(ValueId value, ValueId operand);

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

  /// The operands of a safepoint, but for its State.
  std::span<const ValueId> inputsOf(ValueId safepoint) const {
    return operandsOf(safepoint).first(operandsOf(safepoint).size() - 1);
  }
  ValueId stateOf(ValueId safepoint) const { return operandsOf(safepoint).back(); }
  StateView viewOf(ValueId state) const;

  /// How many elements of an array a load or a store moves: more than one, if that is a vector.
  unsigned elementCountOf(ValueId access) const { return laneCountOf(typeMovedBy(access)); }
  Type typeMovedBy(ValueId access) const {
    return typeOf(access) != Type::None ? typeOf(access) : typeOf(operandsOf(access).back());
  }

  /// Whether a division, an access or an array's allocation has to check an operand.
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
      block.phis.eraseIf(condition);
      block.code.eraseIf(condition);
    }
  }

 private:
  struct Constant {
    Type type;
    uint64_t bits;

    bool operator==(const Constant&) const = default;

    struct Hash {
      size_t operator()(Constant constant) const noexcept {
        return std::hash<uint64_t>()(constant.bits) + static_cast<size_t>(constant.type);
      }
    };
  };

  Slice copyOperandsOf(ValueId value);

  std::vector<ValueId> operandPool_;
  std::vector<uint64_t> constantBits_;
  std::unordered_map<Constant, ValueId, Constant::Hash> constants_;
};

/// The operation whose node size an instruction has. Where its own has none, that is the one that it applies to lanes.
Op sizedOpOf(const Function& function, ValueId value);

NodeSize bucketOf(const Function& function, ValueId value);
inline uint32_t nodeSizeOf(const Function& function, ValueId value) { return valueOf(bucketOf(function, value)); }

/// The sum of the node sizes of its instructions and of the constants that they use.
uint32_t nodeSizeOf(const Function& function);

}  // namespace spillway::ssa
