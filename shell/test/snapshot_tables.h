#pragma once

#include <string>
#include <vector>

#include "core/compile/compilation.h"
#include "core/inspect/code/report.h"

/// The lines that a snapshot has besides frames and listings.
namespace spillway::shell {

/// For each instruction: the label that it goes to, its constant, its jump table, or its safepoint.
std::vector<std::string> tablesByInstruction(const inspect::FunctionReport& function);

/// What the collector knows of each class, and each item of data.
std::string tablesOfProgram(const Compilation& compilation);

}  // namespace spillway::shell
