#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "core/inspect/code/holders.h"
#include "core/inspect/code/outgoing.h"
#include "core/meta/counters.h"
#include "core/meta/runtime_entry.h"

namespace spillway::inspect {

/// What an instruction may be for that takes nothing more to tell.
enum class Chore : uint8_t {
  SetFramePointer,
  Probe,
  MakeFrame,
  DropFrame,
  AlignLoop,
  BumpPointer,
  WriteHeader,
  ZeroBody,
  RefillTlab,
  Guard,
  Throw,
  BorrowRegister,
  CopyArgument,
  AddressCopy,
  AddressResult,
  FetchResult,
  KeepResultsAddress,
};

struct Saving {
  Reg reg;
  bool restores = false;
};

struct Realigning {
  uint32_t alignment;
};

/// What the usual instruction gets wrong, and out-of-line code puts right.
struct RareCase {
  enum class Is : uint8_t { DividingByMinusOne, EqualOrNan, OutOfRange, HugeUnsigned };

  Is is;
  bool isTest = false;  // the jump that leaves the usual path for it
};

/// A value on its way from one of its places to another.
struct Transfer {
  enum class Is : uint8_t {
    Move,
    Spill,   // by any instruction that writes its spill slot
    Reload,  // by any that reads it, if only for an operand
    Load,    // the same, where the caller put it
    Park,
  };

  Is is;
  ValueId value;
  Holders holders;
};

/// A Counter is one that it raises, a RuntimeEntry one that it goes to, and a CalleesParameter one that it stores.
using Duty = std::variant<std::monostate, Chore, Saving, Realigning, RareCase, Counter, RuntimeEntry, CalleesParameter>;

/// Why an instruction is there, where its line does not say.
struct Note {
  Duty duty;
  std::optional<Transfer> transfer;

  bool empty() const { return std::holds_alternative<std::monostate>(duty) && !transfer; }
};

}  // namespace spillway::inspect
