#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/words.h"
#include "core/program/program.h"

namespace spillway::program {

/// What a check or the compiler has against a program. Its front end knows what text the place stands for.
struct Problem {
  struct Place {
    static constexpr uint32_t kWhole = UINT32_MAX;

    PositionId position{};
    /// Of the statement there, counted on through the arguments for its labels.
    uint32_t operand = kWhole;
  };

  Severity severity = Severity::Error;
  Place place;
  std::string message;
};

/// Where an operand in the function's pool stands.
Problem::Place placeOf(const Operand& operand, const Function& function);

/// Collects as many as would be shown.
class Problems {
 public:
  void error(Problem::Place place, std::string message, std::string_view hint = {});
  void warn(Problem::Place place, std::string message);

  bool hasErrors() const { return hasErrors_; }

  /// Whether further errors would go unshown, so that looking for them is wasted.
  bool full() const;

  /// Those that were found since the last call.
  std::vector<Problem> take();

 private:
  std::vector<Problem> fresh_;
  uint32_t count_ = 0;
  bool hasErrors_ = false;
};

// What every language says in the same words.

/// "'f' takes 2 arguments, not 3".
std::string describeArgumentCount(std::string_view name, size_t wanted, size_t given);
std::string describeMissingFunction(std::string_view name, const Suggestion& amongFunctions);
std::string describeSecondDefinition(std::string_view function, std::string_view lineOfFirst);

/// The functions need only have names.
template <class Named>
std::string describeMissingFunction(std::string_view name, const IdMap<FunctionId, Named>& functions) {
  Suggestion suggestion(name);
  for (const Named& function : functions) suggestion.consider(function.name);
  return describeMissingFunction(name, suggestion);
}

}  // namespace spillway::program
