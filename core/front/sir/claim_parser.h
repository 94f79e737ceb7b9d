#pragma once

#include "core/front/sir/reader.h"
#include "core/program/program.h"

namespace spillway::sir {

// Each reads an item from its keyword on, and adds it to the program if it parses.

bool parseTest(Reader& reader, Program& program);
bool parseExpectation(Reader& reader, Program& program);

}  // namespace spillway::sir
