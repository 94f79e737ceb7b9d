#include "shell/test/matrix.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/front/compile.h"

namespace spillway::shell {
namespace {

struct Axis {
  std::string_view option;
  std::vector<std::string> values;
};

std::vector<Axis> axesOf(bool withAllocators) {
  std::vector<Axis> axes = {
      {"opt", {"0", "1", "2"}},   {"cpu", {"v2", "v3", "v4"}},        {"regs", {"all", "4"}},
      {"abi", {"sysv", "win64"}}, {"locals", {"registers", "stack"}}, {"stress", {"none", "gc", "deopt"}}};
  if (withAllocators) axes.push_back({"allocator", {"linear", "colouring"}});
  return axes;
}

bool lacksTypes(const program::Override& setting, const Compilation& compilation) {
  Options options = compilation.options();
  setOption(options, *setting.option, setting.value);
  const auto isMissing = [&](Type type) { return levelOf(type) > options.cpu; };
  return std::any_of(compilation.program().functions.begin(), compilation.program().functions.end(),
                     [&](const program::Function& function) {
                       return isMissing(function.resultType) ||
                              std::any_of(function.variables.begin(), function.variables.end(),
                                          [&](const program::Variable& variable) { return isMissing(variable.type); });
                     });
}

// Assembly is written for one convention, and no other option bears on it.
bool canVary(const Axis& axis, const program::Program& program) {
  const auto isAssembly = [](const program::Function& function) { return function.isAssembly(); };
  if (axis.option == "abi") return !program.hasAssembly();
  return !std::all_of(program.functions.begin(), program.functions.end(), isAssembly);
}

/// The settings along an axis that make a difference.
std::vector<program::Override> alternativesOn(const Axis& axis, const Compilation& compilation,
                                              const front::Settings& settings) {
  const program::OptionInfo* option = *program::optionNamed(axis.option);
  const auto isFixed = [&](const program::Override& setting) { return setting.option == option; };
  if (std::any_of(settings.overrides.begin(), settings.overrides.end(), isFixed)) return {};
  if (!canVary(axis, compilation.program())) return {};
  std::vector<program::Override> alternatives;
  for (const std::string& value : axis.values) {
    if (value != option->textIn(compilation.options()) && !lacksTypes({option, value}, compilation))
      alternatives.push_back({option, value});
  }
  return alternatives;
}

}  // namespace

std::vector<Variation> matrixFor(const Compilation& compilation, const front::Settings& settings, bool withAllocators) {
  std::vector<Variation> matrix(1);
  for (const Axis& axis : axesOf(withAllocators)) {
    const size_t count = matrix.size();
    for (const program::Override& alternative : alternativesOn(axis, compilation, settings)) {
      for (size_t i = 0; i < count; ++i) {
        Variation variation = matrix[i];
        variation.push_back(alternative);
        matrix.push_back(std::move(variation));
      }
    }
  }
  matrix.erase(matrix.begin());
  return matrix;
}

front::Settings varied(front::Settings settings, const Variation& variation) {
  settings.overrides.insert(settings.overrides.end(), variation.begin(), variation.end());
  return settings;
}

std::string textOf(const Variation& variation) {
  std::string text;
  for (const program::Override& setting : variation)
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", setting.option->name, setting.value);
  return text;
}

}  // namespace spillway::shell
