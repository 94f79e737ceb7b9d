#include "shell/io/input.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "core/engines/call_text.h"
#include "core/front/compile.h"
#include "core/front/sir/settings.h"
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
Result<Input> inputFromText(std::string name, std::string text) {
  if (holdsLink(text)) return inputFromLink(std::move(name), text);
  return Input{std::move(name), {std::move(text)}};
}

Result<Input> readInput(const std::string& argument) {
  if (looksLikeAddress(argument)) return inputFromLink("<link>", argument);
  Result<std::string> text = readText(argument);
  return text ? inputFromText(argument == "-" ? "<stdin>" : argument, std::move(*text)) : text.failure();
}

std::string withSettings(std::string text, std::span<const program::Override> settings) {
  for (const program::Override& setting : settings)
    text = sir::withSetting(std::move(text), setting.option->name, setting.value);
  return text;
}

Result<Input> readInput(const std::string& argument, std::span<const program::Override> overrides) {
  Result<Input> input = readInput(argument);
  if (input) input->content.source = withSettings(std::move(input->content.source), overrides);
  return input;
}

Result<Call> Loaded::callOf(const std::optional<std::string>& function, std::span<const std::string> arguments) const {
  if (function) return parseCall(*compilation, *function, arguments);
  if (call.empty()) return Failure{"FUNC is required, unless the input is a link with 'run='"};
  const Result<Call> parsed = parseCallText(*compilation, call);
  return parsed ? parsed : Failure{fmt::format("the link runs {}: {}", inQuotes(call), parsed.error())};
}

Loaded load(const std::string& argument, const front::Settings& settings) {
  Result<Input> input = readInput(argument);
  const std::string name = input ? input->name : argument;
  return load(name, std::move(input), settings);
}

Loaded load(const std::string& name, Result<Input> input, const front::Settings& settings) {
  if (!input) {
    refuse(input.error());
    return {name};
  }
  Loaded loaded = {name, front::compile(std::move(input->content.source), settings, name),
                   std::string(input->content["run"])};
  printError(describeDiagnostics(loaded.name, loaded.compilation->text(), loaded.compilation->diagnostics()));
  return loaded;
}

}  // namespace spillway::shell
