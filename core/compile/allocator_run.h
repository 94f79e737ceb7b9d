#pragma once

#include <string>
#include <vector>

#include "core/base/grouped.h"
#include "core/base/line.h"
#include "core/regalloc/record/record.h"

namespace spillway {

/// What a register allocator wrote down while it worked on a function, with all that it takes to read that.
struct AllocatorRun {
  struct Value {
    std::string name;         // its variable's, and with its number as in the lir view if that has several; or "v12"
    std::vector<Reg> places;  // that it has had in the end, in order and once each. Reg::None is its slot
  };

  struct Instruction {
    std::string text;  // as in the lir view, but with the names above
    Line line;
  };

  regalloc::Record record;
  IdMap<lir::VReg, Value> values;
  std::vector<Instruction> instructions;
};

}  // namespace spillway
