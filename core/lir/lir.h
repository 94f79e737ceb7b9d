#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/amd64/instruction.h"
#include "core/base/grouped.h"
#include "core/frame/slot_role.h"
#include "core/ir/remark.h"
#include "core/lir/ids.h"
#include "core/lir/trails.h"
#include "core/meta/call_layout.h"
#include "core/meta/ids.h"
#include "core/meta/runtime_entry.h"
#include "core/meta/safepoint.h"
#include "core/meta/symbol.h"

/// Machine instructions on virtual registers, still in SSA form and with no critical edges.
///
/// What an instruction needs of the register allocator is data in its operands, so the allocator knows no opcodes.
namespace spillway::lir {

struct VRegInfo {
  Kind kind = Kind::Qword;
  bool isConstant = false;  // it is never defined and takes no register: only a move can read it
  bool isReference = false;
  VariableId variable = kNo<VariableId>;
  uint64_t bits = 0;
  VariableId pointee = kNo<VariableId>;  // of the address by which an argument is passed
};

/// Where a value is.
class Location {
 public:
  constexpr Location() = default;
  constexpr Location(Reg reg) : Location(Is::Register, static_cast<uint32_t>(reg)) {}
  constexpr Location(SlotId slot) : Location(Is::Slot, indexOf(slot)) {}
  static constexpr Location constant(VReg vreg) { return {Is::Constant, indexOf(vreg)}; }

  bool exists() const { return is() != Is::Nowhere; }
  bool isRegister() const { return is() == Is::Register; }
  bool isSlot() const { return is() == Is::Slot; }
  bool isConstant() const { return is() == Is::Constant; }

  Reg reg() const { return static_cast<Reg>(index()); }
  SlotId slot() const { return SlotId{index()}; }
  VReg constant() const { return VReg{index()}; }

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the generated `<=> 0` for a null pointer.
  auto operator<=>(const Location&) const = default;

 private:
  enum class Is : uint32_t { Nowhere, Register, Slot, Constant };

  constexpr Location(Is is, uint32_t index) : bits_(index << 2 | static_cast<uint32_t>(is)) {}
  Is is() const { return static_cast<Is>(bits_ & 3); }
  uint32_t index() const { return bits_ >> 2; }

  uint32_t bits_ = 0;
};

/// Some bytes of the stack. Their offset is known only once the frame map has laid them all out.
struct Slot {
  SlotRole role;
  Kind kind = Kind::Qword;
  uint32_t count = 1;                     // StackArray: its length
  uint32_t stackOffset = 0;               // Argument, Home, Outgoing: where the convention puts it, if it says
  VariableId variable = kNo<VariableId>;  // Local, StackArray, Argument
  Reg saved = Reg::None;                  // SavedRegister
  Passed passed = Passed::Value;
  bool holdsReference = false;  // Local
  uint16_t alignment = 1;       // that a `slot` asks for

  bool isPointedAt() const { return spillway::isPointedAt(passed); }
  uint64_t size() const { return uint64_t{count} * sizeOf(kind); }
};

/// Inlined calls share no variable that has a slot, so those are numbered as their locals are.
inline LocalId localIn(const Slot& slot) { return LocalId{indexOf(slot.variable)}; }

/// What an address based on rip reaches: bytes that go behind the function's code, or else a symbol.
struct Data {
  std::string bytes;
  uint32_t alignment = 1;
  std::optional<Symbol> symbol;

  /// A number, padded with zeros to `size` bytes and aligned to that.
  static Data ofBits(uint64_t bits, uint8_t size) {
    Data data = {std::string(size, '\0'), size};
    for (size_t i = 0; i < size && i < sizeof bits; ++i) data.bytes[i] = static_cast<char>(bits >> (8 * i));
    return data;
  }
};

enum class Access : uint8_t {
  Use,
  Def,       // written after every use has been read, so it may share a register with one
  EarlyDef,  // written while uses are still to be read; a temporary is one that nothing uses
};

enum class Constraint : uint8_t {
  Any,       // a register, or the value's spill slot
  Register,  // any register of its class
  Fixed,     // `Operand::fixed`, by way of a copy before a use or after a def
  Tied,      // a use that is first copied into operand 0, which the instruction then changes
  Kept,      // anywhere, like Any, but only a safepoint's state wants it: that is no reason to have it in a register
};

struct Operand {
  VReg vreg = kNo<VReg>;
  Access access = Access::Use;
  Constraint constraint = Constraint::Register;
  Location fixed;
};

/// One of an instruction's operands as the assembler sees it.
struct Argument {
  enum class Is : uint8_t { Absent, Operand, Immediate, Memory };

  Is is : 2;
  uint8_t operand : 6;
  uint8_t size = 0;
};

/// An instruction's one address: in a slot, in the data, or (for `lea`) made of registers alone.
struct Memory {
  static constexpr uint8_t kNoOperand = 0xff;

  SlotId slot = kNo<SlotId>;
  DataId data = kNo<DataId>;
  int32_t displacement = 0;
  uint8_t base = kNoOperand;
  uint8_t index = kNoOperand;
  uint8_t scale = 1;
};

/// All but Machine expand into a sequence, or into something that depends on the registers chosen.
enum class Opcode : uint8_t {
  Machine,          // `mnemonic`, on the arguments. A store for a callee is of its parameter `target`
  Label,            // starts each block, and gives the moves of an edge a place
  Entry,            // defines the parameters
  Copy,             // its tied operand is all that it needs
  Add,              // out, a, b: `add` where out is a or b, else `lea`
  Divide,           // `mnemonic` by argument 0, with rdx prepared
  GuardedDivide,    // the same, but around the -1 on which `idiv` would fault
  FloatMinMax,      // out, b: `mnemonic`, put right for NaN and zeros
  FloatSelect,      // out, b: keeps out, which may also be a vector or a mask, if `test` holds
  TruncateFloat,    // out, x: to a signed integer, saturating
  UnsignedToFloat,  // out, x, temporary: from 64 bits
  Allocate,         // out, temporary: the object `target`, whose size is a constant
  AllocateArray,    // out, length: the array `target`, by way of rax, rcx and rdi
  Unset,            // out: has whatever its register had
  GrowStack,        // out, bytes, temporary: makes room for the slot whose record is its memory
  ShrinkStack,      // gives that room back
  Call,             // of the function `target`
  CallAt,           // of its argument, or without one of the Symbol `target`
  CallRuntime,      // of the RuntimeEntry `target`
  TrapIf,           // goes to the RuntimeEntry `target` if `test` holds
  Guard,            // deoptimises unless `test` holds, or if it `isInverted` where it does
  Jump,
  Branch,    // to the first successor if `test` holds, or if it `isInverted` to the second
  Switch,    // index: by the table `target`, with two temporaries unless that is short
  Search,    // number: among the runs of keys `target`, with two temporaries if it has a table or a wide key
  TailCall,  // the function's `tailCalls[target]`: of its argument, if it has one
  Return,
};

/// A switch with fewer cases compares with each.
constexpr size_t kLeastJumpTable = 4;

/// Keys that follow each other, with a block for each. One alone is compared with, and more have a jump table.
struct KeyRun {
  int64_t first = 0;
  std::vector<BlockId> targets;

  bool hasTable() const { return targets.size() > 1; }
};

/// A search compares with each of so many runs, and halves any more.
constexpr size_t kMostRunsInTurn = 3;

/// What the flags must show. After `ucomisd`, "not equal" also holds where parity marks a NaN.
struct FlagTest {
  amd64::Condition condition = amd64::Condition::O;
  bool orUnordered = false;
};

struct Instruction {
  Opcode opcode = Opcode::Machine;
  uint8_t mask = Memory::kNoOperand;
  amd64::Mnemonic mnemonic{};
  FlagTest test;
  bool isInverted : 1 = false;
  bool commutes : 1 = false;      // the allocator may exchange operands 1 and 2
  bool zeroes : 1 = false;        // the lanes that its mask does not pick
  bool flagsAreLive : 1 = false;  // so a move before it must not zero with `xor`
  std::array<Argument, amd64::kMaxOperands> arguments{};
  Line line;
  uint32_t target = 0;
  SafepointId safepoint = kNo<SafepointId>;
  Slice operands;
  Memory memory;
  int32_t immediate = 0;
  RegisterSet clobbers;  // lost from the instruction's start, so no use is in one unless it is fixed there

  bool writesMemory() const {
    const bool onlyReads = mnemonic == amd64::Mnemonic::Cmp || mnemonic == amd64::Mnemonic::Test;
    const bool isString = mnemonic == amd64::Mnemonic::Stosb || mnemonic == amd64::Mnemonic::Movsb;
    return opcode == Opcode::Machine && ((arguments[0].is == Argument::Is::Memory && !onlyReads) || isString);
  }
  bool callsFunction() const {
    return opcode == Opcode::Call || opcode == Opcode::CallAt || opcode == Opcode::TailCall;
  }
  RuntimeEntry runtimeEntry() const { return static_cast<RuntimeEntry>(target); }
};
static_assert(sizeof(Instruction) == 64, "a cache line");

/// What goes in memory is made ready in the outgoing area, as for any call, since the function's own arguments may
/// still be needed. It then moves to their place.
struct TailCall {
  Symbol callee;
  CallLayout layout;
  /// The function's own arguments take less room, so it has to find out whether its caller has left more.
  bool mayLackRoom = false;
};

struct NewObject {
  Type type;
  uint32_t length = 0;  // of an array, if it is a constant
  uint32_t size = 0;    // likewise
};

/// A RecordedValue whose place is still to be decided.
struct StateValue {
  enum class Is : uint8_t {
    Operand,   // the instruction's operand number `index`
    Constant,  // the VReg `index`
    Slot,      // a stack array, or a variable that lives in the slot `index`
    Virtual,   // the safepoint's object number `index`
  };

  Is is = Is::Operand;
  Type type = Type::None;
  uint32_t index = 0;
  uint32_t subject = 0;  // as in RecordedValue, but a lock has its SlotId
};

struct Safepoint {
  SafepointKind kind = SafepointKind::Call;
  bool hasLocals = false;
  Slice frames;   // of the function's stateFrames
  Slice objects;  // of its stateObjects
  Slice values;   // of its stateValues: all that those two have
};

/// A value that is to spend all its life in one register, if nothing else needs that meanwhile.
struct Request {
  VReg vreg;
  Reg reg;
  bool isBinding;  // or else it would only save a move
};

struct Phi {
  VReg result;
  Slice inputs;  // parallel to the block's predecessors
};

struct Block {
  std::string_view label;
  Slice instructions;
  Slice phis;
  bool headsHotLoop = false;
  uint32_t phiInputIndex = 0;  // its place among the predecessors of the block that it jumps to
};

struct Function {
  std::string_view name;
  Line line;

  IdMap<VReg, VRegInfo> vregs;
  IdMap<SlotId, Slot> slots;
  IdMap<DataId, Data> data;
  std::vector<std::vector<BlockId>> jumpTables;
  std::vector<std::vector<KeyRun>> searches;  // each ascending
  std::vector<TailCall> tailCalls;
  std::vector<NewObject> newObjects;

  IdMap<SafepointId, Safepoint> safepoints;
  std::vector<FrameRecord> stateFrames;
  std::vector<VirtualObject> stateObjects;
  std::vector<StateValue> stateValues;

  IdMap<BlockId, Block> blocks;
  Grouped<BlockId, BlockId> successors;
  Grouped<BlockId, BlockId> predecessors;
  std::vector<Instruction> instructions;  // block after block
  std::vector<Operand> operands;
  std::vector<Phi> phis;
  std::vector<VReg> phiInputs;
  /// For a phi and a constant input of it that has a line of its own, like the `i = 1` before a loop.
  std::map<std::pair<VReg, VReg>, Origin> constantOrigins;
  std::vector<Request> requests;
  Trails trails;
  std::vector<Remark> remarks;

  CallLayout call;                         // of the function itself
  std::vector<Location> parameters;        // where each arrives, or its address
  SlotId saveArea = kNo<SlotId>;           // where its entry stores the registers that may have arguments for its `...`
  SlotId keptResultAddress = kNo<SlotId>;  // for the interpreter
  bool makesCalls = false;                 // neither a trap nor a deoptimisation is a call
  uint32_t outgoingSize = 0;               // without the slots that are pointed at
  uint32_t stackAlignment = kStackAlignment;  // the most that one of its calls needs
  Kind widestVector = Kind::V128Byte;         // as large as anything that it has in a vector register
  bool growsStack = false;                    // for slots of run-time length

  bool usesUpperHalves() const { return sizeOf(widestVector) > 16; }

  bool realignsStack() const { return stackAlignment > kStackAlignment; }
  /// Whether rsp may be lower than the frame's size says. If so, it needs a frame pointer.
  bool movesRsp() const { return realignsStack() || growsStack; }

  /// The allocator must not be offered these for other values.
  RegisterSet reservedRegisters() const {
    RegisterSet registers = movesRsp() ? RegisterSet{Reg::Rbp} : RegisterSet();
    for (const Request& request : requests) registers.add(request.reg);
    return registers;
  }

  std::span<const Operand> operandsOf(const Instruction& instruction) const {
    return instruction.operands.of(operands);
  }
  const Instruction& entry() const { return instructions[1]; }  // it follows the first label
  std::span<const Phi> phisOf(BlockId block) const { return blocks[block].phis.of(phis); }
  VReg inputFrom(BlockId predecessor, const Phi& phi) const {
    return phiInputs[phi.inputs.first + blocks[predecessor].phiInputIndex];
  }
};

}  // namespace spillway::lir
