#include "core/program/problems.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"

namespace spillway::program {

Problem::Place placeOf(const Operand& operand, const Function& function) {
  const auto index = static_cast<uint32_t>(&operand - function.operandPool.data());
  const Statement& owner =
      std::partition_point(function.statements.begin(), function.statements.end(),
                           [&](const Statement& each) { return each.operands.first <= index; })[-1];
  return {owner.position, index - owner.operands.first};
}

void Problems::error(Problem::Place place, std::string message, std::string_view hint) {
  hasErrors_ = true;
  if (full()) return;
  ++count_;
  fresh_.push_back({Severity::Error, place, hint.empty() ? std::move(message) : fmt::format("{}; {}", message, hint)});
}

// Warnings leave room for errors.
void Problems::warn(Problem::Place place, std::string message) {
  if (count_ >= limits::kDiagnostics / 2) return;
  ++count_;
  fresh_.push_back({Severity::Warning, place, std::move(message)});
}

bool Problems::full() const { return count_ >= limits::kDiagnostics; }

std::vector<Problem> Problems::take() { return std::exchange(fresh_, {}); }

std::string describeArgumentCount(std::string_view name, size_t wanted, size_t given) {
  return fmt::format("{} takes {}, not {}", inQuotes(name), counted(wanted, "argument"), given);
}

std::string describeMissingFunction(std::string_view name, const Suggestion& amongFunctions) {
  const std::string hint = amongFunctions.hint();
  return "no function is called " + inQuotes(name) + (hint.empty() ? "" : "; ") + hint;
}

std::string describeSecondDefinition(std::string_view function, std::string_view lineOfFirst) {
  return fmt::format("the function {} is already defined, on line {}", inQuotes(function), lineOfFirst);
}

}  // namespace spillway::program
