#pragma once

#include "core/front/assembly/draft.h"
#include "core/front/assembly/survey.h"

namespace spillway::assembly {

/// Reads the draft's text once, as GNU's assembler would. `wantsPreprocessor` is for a file that ends in `.S`.
void readGas(Draft& draft, const Survey& survey, bool wantsPreprocessor);

}  // namespace spillway::assembly
