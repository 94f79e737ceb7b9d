#pragma once

#include <string>
#include <vector>

#include "core/program/program.h"

namespace spillway::program {

std::string nameOf(Symbol symbol, const Draft& draft);

/// The lines of IR that declare its aggregates and its data.
std::vector<std::string> declarationsOf(const Draft& draft);

}  // namespace spillway::program
