#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/compile/compilation.h"
#include "core/inspect/code/location.h"
#include "core/meta/safepoint.h"

namespace spillway::inspect {

/// A value, and where it is at a safepoint.
struct PlaceReport {
  NamedType type;
  Location location;
};

struct LocalReport : PlaceReport {
  VariableId variable{};  // of its frame's function
  std::string name;
};

struct LockReport {
  PlaceReport owner;
  InFrame slot;
};

struct FrameStateReport {
  FunctionId function{};
  std::string name;
  uint32_t bci = 0;
  Line line;
  bool rethrows = false;
  std::optional<NamedType> catches;
  std::vector<LocalReport> locals;
  std::vector<PlaceReport> stack;
  std::vector<LockReport> locks;
};

struct FieldReport : PlaceReport {
  uint32_t offset = 0;  // in its object
  std::string name;     // an element's is its index
};

struct VirtualObjectReport {
  NamedType type;  // an array's name has its length: "i32[4]"
  std::vector<FieldReport> fields;
};

struct SafepointReport {
  uint32_t instruction = 0;  // the call
  uint32_t offset = 0;
  uint32_t returnOffset = 0;
  SafepointKind kind = SafepointKind::Call;
  bool hasLocals = false;                // if not, nothing can resume here and the frames list none
  std::vector<Location> references;      // the registers, and then the slots
  std::vector<FrameStateReport> frames;  // the innermost first
  std::vector<VirtualObjectReport> objects;
};

/// Reads the very tables that the runtime does, and needs no description. They are in the order of the code.
std::vector<SafepointReport> reportOnSafepoints(const Compilation& compilation, FunctionId function);

}  // namespace spillway::inspect
