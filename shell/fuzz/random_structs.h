#pragma once

#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/meta/prototype.h"

namespace spillway::fuzz {

/// A struct of a shape that some convention treats in its own way. It is laid out here as C would, so the front end's
/// layout is checked too. Its padding is not passed reliably, so only its parts may be looked at.
struct RandomStruct {
  Aggregate layout;  // with all of its parts, however large it is
  std::string declaration;
};

/// Each may have an earlier one as a field. None is larger than `mostBytes`.
std::vector<RandomStruct> randomStructs(Random& random, uint32_t mostBytes);

}  // namespace spillway::fuzz
