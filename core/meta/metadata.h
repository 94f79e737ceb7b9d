#pragma once

#include <cstdint>
#include <vector>

#include "core/meta/options.h"
#include "core/meta/safepoint.h"

namespace spillway {

/// What the collector has to know of a class.
struct ClassLayout {
  uint32_t size = 0;
  std::vector<uint32_t> referenceOffsets;
};

struct SavedRegister {
  Reg reg = Reg::None;
  uint32_t offset = 0;  // from rsp
};

/// Where a caller puts an argument: in a register, or else at an offset from its rsp at the call.
struct ParameterPlace {
  Type type = Type::None;
  Reg reg = Reg::None;
  uint32_t stackOffset = 0;
};

/// What the runtime has to know of a compiled function, to call it, to walk over its frame and to take the frame apart.
struct CodeRecord {
  uint32_t entry = 0;  // from the start of the image
  uint32_t frameSize = 0;
  uint32_t stackArgumentBytes = 0;
  Type resultType = Type::None;
  Reg result = Reg::None;
  std::vector<ParameterPlace> parameters;
  std::vector<SavedRegister> saved;
  SafepointTable table;
};

/// All that the compiler tells the runtime. It is plain data, and so can be sent to another process.
struct Metadata {
  Options options;
  bool usesHeap = false;
  IdMap<ClassId, ClassLayout> classes;
  IdMap<FunctionId, CodeRecord> functions;  // in the order of their entries
};

}  // namespace spillway
