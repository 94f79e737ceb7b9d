#include "shell/io/input.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "core/engines/call_text.h"
#include "core/front/bril/json.h"
#include "core/front/compile.h"
#include "core/front/settings.h"
#include "shell/io/terminal.h"

namespace spillway::shell {
namespace {

Failure cannotRead(const std::string& path) {
  return {fmt::format("cannot read '{}': {}", path, std::strerror(errno))};
}

Result<std::string> readAll(std::FILE* file, const std::string& name, size_t limit) {
  std::string bytes;
  std::array<char, 1 << 16> buffer{};
  while (const size_t count = std::fread(buffer.data(), 1, buffer.size(), file)) {
    bytes.append(buffer.data(), count);
    if (bytes.size() > limit)
      return Failure{fmt::format("'{}' is larger than the limit of {} MiB", name, limit / limits::kMebibyte)};
  }
  return std::ferror(file) == 0 ? Result(std::move(bytes)) : cannotRead(name);
}

Result<Input> inputFromLink(std::string name, std::string_view text) {
  Result<Link> link = readLink(text);
  return link ? Result(Input{std::move(name), std::move(*link)}) : link.failure();
}

Result<Input> readOne(const std::string& argument, std::optional<Language> language) {
  if (looksLikeAddress(argument)) return inputFromLink("<link>", argument);
  Result<std::string> text = readText(argument);
  return text ? inputFromText(argument == "-" ? "<stdin>" : argument, std::move(*text), language) : text.failure();
}

Loaded loadNamed(const std::string& name, const std::string& nameInProgram, Result<Input> input,
                 const front::Settings& settings) {
  if (!input) {
    refuse(input.error());
    return {name};
  }
  Loaded loaded = {name, front::compile(input->content.sources(nameInProgram), settings),
                   std::string(input->content["run"])};
  const std::vector<Diagnostic>& diagnostics = loaded.compilation->diagnostics();
  if (!diagnostics.empty()) printError(describeDiagnostics(input->content.sources(name), diagnostics));
  return loaded;
}

}  // namespace

bool looksLikeAddress(const std::string& argument) {
  std::error_code ignored;
  const bool hasMark = argument.find("://") != std::string::npos || argument.find("#v1=") != std::string::npos;
  return (hasMark || isLink(argument)) && !std::filesystem::exists(argument, ignored);
}

Result<std::string> readBytes(const std::string& path, size_t limit) {
  if (path == "-") return readAll(stdin, "<stdin>", limit);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  return file ? readAll(file.get(), path, limit) : cannotRead(path);
}

Result<std::string> readText(const std::string& path) {
  Result<std::string> bytes = readBytes(path, limits::kSourceBytes);
  return bytes ? Result(decodeText(std::move(*bytes))) : bytes.failure();
}

std::string readStart(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return "";
  std::string start(limits::kMebibyte, '\0');
  std::ifstream file(path, std::ios::binary);
  start.resize(file.read(start.data(), static_cast<std::streamsize>(start.size())).gcount());
  return start;
}

// A long link does not fit a command line, so it may come in a file or a pipe.
Result<Input> inputFromText(std::string name, std::string text, std::optional<Language> language) {
  const Language own = language.value_or(languageOfFile(name).value_or(Language::Sir));
  if (own == Language::Sir ? holdsLink(text) : isLink(text)) return inputFromLink(std::move(name), text);
  if (std::optional<std::string> converted = own == Language::Bril ? bril::textOfJson(text) : std::nullopt)
    text = std::move(*converted);
  return Input{std::move(name), {.source = std::move(text), .language = own}};
}

Result<Input> withOthers(Result<Input> input, const Intake& intake) {
  for (const std::string& path : intake.others) {
    if (!input) break;
    const Result<Input> other = readInput(path);
    if (!other) return other.failure();
    for (const SourceFile& file : other->sources()) {
      std::vector<SourceFile>& known = input->content.others;
      const auto isNamesake = [&](const SourceFile& each) { return each.name == file.name; };
      if (file.name == input->name || std::any_of(known.begin(), known.end(), isNamesake))
        return Failure{fmt::format("the program has a file {} already", inQuotes(file.name))};
      if (known.size() + 1 == kMostFiles) return tooManyFiles();
      known.push_back(file);
    }
  }
  return input;
}

Result<Input> readInput(const std::string& argument, const Intake& intake,
                        std::span<const program::Override> settings) {
  Result<Input> input = withOthers(readOne(argument, intake.language), intake);
  if (!input || settings.empty()) return input;
  Link changed = Link::to(withSettings(input->sources(), settings));
  changed.view = std::move(input->content.view);
  return Input{std::move(input->name), std::move(changed)};
}

Sources withSettings(Sources sources, std::span<const program::Override> settings) {
  for (const program::Override& setting : settings) front::writeSetting(sources, setting.option->name, setting.value);
  return sources;
}

Result<Call> Loaded::callOf(const std::optional<std::string>& function, std::span<const std::string> arguments) const {
  if (function) return parseCall(*compilation, *function, arguments);
  if (call.empty()) return Failure{"FUNC is required, unless the input is a link with 'run='"};
  const Result<Call> parsed = parseCallText(*compilation, call);
  return parsed ? parsed : Failure{fmt::format("the link runs {}: {}", inQuotes(call), parsed.error())};
}

Loaded load(const std::string& argument, const Intake& intake, const front::Settings& settings) {
  Result<Input> input = readInput(argument, intake);
  const std::string name = input ? input->name : argument;
  return load(name, std::move(input), settings);
}

Loaded load(const std::string& name, Result<Input> input, const front::Settings& settings) {
  return loadNamed(name, name, std::move(input), settings);
}

Loaded loadAsThePageDoes(const std::string& argument, const Intake& intake, const front::Settings& settings) {
  Result<Input> input = readInput(argument, intake);
  const std::string name = input ? input->name : argument;
  const std::string nameInProgram = !input || name == argument ? name : printable(input->content["name"]);
  return loadNamed(name, nameInProgram, std::move(input), settings);
}

}  // namespace spillway::shell
