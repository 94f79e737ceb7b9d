#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/claims/claims.h"
#include "core/compile/compilation.h"

/// `contains`, `lacks`, `matches` and `count`, in the listing or in a view.
namespace spillway::claims {

/// Reports a text that no listing could hold, since a `lacks` of it could never fail, and a pattern that is none.
void checkSought(const StatedExpectation& expectation, const program::Draft& program, Diagnostics& diagnostics);

/// The lines that have what is sought. The view `source` is cut out of `file`.
Result<std::vector<std::string>> findSought(const Compilation& compilation, FunctionId function,
                                            const StatedExpectation& expectation, std::string_view file = {});

}  // namespace spillway::claims
