#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/meta/ids.h"
#include "core/meta/relocation.h"

namespace spillway::program {

/// The body of a function that was written in assembly: the bytes from its label up to the next function's.
struct MachineCode {
  enum class Role : uint8_t {
    Function,
    Start,  // `_start`, which is entered as the kernel does it, and has nowhere to return to
    Part,   // what is under no function's label, or is a `.cold` part of one. It can be jumped to, and not called
  };

  /// An instruction, or a run of bytes that the source gave as data.
  struct Piece {
    enum class Is : uint8_t { Instruction, Padding, Data };

    uint32_t offset = 0;
    PositionId position{};
    Is is = Is::Instruction;
  };

  struct Label {
    uint32_t offset = 0;  // which may be the end
    std::string name;
  };

  Role role = Role::Function;
  bool hasStatedTypes = false;  // else it takes any number of i64s, and has no parameters here
  /// It starts where the function before it ends, since one may fall into the other, or reach it by a short jump.
  bool followsPrevious = false;
  uint32_t alignment = 1;
  std::vector<uint8_t> bytes;
  std::vector<Relocation> relocations;  // by offset
  std::vector<Piece> pieces;            // in order, they cover the bytes
  std::vector<Label> labels;            // by offset, and without the function's own
};

}  // namespace spillway::program
