#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "core/object/assembly.h"

/// An assembled file on its way into a program.
namespace spillway::assembled {

using object::Assembly;
using SymbolId = Assembly::SymbolId;

/// The bytes of a section that become one function, or one item of data.
struct Stretch {
  Assembly::SectionId section{};
  uint32_t start = 0;
  uint32_t end = 0;
  SymbolId symbol = kNo<SymbolId>;  // that it is named after, if any is at its start
  bool isCode = false;
  bool isFunction = false;       // else code is only a part of one, or is under no function's label
  std::vector<SymbolId> labels;  // all that lie in it, by offset
};

struct Division {
  std::vector<Stretch> stretches;   // by section, and then by offset
  IdMap<SymbolId, uint32_t> homes;  // of a label, the number of its stretch
  IdMap<SymbolId, bool> isMentioned;
  IdMap<SymbolId, bool> namesFunction;

  /// A label in an empty section has none, unless something needs its address.
  bool hasHome(SymbolId label) const { return homes[label] != UINT32_MAX; }
};

/// Whether something outside the code calls a name: a `#: func` line, a claim or the command line.
using CalledFromOutside = std::function<bool(std::string_view name)>;

/// Cuts code at its functions, and data at its labels. First it leaves each piece of code as one row of a listing: one
/// instruction, or a few bytes of data.
Division divide(Assembly& assembly, const CalledFromOutside& isCalled);

/// Without the parameters that Compiler Explorer shows for C++: `square` for `square(int)`.
std::string_view plainNameOf(const Assembly::Symbol& symbol);

/// Whether the last instruction before an offset goes on to there. A call at the end of a function never returns.
bool runsOn(const Assembly::Section& code, uint32_t offset);

}  // namespace spillway::assembled
