#pragma once

#include <string>
#include <vector>

#include "core/course/key.h"
#include "core/program/program.h"

/// Attributes and requests for registers steer the compiler as options do, and so they too are the key's to set.
namespace spillway::course {

/// Something in a submission that has been passed over.
struct Overruled {
  FunctionId function;
  std::string reason;  // "'@r8' is ignored, since regs=4 allows no further register"
};

/// Takes out of a submission each request that would add a register to those that `regs` allows, and gives the key's
/// `inline` or `noinline` to each function that the key has asked for.
std::vector<Overruled> level(program::Draft& submission, const Key& key);

}  // namespace spillway::course
