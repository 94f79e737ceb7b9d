#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/program/program.h"
#include "core/ssa/function.h"

namespace spillway::ssa {

/// Whether a call of a function can end in a throw. To say so wrongly only makes the text longer.
using MayThrow = std::function<bool(FunctionId)>;

/// The function as source text that parses again and means the same. Phis appear as the parameters of labels.
std::string print(
    const Function& function, const program::Program& program,
    const MayThrow& mayThrow = [](FunctionId) { return true; });

/// The same text in pieces, with the same names, but with none of what the interpreter does once the code has left.
struct Spelling {
  IdMap<ValueId, std::string> names;       // of those that give a value, and are no constants
  IdMap<ValueId, std::string> statements;  // whole lines. A phi has none
  IdMap<BlockId, std::string> labels;      // a block that only splits an edge is shown as that, and has none
  IdMap<BlockId, std::vector<std::string>> arguments;  // that its jump passes
  std::string constants;                               // the lines that name those that cannot stand as literals
};
Spelling spell(const Function& function, const program::Program& program);

}  // namespace spillway::ssa
