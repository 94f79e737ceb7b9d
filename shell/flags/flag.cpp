#include "shell/flags/flag.h"

#include <utility>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/base/words.h"

namespace spillway::shell {

Flag Flag::showing(std::string placeholder) && {
  valueName = std::move(placeholder);
  return std::move(*this);
}

Flag Flag::repeated() && {
  repeats = true;
  return std::move(*this);
}

Flag Flag::required() && {
  isRequired = true;
  return std::move(*this);
}

Flag Flag::excluding(std::vector<std::string> others) && {
  excluded = std::move(others);
  return std::move(*this);
}

Flag Flag::needing(std::vector<std::string> others) && {
  needed = std::move(others);
  return std::move(*this);
}

namespace flag {

Flag toggle(std::string name, std::string help, bool& isOn) {
  return {.name = std::move(name), .help = std::move(help), .isOn = &isOn};
}

Flag text(std::string name, std::string help, std::optional<std::string>& value) {
  const auto take = [&value](const std::string& given) {
    value = given;
    return std::nullopt;
  };
  return {std::move(name), std::move(help), take};
}

Flag texts(std::string name, std::string help, std::vector<std::string>& values) {
  const auto take = [&values](const std::string& given) {
    values.push_back(given);
    return std::nullopt;
  };
  return Flag{std::move(name), std::move(help), take}.repeated();
}

Flag path(std::string name, std::string help, std::string& value) {
  const auto take = [name, &value](const std::string& given) -> std::optional<Failure> {
    if (given.empty()) return Failure{name + " needs a name, and got an empty one"};
    if (given.starts_with("--")) return Failure{name + " needs a name, and got the flag " + inQuotes(given)};
    value = given;
    return std::nullopt;
  };
  return {std::move(name), std::move(help), take};
}

Flag number(std::string name, std::string help, uint64_t least, std::function<std::optional<Failure>(uint64_t)> take) {
  const auto parse = [name, least, take = std::move(take)](const std::string& given) -> std::optional<Failure> {
    const std::optional<uint64_t> value = numberIn(given);
    if (value >= least) return take(*value);
    return Failure{fmt::format("{} takes a number from {} up, not {}", name, least, inQuotes(given))};
  };
  return Flag{std::move(name), std::move(help), parse}.showing("N");
}

Flag word(std::string name, std::string help, std::vector<std::string_view> words, std::function<void(size_t)> take) {
  const auto choose = [name, words, take = std::move(take)](const std::string& given) -> std::optional<Failure> {
    const std::optional<size_t> index = findWord(given, words);
    if (!index) return Failure{fmt::format("{} cannot be {}; {}", name, inQuotes(given), hintAmong(given, words))};
    take(*index);
    return std::nullopt;
  };
  return Flag{std::move(name), std::move(help), choose}.showing(fmt::format("{}", fmt::join(words, "|")));
}

}  // namespace flag
}  // namespace spillway::shell
