#pragma once

#include <vector>

#include "core/amd64/assembler.h"
#include "core/emit/frame_layout.h"
#include "core/object/locations.h"
#include "core/regalloc/allocation.h"

namespace spillway::emit {

using object::Purpose;

/// The parts of a LIR instruction's code.
enum class Part : uint8_t { Body, MovesBefore, MovesAfter };

constexpr regalloc::Gap gapOf(uint32_t instruction, Part moves) {
  return moves == Part::MovesBefore ? regalloc::gapBefore(instruction) : regalloc::gapAfter(instruction);
}

/// Where a machine instruction came from.
struct Provenance {
  uint32_t instruction = 0;  // in LIR
  lir::BlockId block{};      // that runs it. Padding is that of the code which falls into it
  Purpose purpose = Purpose::Plain;
  Part part = Part::Body;
  lir::SlotId slot = kNo<lir::SlotId>;  // the one that it touches

  // For a move: how many of its part come before it, what it moves, and where to.
  uint32_t movesMade = 0;
  lir::VReg moved = kNo<lir::VReg>;
  lir::Location to;

  Cue cue;
  RegisterSet written;
  bool clearsUpperHalves = false;
  bool isCall = false;
  object::Unwinding unwinding;  // before it
};

struct JumpTableSite {
  uint32_t lookUp;  // the machine instructions that take its address and that jump
  uint32_t jump;
  uint32_t dataOffset;
  lir::KeyRun keys;
};

/// A call that is a safepoint.
struct SafepointSite {
  uint32_t call;         // the machine instruction
  uint32_t instruction;  // in LIR
};

struct Code {
  amd64::MachineCode machine;
  std::vector<Line> lines;                    // for each machine instruction
  std::vector<Provenance> provenance;         // likewise, if it was asked for
  IdMap<lir::BlockId, uint32_t> blockStarts;  // the machine instruction at which each block starts
  uint32_t inlineCount = 0;                   // the machine instructions from here on are out of line
  std::vector<SafepointSite> safepoints;
  std::vector<JumpTableSite> jumpTables;
};

Code emitCode(const lir::Function& function, const regalloc::Allocation& allocation, const FrameLayout& frame,
              const Options& options, bool recordsProvenance);

}  // namespace spillway::emit
