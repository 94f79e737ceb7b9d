#pragma once

#include <array>
#include <string_view>

#include "core/claims/stated.h"
#include "core/front/sir/reader.h"

namespace spillway::sir {

// The words that may follow a test's call, an expectation's function, and either's last clause.
constexpr std::array<std::string_view, 6> kTestWords = {"traps", "like", "reads", "prints", "with", "within"};
constexpr std::array<std::string_view, 5> kExpectationWords = {"contains", "lacks", "matches", "bytes", "avoids"};
constexpr std::array<std::string_view, 3> kClosingWords = {"points", "hidden", "xfail"};

// Each reads an item from its keyword on, and adds it to those stated if it parses.

bool parseTest(Reader& reader, claims::Stated& stated);
bool parseExpectation(Reader& reader, claims::Stated& stated);
bool parseExercise(Reader& reader, claims::Stated& stated);

}  // namespace spillway::sir
