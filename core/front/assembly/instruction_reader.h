#pragma once

#include "core/front/assembly/draft.h"
#include "core/front/assembly/statement.h"

namespace spillway::assembly {

/// Whether the word is a mnemonic or a prefix.
bool startsInstruction(std::string_view word, Syntax syntax);

/// Reads the rest of a statement as an instruction, and adds its bytes to the current section.
void readInstruction(Statement& statement, Draft& draft);

}  // namespace spillway::assembly
