#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/decode/listing.h"
#include "core/inspect/code/interference.h"
#include "core/inspect/code/traffic.h"
#include "web/document/function_key.h"

namespace spillway::web {

/// The register that a user has chosen for each value, or Reg::None for a spill. They go by name, to outlast an edit.
using HandChoices = std::map<std::string, Reg, std::less<>>;

/// "a:rax,c:spill".
std::string linkTextOf(const HandChoices& choices);
/// What makes no sense is left out.
HandChoices handChoicesIn(std::string_view text);

/// Those of the choices that are for a graph's whole values, and are among its colours.
std::map<inspect::NodeId, Reg> coloursIn(const regalloc::Graph& graph, const HandChoices& choices,
                                         const AllocatorRun& run);

/// What comes of a colouring by hand. The allocator colours whatever the user has not.
struct HandOutcome {
  static HandOutcome of(const HandChoices& choices, const AllocatorRun& run, const FunctionKey& key,
                        decode::Syntax syntax);

  size_t undecided = 0;
  std::vector<std::string> objections;  // if there are any, there is no code
  std::string code;
  inspect::Traffic traffic;
};

}  // namespace spillway::web
