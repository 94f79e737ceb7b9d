#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/compile/compilation.h"

namespace spillway::inspect {

/// An instruction of the program, or a statement that the interpreter runs.
struct Place {
  FunctionId function{};
  uint32_t index = 0;  // in FunctionReport::instructions, or else among the function's statements
  uint32_t line = 0;   // of an inlined instruction, one of another function
  bool isInterpreted = false;
};

std::optional<Place> placeAt(const Compilation& compilation, uint64_t address);
uint64_t addressOf(const Compilation& compilation, FunctionId function, uint32_t instruction);

/// The line itself, or the next of its function at which a run can stop: one that has code, or is left to the
/// interpreter.
std::optional<uint32_t> firstStoppingLineFrom(const Compilation& compilation, uint32_t line);

/// Where compiled code arrives at a line. Inlining and unrolling make several such places.
std::vector<Place> arrivalsAt(const Compilation& compilation, uint32_t line);

}  // namespace spillway::inspect
