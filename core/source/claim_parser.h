#pragma once

#include "core/source/program.h"
#include "core/source/reader.h"

namespace spillway::source {

// Each reads an item from its keyword on, and adds it to the program if it parses.

bool parseTest(Reader& reader, Program& program);
bool parseExpectation(Reader& reader, Program& program);

}  // namespace spillway::source
