#pragma once

#include <string>
#include <vector>

#include "core/inspect/run/variables.h"
#include "web/reference/help.h"
#include "web/run/debug_session.h"

/// What the page says of a run's variables and frames, beyond the words that it shares with `trace`.
namespace spillway::web {

/// What a reference points at, as far as the heap's view has it: "{value: 3, next: @20}", "[1, 2]"; or nothing.
std::string contentsOf(const DebugSession& session, const inspect::VariableState& variable);

/// Its whole value and where that is, or why it has none.
Help helpOnVariable(const DebugSession& session, const inspect::VariableState& variable, bool hexadecimal);

Help helpOnFrame(const inspect::RunState& state, size_t depth);

/// "n and old of fact", "x of square and n of sum".
std::string wordsForOwners(const inspect::RunState& state, const std::vector<inspect::Owner>& owners);

}  // namespace spillway::web
