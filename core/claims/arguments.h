#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/mistake.h"
#include "core/claims/choice.h"
#include "core/claims/stated.h"
#include "core/engines/run.h"

namespace spillway::claims {

/// What a test passes for one parameter, or expects as the result.
struct Argument {
  Type type = Type::None;
  WideBits bits{};                 // of a value that is given whole
  std::optional<LentArray> array;  // without its elements, if it has choices

  /// None if it is given whole. Else there is one for each lane or element, or one for all if the length is open too.
  std::vector<Choice> choices;
  bool hasOpenLength = false;

  const Choice& choiceFor(size_t index) const { return choices[hasOpenLength ? 0 : index]; }
};

/// Reads one of a test's literals as a type of a program, and adds to the misfits if it is none.
Argument readArgument(const Claim& test, const Literal& literal, Type type, program::SourceTypeId stated,
                      const program::Draft& program, std::vector<Mistake>& misfits);

/// For each argument, a number for each of its choices.
using Sample = std::vector<std::vector<uint64_t>>;

/// The first edge of each choice, and no element in an array of open length.
Sample plainestSampleOf(std::span<const Argument> arguments);

/// The call `like`, with these arguments.
Call callWith(Call like, std::span<const Argument> arguments, const Sample& sample);

}  // namespace spillway::claims
