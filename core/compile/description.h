#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/compile/allocation_account.h"
#include "core/ir/node_size.h"
#include "core/ir/op.h"
#include "core/ir/remark.h"
#include "core/object/locations.h"

// What the compiler can tell of its work on one function. It is all plain data, and shows no stage's insides.
namespace spillway {

/// How many instructions of the optimised function are one operation, of one size.
struct OperationCount {
  Op op;
  NodeSize size;
  uint32_t count = 0;
};

struct Description {
  object::Locations locations;
  std::vector<Remark> remarks;  // in the order of their lines
  uint32_t nodeSizeAsWritten = 0;
  std::vector<OperationCount> operations;  // in the order of the table of operations
  AllocationAccount allocation;
};

/// The forms of a function that can be printed. The first two are source text, which compiles again.
enum class Printout : uint8_t { Ssa, Optimised, Lir };

/// A function as one pass has left it.
struct PassReport {
  std::string name;  // the first is "as written"
  std::string text;  // its IR
  uint32_t nodeSize = 0;
  std::optional<uint32_t> codeSize;  // what the back end emits for that IR, unless that is beyond a limit
  bool hasChanged = false;
};

}  // namespace spillway
