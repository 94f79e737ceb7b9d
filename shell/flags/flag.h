#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace spillway::shell {

/// A flag or a positional argument, as plain data: only command_line.cpp pays for the library that parses them.
struct Flag {
  /// Stores one value in the command's request, or says why it will not do.
  using Take = std::function<std::optional<Failure>(const std::string& value)>;

  std::string name;  // "--set", "-j,--jobs", or without a dash "INPUT"
  std::string help;
  Take take;
  bool* isOn = nullptr;  // in place of `take`, if it has no value
  std::string valueName = "TEXT";
  bool repeats = false;
  bool isRequired = false;
  std::vector<std::string> excluded;
  std::vector<std::string> needed;

  Flag showing(std::string placeholder) &&;
  Flag repeated() &&;
  Flag required() &&;
  // The others must come earlier in the command's list.
  Flag excluding(std::vector<std::string> others) &&;
  Flag needing(std::vector<std::string> others) &&;
};

/// The kinds of flag. Each keeps a reference to where its value goes.
namespace flag {

Flag toggle(std::string name, std::string help, bool& isOn);
Flag text(std::string name, std::string help, std::optional<std::string>& value);
Flag texts(std::string name, std::string help, std::vector<std::string>& values);

/// Refuses an empty name, or the next flag in its place, which most likely come of a variable that is not set.
Flag path(std::string name, std::string help, std::string& value);

Flag number(std::string name, std::string help, uint64_t least, std::function<std::optional<Failure>(uint64_t)> take);

/// One of some words. `take` gets its place among them.
Flag word(std::string name, std::string help, std::vector<std::string_view> words, std::function<void(size_t)> take);

/// The same, for words that name an enum's values in their order.
template <class Enum>
Flag choice(std::string name, std::string help, std::span<const std::string_view> words, std::optional<Enum>& value) {
  return word(std::move(name), std::move(help), {words.begin(), words.end()},
              [&value](size_t index) { value = static_cast<Enum>(index); });
}

}  // namespace flag
}  // namespace spillway::shell
