#pragma once

#include <string>

#include "core/inspect/code/holders.h"
#include "core/inspect/code/location.h"
#include "core/inspect/code/signature.h"

/// The words for what `inspect` has found, and its text, JSON and SVG. Nothing that is made here is read again.
namespace spillway::render {

/// "rsp+8", "rbp-16".
std::string textOf(inspect::FrameAddress address);

/// "rbx", "rsp+8", "const:5", "dead", "array:16" or "virtual:0".
std::string textOf(const inspect::Location& location);

/// To follow "in": "rdi", "rsp+8", "memory at rcx".
std::string textOf(const inspect::Passage& passage);

/// "r", or "r of triple" where that tells it from another.
std::string textOf(const inspect::VariableName& variable);

/// "n", "n and old", "an earlier i", or else "a temporary".
std::string textOf(const inspect::Holders& holders);

}  // namespace spillway::render
