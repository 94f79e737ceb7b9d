#pragma once

#include <cstdint>
#include <span>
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
    Part,   // what is under no function's label, or is a `.cold` part of one
  };

  /// An instruction, or a run of bytes that the source gave as data.
  struct Piece {
    enum class Is : uint8_t { Instruction, Padding, Data };

    uint32_t offset = 0;
    PositionId position{};
    Is is = Is::Instruction;
    std::string text;  // of an instruction: its statement as it was written, with single spaces
  };

  struct Label {
    uint32_t offset = 0;  // which may be the end
    std::string name;
    bool isAlias = false;  // another name of the function
  };

  Role role = Role::Function;
  bool hasStatedTypes = false;  // else it takes any number of i64s, and has no parameters here
  /// It starts where the function before it ends, since one may fall into the other, or reach it by a short jump.
  bool followsPrevious = false;
  bool runsIntoNext = false;  // the next follows it, and its own last instruction may go on
  uint32_t alignment = 1;
  std::vector<uint8_t> bytes;
  std::vector<Relocation> relocations;  // by offset
  std::vector<Piece> pieces;            // in order, they cover the bytes
  std::vector<Label> labels;            // by offset, and without the function's own

  /// The number of the piece that holds an offset.
  uint32_t pieceAt(uint32_t offset) const;
  std::span<const uint8_t> bytesOf(uint32_t piece) const;
  /// The first at that offset, or null.
  const Label* labelAt(int64_t offset) const;
};

}  // namespace spillway::program
