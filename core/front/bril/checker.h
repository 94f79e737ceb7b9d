#pragma once

#include <functional>

#include "core/base/diagnostic.h"
#include "core/front/bril/syntax.h"

namespace spillway::bril {

/// Gives null for a function that cannot be called, once that has been reported.
using FindSignature = std::function<const Signature*(const Word& callee)>;

/// Takes a parsed function through all the stages before translation. It refuses only what would fail in brili
/// whenever it was run, and leaves the rest to the interpreter.
///
/// If it gives true, each argument that can be reached has a type: just one, unless it is copied or printed.
bool check(Function& function, const FindSignature& findSignature, Diagnostics& diagnostics);

}  // namespace spillway::bril
