#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/base/id.h"
#include "core/meta/ids.h"
#include "core/meta/metadata.h"
#include "core/meta/relocation.h"

/// Machine code as plain data. Nothing here knows how it was made.
namespace spillway::object {

/// The measures of a function's frame, in bytes.
struct Frame {
  uint32_t size = 0;
  uint32_t totalSize = 0;  // with the return address
  uint32_t outgoingSize = 0;
  uint32_t spillSlotCount = 0;
  uint32_t stackAlignment = kStackAlignment;  // where it is above the usual, the prologue rounds rsp down
  bool isAllocated = false;
  bool usesFramePointer = false;
  bool accessesCallerFrame = false;
  bool growsStack = false;  // for slots of run-time length

  /// If so, the outgoing area goes down with rsp, and only rbp finds the rest.
  bool movesRsp() const { return stackAlignment > kStackAlignment || growsStack; }
  /// The most that a call of the function takes from the stack.
  uint32_t greatestSize() const { return totalSize + stackAlignment - kStackAlignment; }
};

/// A symbol and its bytes. They work at any multiple of `alignment`, with `data` at `dataOffset` from the start of
/// `code`.
struct Function {
  std::string name;
  uint32_t alignment = 1;
  std::vector<uint8_t> code;
  std::vector<uint8_t> data;
  uint32_t dataOffset = 0;
  std::vector<Relocation> relocations;  // by offset
  Frame frame;

  std::vector<uint32_t> instructionOffsets;
  std::vector<Line> lines;       // of each instruction, so that a trap can be reported without a description
  bool followsPrevious = false;  // it starts where the function before it ends

  /// From the first byte of code to the last of the code or data.
  uint32_t extent() const { return static_cast<uint32_t>(data.empty() ? code.size() : dataOffset + data.size()); }

  std::span<const uint8_t> bytesOf(uint32_t instruction) const {
    const size_t end = instruction + 1 < instructionOffsets.size() ? instructionOffsets[instruction + 1] : code.size();
    return std::span(code).subspan(instructionOffsets[instruction], end - instructionOffsets[instruction]);
  }

  /// The number of the instruction that holds an offset into the code.
  uint32_t instructionAt(uint32_t offset) const {
    const auto after = std::upper_bound(instructionOffsets.begin(), instructionOffsets.end(), offset);
    return static_cast<uint32_t>(after - instructionOffsets.begin() - 1);
  }
};

using Functions = IdMap<FunctionId, Function>;

/// A symbol of the constants or of the writable data.
struct Item {
  std::string name;
  bool isConstant = false;
  uint32_t size = 0;
  uint32_t alignment = 1;
  std::vector<uint8_t> bytes;  // the first ones; the rest are zeros
  std::vector<Relocation> relocations;
  bool followsPrevious = false;  // it starts where the item before it ends
};

using Items = IdMap<DataId, Item>;

struct Object {
  Functions functions;
  Items items;
  /// The runtime's part: each function's convention and safepoints, and the classes. The places are the linker's.
  Metadata metadata;
};

}  // namespace spillway::object
