#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/compile/compilation.h"
#include "core/meta/safepoint.h"

namespace spillway {

/// A value, and where it is at a safepoint.
struct PlaceReport {
  std::string name;  // of a local or a field; of a reference, the variable that it is, if that is known
  std::string type;
  std::string location;  // "rbx", "rsp+8", "const:5", "dead", "array:16" or "virtual:0"
  std::optional<Reg> reg;
  std::optional<uint32_t> offset;  // from rsp, if it is in the frame
};

struct LockReport {
  PlaceReport owner;
  uint32_t slot = 0;    // from rsp
  std::string address;  // of that: "rsp+8"
};

struct FrameStateReport {
  FunctionId function{};
  std::string name;
  uint32_t bci = 0;
  uint32_t line = 0;
  bool rethrows = false;
  std::string catches;  // the class, if the call catches
  std::vector<PlaceReport> locals;
  std::vector<PlaceReport> stack;
  std::vector<LockReport> locks;
};

struct VirtualObjectReport {
  std::string type;  // "Node", "i32[4]"
  std::vector<PlaceReport> fields;
};

struct SafepointReport {
  uint32_t instruction = 0;  // the call
  uint32_t offset = 0;
  uint32_t returnOffset = 0;
  SafepointKind kind = SafepointKind::Call;
  bool hasLocals = false;  // if not, nothing can resume here and the frames list none
  std::vector<PlaceReport> references;
  std::vector<FrameStateReport> frames;  // the innermost first
  std::vector<VirtualObjectReport> objects;
};

/// "call", "allocation", "collect", "guard", "deopt" or "throw".
std::string_view nameOf(SafepointKind kind);

/// Reads the very tables that the runtime does. They are in the order of the code.
std::vector<SafepointReport> reportOnSafepoints(const Compilation& compilation, FunctionId function);

/// "references rbx, rsp+8", or "no references".
std::string describeReferences(const SafepointReport& safepoint);

/// Each frame as its function and bci, its three parts as a table, and then its caller.
std::string textOf(const SafepointReport& safepoint);

}  // namespace spillway
