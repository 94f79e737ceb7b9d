#pragma once

#include <cstdint>

namespace spillway::regalloc {

/// A moment in the code. Each instruction has four:
///
///     early   moves have happened; uses are read; early defs, fixed uses and clobbers take their registers
///     late    defs are written
///     after   a fixed def has been copied to its own place
///     last    the next instruction's moves read their sources
using Position = uint32_t;

constexpr Position kNever = UINT32_MAX;
constexpr Position earlyOf(uint32_t instruction) { return 4 * instruction; }
constexpr Position lateOf(uint32_t instruction) { return 4 * instruction + 1; }
constexpr Position afterOf(uint32_t instruction) { return 4 * instruction + 2; }
constexpr uint32_t instructionAt(Position position) { return position / 4; }

/// From `from` up to, but without, `to`.
struct Range {
  Position from;
  Position to;
};

}  // namespace spillway::regalloc
