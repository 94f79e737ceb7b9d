#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/engines/run.h"

namespace spillway {

/// A call as the user types it, and as a link keeps it: `sum(10)`, or `main() reads "3 4\n"`.
/// The compilation must have no errors.
Result<Call> parseCallText(const Compilation& compilation, std::string_view text);

/// What parseCallText reads back.
std::string callTextOf(const Compilation& compilation, const Call& call);

/// The two parts of such a text, which need not be right.
struct CallParts {
  std::string_view call;
  std::string_view input;  // as it is written between the quotes

  static CallParts of(std::string_view text);
  std::string joined() const;
};

/// The call of a whole program: `main` or else `_start`, with these for `argv` if it takes that.
Result<Call> callOfProgram(const Compilation& compilation, const std::string& name,
                           std::span<const std::string> arguments);
std::optional<FunctionId> entryOf(const program::Program& program);

/// The items of a list, without the spaces around them. A comma between brackets or quotes parts none.
std::vector<std::string> splitAtCommas(std::string_view text);

}  // namespace spillway
