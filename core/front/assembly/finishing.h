#pragma once

#include "core/front/assembly/draft.h"
#include "core/object/assembly.h"

namespace spillway::assembly {

/// Turns a draft that is laid out into its result. What only now can be seen to be wrong joins the draft's errors.
object::Assembly finish(Draft& draft);

}  // namespace spillway::assembly
