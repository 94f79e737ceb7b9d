#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/compile/compilation.h"

namespace spillway::inspect {

/// An instruction of the program.
struct CodePlace {
  FunctionId function{};
  uint32_t instruction = 0;

  bool operator==(const CodePlace&) const = default;
};

std::optional<CodePlace> placeAt(const Compilation& compilation, uint64_t address);
uint64_t addressOf(const Compilation& compilation, CodePlace place);

/// Whether a run at `address`, which `place` holds, has jumped into the middle of assembly's instruction.
bool isAstray(const Compilation& compilation, CodePlace place, uint64_t address);

/// The statement that is under way at a site or else, at a header or a label, the next.
uint32_t statementFrom(const Site& site, const program::Function& function);

/// What has become of a line.
enum class LineFate : uint8_t {
  Empty,        // it has no statement, and starts no function
  Removed,      // it has no code of its own, so a run stops there only after a deoptimisation
  Interpreted,  // it is left to the interpreter
  Compiled,
};

struct LineCode {
  LineFate fate = LineFate::Empty;
  std::vector<CodePlace> stops;  // inlining and unrolling make several

  bool canStop() const { return fate == LineFate::Interpreted || fate == LineFate::Compiled; }
};

/// Describes only the functions that may have the line's code.
LineCode codeOn(const Compilation& compilation, Line line);

}  // namespace spillway::inspect
