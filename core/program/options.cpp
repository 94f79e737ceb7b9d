#include "core/program/options.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/ir/literal.h"
#include "core/meta/passes.h"

namespace spillway::program {
namespace {

using Words = std::span<const std::string_view>;

constexpr std::array<std::string_view, 3> kCpus = {"v2", "v3", "v4"};
constexpr std::array<std::string_view, 1> kAll = {"all"};
constexpr std::array<std::string_view, 2> kAbis = {"sysv", "win64"};
constexpr std::array<std::string_view, 2> kSwitch = {"off", "on"};
constexpr std::array<std::string_view, 2> kLocals = {"registers", "stack"};
constexpr std::array<std::string_view, 2> kAllocators = {"linear", "colouring"};
constexpr std::array<std::string_view, 3> kStresses = {"none", "gc", "deopt"};

template <auto Member>
constexpr OptionInfo option(std::string_view name, Words words, uint32_t least = 0, uint32_t most = 0) {
  using Value = std::remove_reference_t<decltype(Options().*Member)>;
  return {name,
          words,
          least,
          most,
          [](const Options& options) { return static_cast<uint32_t>(options.*Member); },
          [](Options& options, uint32_t value) { options.*Member = static_cast<Value>(value); }};
}

// A word stands for its place in the list. So `all` is 0, which no count of registers can be.
constexpr std::array kOptions = {
    option<&Options::opt>("opt", {}, 0, 2),
    option<&Options::cpu>("cpu", kCpus),
    OptionInfo{"regs", kAll, 3, INT32_MAX,
               [](const Options& options) { return options.regs == kAllRegisters ? 0 : options.regs; },
               [](Options& options, uint32_t value) { options.regs = value == 0 ? kAllRegisters : value; }},
    option<&Options::abi>("abi", kAbis),
    option<&Options::framePointer>("frame_pointer", kSwitch),
    option<&Options::locals>("locals", kLocals),
    option<&Options::maxFrame>("max_frame", {}, 0, limits::kFrameBytes),
    option<&Options::heap>("heap", {}, 0, limits::kHeapBytes),
    option<&Options::tlab>("tlab", {}, 0, limits::kHeapBytes),
    option<&Options::stress>("stress", kStresses),
    OptionInfo{"skip", kSkipWords, 0, 0, [](const Options& options) { return options.skip; },
               [](Options& options, uint32_t value) { options.skip = value; }, true},
    option<&Options::allocator>("allocator", kAllocators),
};

std::string describeValues(const OptionInfo& option) {
  // The nearest word would be `on` for `no`, and `v2` for `v5`.
  if (!option.takesNumbers()) return "expected " + listOfChoices(option.words);
  if (!option.words.empty()) return fmt::format("expected {} or a number from {} up", option.words[0], option.least);
  return fmt::format("expected a number from {} to the limit of {}", option.least, option.most);
}

std::string listText(const OptionInfo& option, uint32_t bits) {
  std::vector<std::string_view> members;
  for (size_t place = 1; place < option.words.size(); ++place) {
    if ((bits >> place & 1) != 0) members.push_back(option.words[place]);
  }
  return fmt::format("{}", fmt::join(members, ","));
}

std::optional<Failure> setList(Options& options, const OptionInfo& option, std::string_view list) {
  uint32_t bits = 0;
  for (size_t start = 0; start <= list.size();) {
    const size_t end = std::min(list.find(',', start), list.size());
    const std::string_view word = trimmed(list.substr(start, end - start));
    const std::optional<size_t> place = findWord(word, option.words);
    if (!place)
      return Failure{fmt::format("{} cannot be {}; {}", option.name, inQuotes(word), hintAmong(word, option.words))};
    if (*place > 0) bits |= 1U << *place;
    start = end + 1;
  }
  option.set(options, bits);
  return std::nullopt;
}

}  // namespace

std::string OptionInfo::textIn(const Options& options) const {
  const uint32_t value = get(options);
  if (isList && value != 0) return listText(*this, value);
  return value < words.size() ? std::string(words[value]) : std::to_string(value);
}

std::span<const OptionInfo> optionTable() { return kOptions; }

Result<const OptionInfo*> optionNamed(std::string_view key) {
  std::vector<std::string_view> names;
  for (const OptionInfo& info : kOptions) names.push_back(info.name);
  if (const auto index = findWord(key, names)) return &kOptions[*index];
  return Failure{fmt::format("no option is called {}; {}", inQuotes(key), hintAmong(key, names))};
}

std::optional<Failure> setOption(Options& options, const OptionInfo& option, std::string_view value) {
  if (option.isList) return setList(options, option, value);
  std::optional<uint64_t> number = findWord(value == "coloring" ? kAllocators[1] : value, option.words);
  if (!number && option.takesNumbers()) {
    const Result<uint64_t> parsed = parseLiteral(value, Type::I64);
    if (parsed && *parsed >= option.least && *parsed <= option.most) number = *parsed;
  }
  if (!number) {
    return Failure{fmt::format("{} cannot be {}; {}", option.name, inQuotes(value), describeValues(option))};
  }
  option.set(options, static_cast<uint32_t>(*number));
  return std::nullopt;
}

Result<Override> parseOverride(std::string_view keyEqualsValue) {
  const size_t equals = keyEqualsValue.find('=');
  if (equals == std::string_view::npos)
    return Failure{"expected KEY=VALUE, as in regs=4, not " + inQuotes(keyEqualsValue)};
  const Result<const OptionInfo*> option = optionNamed(keyEqualsValue.substr(0, equals));
  if (!option) return option.failure();
  const std::string_view value = keyEqualsValue.substr(equals + 1);
  Options trial;
  if (std::optional<Failure> failure = setOption(trial, **option, value)) return std::move(*failure);
  return Override{*option, std::string(value)};
}

}  // namespace spillway::program
