#pragma once

#include "core/base/random.h"

namespace spillway::fuzz {

using spillway::Random;

}  // namespace spillway::fuzz
