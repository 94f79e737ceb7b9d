#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/meta/options.h"

namespace spillway::program {

/// An option as it is written. Its value is one of `words`, or a number in its range if it has one.
struct OptionInfo {
  std::string_view name;
  std::span<const std::string_view> words;
  uint32_t least = 0;
  uint32_t most = 0;
  uint32_t (*get)(const Options&) = nullptr;
  void (*set)(Options&, uint32_t) = nullptr;
  bool isList = false;  // of any of its words, with commas between. The first is the empty list, and each other a bit

  bool takesNumbers() const { return most > 0; }
  bool isNumberIn(const Options& options) const { return !isList && get(options) >= words.size(); }
  std::string textIn(const Options& options) const;
};

std::span<const OptionInfo> optionTable();

Result<const OptionInfo*> optionNamed(std::string_view key);

/// Sets an option, or says what is wrong with the value.
std::optional<Failure> setOption(Options& options, const OptionInfo& option, std::string_view value);

/// A setting from outside the text, such as `--set regs=4`.
struct Override {
  const OptionInfo* option;
  std::string value;  // known to be valid
};

Result<Override> parseOverride(std::string_view keyEqualsValue);

}  // namespace spillway::program
