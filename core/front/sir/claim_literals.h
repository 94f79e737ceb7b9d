#pragma once

#include "core/claims/stated.h"
#include "core/front/sir/reader.h"

namespace spillway::sir {

/// A test's argument or result: `7`, `[1, 2]`, `i32[1, 2, 3]`, `"abc"`, `any` or `0..20`.
bool parseClaimedLiteral(Reader& reader, claims::Literal& literal);

}  // namespace spillway::sir
