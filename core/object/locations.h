#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/grouped.h"
#include "core/frame/slot_role.h"
#include "core/meta/lanes.h"
#include "core/meta/registers.h"
#include "core/meta/runtime_entry.h"
#include "core/meta/site.h"
#include "core/meta/symbol.h"
#include "core/meta/type.h"
#include "core/object/history.h"
#include "core/object/purpose.h"

/// The table of one function's positions and locations. Instructions go by their numbers, which
/// Function::instructionOffsets turns into addresses.
///
/// At each moment a variable has a value, and so has each register and slot. A variable is wherever its value is. So
/// one value may be in several places and be several variables', and a move costs one entry however many they are.
namespace spillway::object {

enum class SlotId : uint32_t {};
enum class BlockId : uint32_t {};

/// A virtual register's number, by which the LIR and the allocation's account name a value.
enum class VRegId : uint32_t {};

/// Things that have the same id at one moment have the same bits. The named ones are no values.
enum class ValueId : uint32_t { Unknown, Unassigned, PerhapsUnassigned };

struct Slot {
  SlotRole role = SlotRole::Spill;
  Kind kind = Kind::Qword;
  uint32_t count = 1;     // StackArray: its length
  int32_t offset = 0;     // from rsp, once the prologue has made the frame and before it realigns rsp
  Reg saved = Reg::None;  // SavedRegister
  Passed passed = Passed::Value;
  LocalId local = kNo<LocalId>;  // Local, Argument, and those that are for arrays
  uint16_t alignment = 1;        // that a `slot` asks for

  uint64_t size() const { return uint64_t{count} * sizeOf(kind); }
};

/// Where a value can be read.
struct Location {
  enum class Is : uint8_t {
    Register,
    Slot,
    Constant,
    StackArray,  // the value is the array that `slot` is for
    Virtual,     // an object that was never allocated
    Memory,      // at the address of `slot`, or else the value `base`, plus `index` * `scale` + `displacement`
    Address,     // the value is the address of such Memory. With neither `slot` nor `base`, it counts from `symbol`
  };

  Is is = Is::Register;
  Reg reg = Reg::None;
  uint8_t scale = 1;
  SlotId slot = kNo<SlotId>;
  VirtualId object = kNo<VirtualId>;
  ValueId base = ValueId::Unknown;
  ValueId index = ValueId::Unknown;  // if there is one
  Type indexType = Type::I32;
  Symbol symbol;
  int32_t displacement = 0;
  WideBits bits{};
};

/// Why a variable can be read, or cannot.
enum class Presence : uint8_t {
  Held,
  Unassigned,         // on every path that leads here
  PerhapsUnassigned,  // on some
  Gone,               // optimised away, overwritten after its last use, or a reference that the collector has left
};

struct Whereabouts {
  Presence presence = Presence::Gone;
  std::vector<Location> locations;  // if it is held, at least one: registers first, and then slots
};

/// What a register or a slot holds. It may be dead, and is there until it is overwritten.
struct Contents {
  Kind kind = Kind::Qword;
  bool isReference = false;
  std::vector<LocalId> locals;       // none for a temporary
  LocalId addressOf = kNo<LocalId>;  // of a value that is passed by address
};

/// How to find the caller from before one instruction.
struct Unwinding {
  Reg base = Reg::Rsp;    // rbp where rsp has been rounded down
  uint32_t distance = 0;  // from there up to the return address
  uint32_t depth = 0;     // how many bytes of the frame exist, from the return address down
  RegisterSet saved;      // the caller's values of these are in their slots. Those of the others are in place

  bool operator==(const Unwinding&) const = default;
};

struct Instruction {
  Site site;
  BlockId block{};  // that runs it, if only out of line or as the padding that it falls into
  Purpose purpose = Purpose::Plain;
  std::optional<RuntimeEntry> entry;  // that it calls, or that a Check or a Guard leads to
  bool neverReturns = false;          // of a call
  SlotId slot = kNo<SlotId>;          // the one that it touches
  Slice locals;                       // those that it reads, writes or moves
  Moment before{};
  Moment during{};  // of a call: what its callee or the collector may overwrite is gone. Otherwise the same
  Unwinding unwinding;
};

/// A line is about to run, and has had no effect yet. An instruction may have several stops, such as those of an
/// inlined call and of its callee's first line.
struct Stop {
  uint32_t instruction = 0;
  Site site;
  Moment moment{};
  /// Its code was hoisted out of a loop, or runs before its branch is decided. So the interpreter runs the line later,
  /// any number of times or never, and only the variables that it would then find are known.
  bool isAhead = false;
  /// A line that has no code left in its block stops at the next instruction, which other paths may lead to as well. It
  /// then stops only if the run has just come from this block. A call comes from the first.
  BlockId onlyFrom = kNo<BlockId>;
};

/// What a call passes in memory. It is there from after the instruction `store` until `call` returns.
struct OutgoingArgument {
  SlotId slot{};  // the first, if it takes several
  uint32_t store = 0;
  uint32_t call = 0;
  FunctionId callee = kNo<FunctionId>;  // none unless it is an Op::Call, whose arguments have names
  uint32_t parameter = 0;
  Passed passed = Passed::Value;  // Address: the slot has that of a Copy
};

struct Label {
  uint32_t instruction = 0;
  std::string name;
};

struct JumpTable {
  uint32_t dataOffset = 0;
  uint32_t lookUp = 0;  // the instruction that takes its address
  uint32_t jump = 0;    // and the one that goes where it says
  int64_t firstKey = 0;
  std::vector<Label> entries;  // a name is that which the `switch` gives, if its block still has it
};

/// The values of a function's variables and places over time. Locations answers from it.
struct Chronicle {
  /// The registers, then the slots, and then the `otherPlaces`.
  enum class PlaceId : uint32_t {};

  struct Value {
    Kind kind = Kind::Qword;
    bool isReference = false;
    LocalId addressOf = kNo<LocalId>;
    uint32_t fixed = UINT32_MAX;  // its entry in `fixedLocations`, if it is a constant, a stack array or the caller's

    bool isFixed() const { return fixed != UINT32_MAX; }
  };

  static PlaceId placeOf(Reg reg) { return PlaceId{static_cast<uint32_t>(reg)}; }
  static PlaceId placeOf(SlotId slot) { return PlaceId{kRegisterCount + indexOf(slot)}; }

  IdMap<Moment, uint32_t> instructions;
  IdMap<ValueId, Value> values;
  std::vector<Location> fixedLocations;
  std::vector<Location> otherPlaces;  // virtual objects, merged loads and offsets, vectors' literals
  History<LocalId, ValueId> bindings;
  History<PlaceId, ValueId> holdings;
  /// At a stop that is ahead, these stand in for all of the bindings.
  std::map<Moment, std::map<LocalId, ValueId>> previews;
};

struct Locations {
  IdMap<FrameId, SourceFrame> frames;
  IdMap<SlotId, Slot> slots;
  int32_t returnAddressOffset = 0;  // as a slot's
  bool makesCalls = false;
  IdMap<VirtualId, VirtualFields> virtuals;

  std::vector<Instruction> instructions;
  std::vector<Stop> stops;                  // in the order of their instructions, and then of the run
  std::vector<OutgoingArgument> arguments;  // in the order of their stores
  std::vector<Label> labels;                // of the source, in the order of their blocks
  std::vector<JumpTable> jumpTables;
  std::vector<uint32_t> leftToInterpreter;  // the function's own statements that can run, and are not compiled

  std::vector<LocalId> localPool;
  /// The variables that are assigned a virtual register's value or read it: those of the outermost frame that does.
  Grouped<VRegId, LocalId> names;
  Chronicle chronicle;

  FrameId frameOf(LocalId local) const { return spillway::frameOf(local, frames); }
  FunctionId functionOf(LocalId local) const { return frames[frameOf(local)].function; }
  VariableId variableOf(LocalId local) const { return frames[frameOf(local)].variableOf(local); }
  /// How many locals the frames have. The fields of virtual objects come after those.
  uint32_t localCount() const { return frames.end()[-1].locals.end(); }

  std::span<const LocalId> localsOf(const Instruction& instruction) const { return instruction.locals.of(localPool); }
  std::span<const Stop> stopsAt(uint32_t instruction) const;
  /// Whether a stop counts when its instruction follows `previous`, which is none if it was not this function's.
  bool counts(const Stop& stop, std::optional<uint32_t> previous) const;

  /// Whether the frame reaches as far as a slot. Those of the caller's frame always exist.
  bool exists(SlotId slot, Moment moment) const;

  Whereabouts whereIs(LocalId local, Moment moment) const;
  std::vector<Location> locationsOf(ValueId value, Moment moment) const;
  std::optional<Contents> contentsOf(Reg reg, Moment moment) const;
  std::optional<Contents> contentsOf(SlotId slot, Moment moment) const;
};

}  // namespace spillway::object
