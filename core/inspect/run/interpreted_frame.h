#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/interp/interpreter.h"
#include "core/meta/lanes.h"

namespace spillway::inspect {

/// Whose some bits are.
struct Owner {
  FunctionId function{};
  size_t depth = 0;       // of the frame: 0 is the outermost
  VariableId variable{};  // in FunctionReport::variables
  std::string name;
  Type type = Type::None;  // of an array, its elements' type
  bool isAddress = false;  // by which the variable is passed. Its name is then "&v"
};

enum class FramePart : uint8_t { Local, Array, Operand, Exception, Lock };

/// "local", "array", "operand", "thrown" or "lock".
std::string_view nameOf(FramePart part);

struct InterpretedValue {
  FramePart part = FramePart::Local;
  Type type = Type::None;
  WideBits bits{};
  std::optional<Owner> owner;
  std::span<const uint8_t> elements;  // of an array; good until the run moves
};

/// What is live in one of the interpreter's frames, which is at `depth` among all frames.
std::vector<InterpretedValue> valuesIn(const interp::Interpreter& interpreter, size_t frame, size_t depth,
                                       const program::Program& program);

}  // namespace spillway::inspect
