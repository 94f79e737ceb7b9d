#include "shell/flags/usual.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/limits.h"

namespace spillway::shell::flag {
namespace {

constexpr const char* kInputHelp = "A file, - for standard input, or a link";

Flag::Take storingIn(std::string& value) {
  return [&value](const std::string& given) {
    value = given;
    return std::nullopt;
  };
}

}  // namespace

Flag json(bool& isOn) { return toggle("--json", "Print JSON", isOn); }

Flag input(std::string& argument) { return Flag{"INPUT", kInputHelp, storingIn(argument)}.required(); }

Flag optionalInput(std::optional<std::string>& argument) { return text("INPUT", kInputHelp, argument); }

Flag inputs(std::vector<std::string>& arguments) {
  return texts("INPUT", "Files, folders, links, .links files, or - for standard input", arguments).required();
}

Flag language(Intake& intake) {
  std::vector<std::string_view> names;
  for (const LanguageInfo& info : kLanguages) names.push_back(info.name);
  return word("--lang", "The input's language (default: by its ending, or else sir)", std::move(names),
              [&intake](size_t index) { intake.language = kLanguages[index].language; });
}

Flag with(Intake& intake) {
  return texts("--with", "A further file of the program, in any language; may be repeated", intake.others)
      .showing("FILE");
}

Flag set(std::vector<program::Override>& overrides) {
  const auto take = [&overrides](const std::string& given) -> std::optional<Failure> {
    Result<program::Override> setting = program::parseOverride(given);
    if (!setting) return Failure{"--set: " + setting.error()};
    overrides.push_back(std::move(*setting));
    return std::nullopt;
  };
  return Flag{"--set", "Override an option of the input; may be repeated", take}.showing("KEY=VALUE").repeated();
}

Flag check(bool& isOn) {
  return toggle("--check", "Check the compiler: the SSA form after each pass, and the allocation", isOn);
}

Flag timeout(double& limit) {
  return seconds("--timeout", fmt::format("The limit on each run's processor time (default: {})", limits::kRunSeconds),
                 limit);
}

Flag seconds(const std::string& name, std::string help, double& value) {
  const auto take = [name, &value](const std::string& given) -> std::optional<Failure> {
    constexpr double kLongest = 1e6;
    char* end = nullptr;
    value = std::min(std::strtod(given.c_str(), &end), kLongest);
    const bool isDecimal = given.find_first_of("xX") == std::string::npos;
    if (isDecimal && *end == '\0' && value > 0) return std::nullopt;
    return Failure{name + " takes a number of seconds above 0, not " + inQuotes(given)};
  };
  return Flag{name, std::move(help), take}.showing("SECONDS");
}

Flag jobs(unsigned& count) {
  const auto take = [&count](uint64_t given) {
    count = static_cast<unsigned>(std::min<uint64_t>(given, UINT16_MAX));
    return std::nullopt;
  };
  return number("-j,--jobs", "How many processes to use (default: one for each usable core)", 1, take);
}

Flag base(LinkBase& address) {
  const char* const help = "The public playground that links point at (default: $SPILLWAY_BASE)";
  return Flag{"--base", help, storingIn(address.published)}.showing("URL");
}

}  // namespace spillway::shell::flag
