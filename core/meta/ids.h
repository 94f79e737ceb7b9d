#pragma once

#include <cstdint>

#include "core/base/id.h"

namespace spillway {

enum class FunctionId : uint32_t {};
enum class ClassId : uint32_t {};

/// An index into a program's table of positions.
enum class PositionId : uint32_t {};

/// A variable of the source, within its function. Every later stage remembers which one a value stands for.
enum class VariableId : uint32_t {};

/// Where something came from, so that any panel can point at any other.
struct Origin {
  uint32_t line = 0;
  VariableId variable = kNo<VariableId>;
};

}  // namespace spillway
