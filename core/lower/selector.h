#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "core/amd64/convention.h"
#include "core/lir/builder.h"
#include "core/meta/runtime_entry.h"
#include "core/program/program.h"
#include "core/ssa/function.h"

namespace spillway::lower {

using amd64::Condition;
using amd64::Mnemonic;
using lir::Opcode;
using lir::Spec;
using lir::VReg;
using ssa::ValueId;

/// The size at which integers of a type are worked on. The bits above a narrow value's own are junk that nothing reads.
constexpr uint8_t workingSize(Type type) { return std::max<uint8_t>(sizeOf(type), 4); }

enum class Extension : uint8_t { Zero, Sign };

/// A ptr as a machine's address has it.
struct PointerParts {
  ValueId base;
  ValueId index = kNo<ValueId>;  // an i64, or an i32 whose register has a zero upper half
  uint8_t scale = 1;
  int32_t displacement = 0;
};

/// What the rules of instruction selection share: the function, and ways to get a value as an operand.
///
/// Selection runs backwards, so each value's users come before it. A user either asks for the value, or absorbs it into
/// an address, a memory operand or a condition. A value that nobody has asked for then needs no code of its own.
///
/// Whatever may add an instruction is written in a statement of its own or in a braced list, never as one of a call's
/// several arguments: compilers evaluate those in different orders, and the bytes must not depend on which built us.
class Selector : public lir::Builder {
 public:
  Selector(const ssa::Function& source, const program::Program& whole, const Options& settings, lir::Function& target);

  const ssa::Function& ssa;
  const program::Program& program;
  const Options& options;
  lir::Function& lir;
  /// For a parameter that is an aggregate, the registers that the entry is to define.
  std::map<ValueId, std::vector<VReg>> arrivals;

  /// Starts on the instructions for one value.
  void begin(ValueId root);

  bool isWanted(ValueId value) const { return facts_[value].isWanted; }
  /// Whether it needs instructions of its own, once all its users have theirs.
  bool hasCode(ValueId value) const;
  bool hasAvx() const { return options.cpu >= Cpu::V3; }
  bool hasBmi() const { return options.cpu >= Cpu::V3; }

  /// The register that an instruction defines its value in.
  static VReg resultOf(ValueId value) { return VReg{indexOf(value)}; }

  /// The value as the source of a move, which may be a constant. A fixed address may be computed anew for it.
  VReg movable(ValueId value);
  /// The value's own register, for which no instruction is added here.
  VReg wanted(ValueId value);

  VReg inRegister(ValueId value);
  VReg constantInRegister(Kind kind, uint64_t bits);

  /// A register, a spill slot, an absorbed load or a float constant. Memory is never read beyond the value's own size.
  Spec registerOrMemory(ValueId value, uint8_t size);
  Spec registerMemoryOrImmediate(ValueId value, uint8_t size);

  /// An integer constant that fits an instruction's immediate, sign-extended from its type.
  std::optional<int32_t> immediateOf(ValueId value) const;

  /// Whether an access's index is a sum whose constant goes into the displacement.
  bool foldsAddend(ValueId access) const { return facts_[access].foldsAddend; }

  /// Widens an integer into `out`, to 4 or 8 bytes.
  void extendInto(VReg out, ValueId value, uint8_t size, Extension extension);

  /// The integer with all of `size` bytes meaningful. It takes no instruction where they already are.
  VReg extended(ValueId value, uint8_t size, Extension extension);

  /// Whether a value is an `op` that the present instruction is free to compute for itself.
  bool canAbsorb(ValueId value, Op op) const;
  bool canAbsorbLoad(ValueId value) const;
  /// Whether nothing else has written memory between it and the present instruction.
  bool isLatestWrite(ValueId value) const;

  /// The memory that a load or store reaches.
  Spec addressOf(ValueId access);
  /// The memory that a ptr points at, with as much of the ptr's computation folded in as is worth it.
  Spec pointedAtBy(ValueId pointer, uint8_t size);
  /// How `user` takes a ptr apart. That may be the ptr's own instruction.
  PointerParts partsOf(ValueId pointer, ValueId user) const;
  /// Where a ptr is a constant distance from a symbol or from a slot in the frame.
  std::optional<PointerParts> asFixedAddress(ValueId pointer) const;
  Spec memoryAt(const PointerParts& parts, uint8_t size);

  lir::SlotId slotOf(VariableId variable);
  bool hasSlot(VariableId variable) const { return variableSlots_[variable] != kNo<lir::SlotId>; }
  /// The first of the slots that an argument takes.
  lir::SlotId outgoingSlot(uint32_t stackOffset, uint32_t size);
  /// A call's slot number `rank` among those of a shape whose address it passes. All calls share them.
  lir::SlotId pointedSlot(const lir::Slot& shape, uint32_t rank);
  /// The address at which the caller wants the result, if that goes by address.
  VReg resultAddress();
  /// The slot of the lock that is taken while `depth` others are held.
  lir::SlotId lockSlot(uint32_t depth);

  /// What loads or stores a value of this type, if that does not live in a general register.
  std::optional<Mnemonic> vectorOrMaskMove(Type type) const;
  void store(const Spec& address, ValueId value);
  void trapIf(Condition condition, RuntimeEntry trap);

  /// `out = a op b`, in two addresses or three.
  lir::Instruction& addFloatBinary(Mnemonic mnemonic, VReg out, VReg a, const Spec& b);

  /// `out = op a`, for an instruction that keeps the rest of a register. It keeps the operand's, and so waits for no
  /// other.
  void addFloatUnary(Mnemonic mnemonic, VReg out, ValueId a, std::optional<int> mode = std::nullopt);

  /// The single or the double form of an SSE instruction, or its AVX twin where there is AVX.
  Mnemonic floatMnemonic(Mnemonic single, Mnemonic twice, Type type) const {
    return vectorMnemonic(type == Type::F32 ? single : twice);
  }
  Mnemonic vectorMnemonic(Mnemonic sse) const { return hasAvx() ? amd64::avxTwin(sse) : sse; }

 private:
  struct Facts {
    ssa::BlockId block = kNo<ssa::BlockId>;
    uint32_t writesBefore = 0;                   // a load can move to any instruction of its block with the same count
    ssa::BlockId indexesIn = kNo<ssa::BlockId>;  // the latest block in which it has been an index
    uint32_t callsBefore = 0;
    uint8_t useCount = 0;      // up to 2, which stands for any more
    bool foldsAddend = false;  // of an access: its index is a sum whose constant can go into the displacement
    bool isWanted = false;
    bool onlyAddresses = false;    // all its users are raw accesses that can fold it into their addresses
    bool hasZeroUpperHalf = true;  // of an i32
  };

  void gatherFacts();
  void noteIndexOf(ValueId access, ssa::BlockId block);
  void findPartsOfAddresses();
  bool canFold(ValueId part, ValueId user) const;
  void takeIndex(ValueId distance, ValueId user, PointerParts& parts) const;
  bool isInFrame(ValueId pointer) const;
  bool isCheaperAnew(ValueId pointer) const;
  void findZeroUpperHalves();
  bool leavesUpperHalfZero(ValueId value) const;
  Spec addressInFrame(ValueId access);
  Spec addressOfElement(ValueId access);

  IdMap<ValueId, Facts> facts_;
  IdMap<VariableId, lir::SlotId> variableSlots_;
  std::vector<lir::SlotId> outgoingSlots_;  // one for each word, which all calls share
  std::map<std::tuple<Passed, Kind, uint32_t, uint32_t>, lir::SlotId> pointedSlots_;
  std::vector<lir::SlotId> lockSlots_;
  VReg resultAddress_ = kNo<VReg>;
  ValueId root_{};
};

// The rules, a file for each family. Each adds the instructions for one value, first to last.

void lowerInteger(Selector& selector, ValueId value);
void lowerFloat(Selector& selector, ValueId value);
void lowerFma(Selector& selector, ValueId value);
void lowerConversion(Selector& selector, ValueId value);
void lowerSaturatingSum(Selector& selector, ValueId value);
void lowerSaturatingNarrow(Selector& selector, ValueId value);
void lowerVector(Selector& selector, ValueId value);

void lowerComparison(Selector& selector, ValueId value);
void lowerSelect(Selector& selector, ValueId value);
void lowerBranch(Selector& selector, ValueId value);
void lowerSwitch(Selector& selector, ValueId value, const ssa::Block& block);

void lowerAddress(Selector& selector, ValueId value);
void lowerSlot(Selector& selector, ValueId value);
void lowerRelease(Selector& selector, ValueId value);
void lowerIndexCheck(Selector& selector, ValueId value);
void lowerCopyBytes(Selector& selector, ValueId value);
void lowerFill(Selector& selector, ValueId value);
void lowerLoad(Selector& selector, ValueId value);
void lowerStore(Selector& selector, ValueId value);
void lowerChecks(Selector& selector, ValueId access);
void lowerNew(Selector& selector, ValueId value);
void lowerCollect(Selector& selector, ValueId value);
void lowerLock(Selector& selector, ValueId value);
void lowerUnlock(Selector& selector, ValueId value);
void lowerGuard(Selector& selector, ValueId value);
void lowerDeoptimise(Selector& selector, ValueId value);

// Blocks of memory. The sizes of the two addresses do not matter.
void copyMemory(Selector& selector, const Spec& to, const Spec& from, uint64_t bytes);
void fillMemory(Selector& selector, const Spec& to, uint8_t byte, uint64_t bytes);
/// With `rep stosb`. The last two may be constants.
void fillWithStringStore(Selector& selector, VReg start, VReg byte, VReg bytes);

/// Works out where the function's own arguments and result travel. The rules for its entry and its returns need that.
void layOutOwnCall(Selector& selector);
void lowerEntry(Selector& selector);
void lowerParameter(Selector& selector, ValueId value);
void lowerCall(Selector& selector, ValueId value);
void lowerTail(Selector& selector, ValueId value);
void lowerVaStart(Selector& selector, ValueId value);
void lowerVaArg(Selector& selector, ValueId value);
void lowerPrint(Selector& selector, ValueId value);
void lowerReturn(Selector& selector, ValueId value);

/// Does the arithmetic that `add_overflows` or one of its kin asks about, and gives what the flags show if it
/// overflows.
Condition testOverflow(Selector& selector, ValueId question);

/// Converts between an i64 and a float that is no value of the program, but a vector's lane.
VReg convertLane(Selector& selector, Op conversion, Type from, Type to, VReg lane);

/// Makes the instruction that was added last the safepoint of `value`, and gives it what that state needs as operands.
void attachState(Selector& selector, ValueId value);

// Before and after all of that.
void startTrails(Selector& selector);
void finishTrails(Selector& selector);

}  // namespace spillway::lower
