#pragma once

#include <string>
#include <string_view>

#include "core/compile/allocator_run.h"
#include "core/inspect/code/colouring_replay.h"
#include "core/inspect/code/interference.h"
#include "core/inspect/code/scan_replay.h"
#include "core/inspect/code/traffic.h"

namespace spillway::render {

/// "x", or for what is left of it after a spill "x'1", "x'2" and so on.
std::string nameOf(inspect::NodeId node, const regalloc::Graph& graph, const AllocatorRun& run);
/// With those that it has been coalesced with: "c&d", or "a&b&5 more".
std::string nameOf(inspect::NodeId node, const inspect::ColouringReplay& replay, const AllocatorRun& run);
/// "rax, rcx".
std::string namesOf(RegisterSet registers);

/// One decision of an allocator's.
struct StepWords {
  std::string_view action;  // "simplify"
  std::string subject;      // "c&d"
  std::string reason;       // whole sentences
};

// Of the step that comes next.
StepWords wordsForNext(const inspect::ColouringReplay& replay, const AllocatorRun& run);
StepWords wordsForNext(const inspect::ScanReplay& replay, const AllocatorRun& run);

/// "7 nodes, 12 edges and 1 move".
std::string summaryOf(const regalloc::Graph& graph);
/// "1 spill, 2 reloads and 3 moves".
std::string textOf(const inspect::Traffic& traffic);
std::string_view wordFor(inspect::ColouringReplay::MoveIs state);
std::string textOf(const inspect::Conflict& conflict, const regalloc::Graph& graph, const AllocatorRun& run);

}  // namespace spillway::render
