#pragma once

#include <string>

#include "shell/fuzz/random_code.h"
#include "shell/fuzz/random_memory.h"

namespace spillway::fuzz {

/// Functions that the calls hand to the library.
std::string libraryHelpers(bool hasObjects);

/// A correct call of the C library.
void addLibraryCall(RandomCode& code, RandomMemory& memory);

}  // namespace spillway::fuzz
