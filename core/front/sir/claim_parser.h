#pragma once

#include "core/claims/stated.h"
#include "core/front/sir/reader.h"

namespace spillway::sir {

// Each reads an item from its keyword on, and adds it to those stated if it parses.

bool parseTest(Reader& reader, claims::Stated& stated);
bool parseExpectation(Reader& reader, claims::Stated& stated);
bool parseExercise(Reader& reader, claims::Stated& stated);

}  // namespace spillway::sir
