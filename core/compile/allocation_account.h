#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/id.h"
#include "core/meta/kind.h"
#include "core/meta/registers.h"
#include "core/object/locations.h"

namespace spillway {

/// A height beside the listing, in halves of an instruction. A value starts and ends in the middle of the instructions
/// that write and last read it, so one can be seen to take over another's register.
using Tick = uint32_t;

constexpr Tick topOf(uint32_t instruction) { return 2 * instruction; }
constexpr Tick middleOf(uint32_t instruction) { return 2 * instruction + 1; }
constexpr uint32_t instructionOf(Tick tick) { return tick / 2; }

/// Why a value is in the frame.
enum class SpillCause : uint8_t {
  PassedThere,  // the convention has it on the stack
  Call,         // it lives across one, and none of the registers that the call preserves is free
  Demand,       // an instruction needs certain registers, and the others are taken
  AllTaken,     // and its next use can wait
  Evicted,      // another value needed its register more
  Uncoloured,   // its neighbours in the interference graph had every register
};

/// What a register allocator decided, told against the machine instructions, and with no trace of how it got there.
/// It speaks of values. Which variables have them is for the table of locations to say.
struct AllocationAccount {
  using VRegId = object::VRegId;

  /// A register, or else a slot.
  struct Place {
    Reg reg = Reg::None;
    object::SlotId slot = kNo<object::SlotId>;

    bool isSlot() const { return reg == Reg::None; }
  };

  /// A stretch of a value's life that it spends in one place.
  struct Stay {
    Tick from = 0;
    Tick to = 0;
    Place place;
    std::optional<uint32_t> spill;  // the one that put it there
  };

  /// The same, from one instruction of the lir view to another.
  struct LirStay {
    uint32_t first = 0;
    uint32_t last = 0;
    Place place;
  };

  struct Use {
    Tick at = 0;
    bool writes = false;
  };

  /// One that is never live, such as a constant, has no stays.
  struct Value {
    Kind kind = Kind::Qword;
    std::string lirName;      // of the variable that the lir view calls it after, if any
    bool isAddress = false;   // of that variable, to pass it by
    std::vector<Stay> stays;  // these three are in order
    std::vector<LirStay> lirStays;
    std::vector<Use> uses;
  };

  struct Spill {
    VRegId value{};
    object::SlotId slot{};
    uint32_t instruction = 0;  // from which it is there
    SpillCause cause = SpillCause::AllTaken;
    uint32_t contestedAt = 0;    // the instruction at which registers ran short
    RegisterSet registers;       // those of its class that the call preserves, or that the instruction demands
    VRegId rival = kNo<VRegId>;  // that evicted it
    bool isStoredOnce = false;   // where it is made, and not each time that it leaves a register
  };

  /// The value that a machine instruction moves, or takes from a slot as an operand, or stores for a callee.
  struct Cargo {
    VRegId value = kNo<VRegId>;
    bool isForLabel = false;  // the value starts only at the label that this edge leads to
  };

  struct Pressure {
    RegisterClass registerClass = RegisterClass::General;
    std::vector<uint32_t> live;  // after each instruction
  };

  RegisterSet allocatable;
  IdMap<VRegId, Value> values;
  std::vector<Spill> spills;       // in the order of their instructions
  std::vector<Pressure> pressure;  // of each class that has any value
  std::vector<Cargo> cargo;        // for each machine instruction
  /// For each machine instruction, its number in the lir view. Those beyond are out of line, and have no stays.
  std::vector<uint32_t> lirNumbers;

  uint32_t inlineCount() const { return static_cast<uint32_t>(lirNumbers.size()); }
};

}  // namespace spillway
