#pragma once

#include <cstdint>

#include "core/base/id.h"
#include "core/base/line.h"

namespace spillway {

enum class FunctionId : uint32_t {};
enum class ClassId : uint32_t {};

/// An index into a program's table of positions.
enum class PositionId : uint32_t {};

/// A variable of the source, within its function. Every later stage remembers which one a value stands for.
enum class VariableId : uint32_t {};

/// A point of a function's trails (see ir/trail.h). Unless it is being described, all its code has the first.
enum class PointId : uint32_t {};

/// How an instruction stands to its point.
enum class Turn : uint8_t {
  Own,    // it is where the interpreter passes that
  Ahead,  // a pass has moved it to where the interpreter has yet to, and may never
  Aside,  // a pass has added it, on that point's behalf
};

struct Cue {
  // As an aggregate it could not be nested in braces: g++ 12 refuses that for bit-fields of an enum.
  constexpr Cue() : Cue(PointId{}) {}
  constexpr Cue(PointId itsPoint, Turn itsTurn = Turn::Own) : point(itsPoint), turn(itsTurn) {}

  PointId point : 30;
  Turn turn : 2;

  bool operator==(const Cue&) const = default;
};

/// Where something came from, so that any panel can point at any other.
struct Origin {
  Line line;
  VariableId variable = kNo<VariableId>;  // that it was made for. Others may come to hold it
  Cue cue;

  /// For a part of the same work.
  Origin unnamed() const { return {line, kNo<VariableId>, cue}; }
  /// For what a pass adds elsewhere.
  Origin aside() const { return {line, variable, {cue.point, Turn::Aside}}; }
  /// For what a pass moves to an earlier place.
  Origin ahead() const { return {line, variable, {cue.point, cue.turn == Turn::Own ? Turn::Ahead : cue.turn}}; }
};

}  // namespace spillway
