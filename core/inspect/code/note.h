#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "core/inspect/code/holders.h"
#include "core/inspect/code/outgoing.h"
#include "core/meta/counters.h"
#include "core/meta/runtime_entry.h"
#include "core/object/purpose.h"

namespace spillway::inspect {

/// The steps by which a vector or an aggregate goes to a callee, or comes back, in memory.
enum class Passing : uint8_t {
  CopyArgument,
  AddressCopy,
  AddressResult,
  FetchResult,
  KeepResultsAddress,
  Receive,
  FindExtras
};

struct Saving {
  Reg reg;
  bool restores = false;
};

struct Realigning {
  uint32_t alignment;
};

/// The jump that leaves the usual path for a rare case.
struct TestFor {
  object::Purpose rareCase;
};

struct Throwing {};

/// A store for a callee whose parameter has no name here.
struct StoringArgument {
  uint32_t index;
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
  VRegId value;
  Holders holders;
};

/// A Purpose is one that takes nothing more to tell. A Counter is one that it raises, a RuntimeEntry one that it goes
/// to, and a CalleesParameter one that it stores.
using Duty = std::variant<std::monostate, object::Purpose, Saving, Realigning, TestFor, Throwing, Passing, Counter,
                          RuntimeEntry, CalleesParameter, StoringArgument>;

/// Why an instruction is there, where its line does not say.
struct Note {
  Duty duty;
  std::optional<Transfer> transfer;

  bool empty() const { return std::holds_alternative<std::monostate>(duty) && !transfer; }
};

}  // namespace spillway::inspect
