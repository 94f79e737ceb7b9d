#pragma once

#include <cstdint>
#include <vector>

#include "core/meta/call_layout.h"
#include "core/meta/options.h"
#include "core/meta/safepoint.h"
#include "core/meta/symbol.h"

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

/// What the runtime has to know of a compiled function, to call it, to walk over its frame and to take the frame apart.
struct CodeRecord {
  uint32_t entry = 0;  // from the start of the image
  uint32_t frameSize = 0;
  bool realignsStack = false;  // or grows it: rsp may be lower than the frame size says, and only rbp finds the frame
  CallLayout call;
  std::vector<SavedRegister> saved;
  SafepointTable table;
  // From rsp, as a safepoint's offsets are. A function that may deoptimise has these for the interpreter.
  uint32_t resultAddressOffset = 0;  // where it keeps the address of a result that goes by address
  uint32_t saveAreaOffset = 0;       // System V: where `va_start` finds the argument registers

  uint32_t file = 0;        // the number of the source file that it is from
  bool isAssembly = false;  // if so, nothing is known of its frame
  bool isUntyped = false;   // assembly whose types nobody stated. `call` has its result, and no parameters
  bool isStart = false;     // `_start`: rsp points at argc, and there is no return address
};

/// Where the linker has put an item of data.
struct DataRecord {
  uint32_t offset = 0;  // among the constants, or the writable data
  bool isConstant = false;
};

/// All that the compiler tells the runtime. It is plain data, and so can be sent to another process.
struct Metadata {
  Options options;
  bool usesHeap = false;
  /// Whether the code can reach memory that nothing checks. Whatever goes wrong in a run is then the program's doing,
  /// where otherwise it would be a fault of ours, and nothing in the guest's memory can be trusted.
  bool mayMisbehave = false;
  bool usesLibrary = false;
  bool hasAssembly = false;
  bool takesPointers = false;  // so a call from outside may need blocks from malloc
  IdMap<ClassId, ClassLayout> classes;
  IdMap<FunctionId, CodeRecord> functions;  // in the order of their entries
  IdMap<DataId, DataRecord> data;
};

}  // namespace spillway
