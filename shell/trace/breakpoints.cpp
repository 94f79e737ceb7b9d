#include "shell/trace/breakpoints.h"

#include <filesystem>
#include <optional>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/words.h"

namespace spillway::shell {
namespace {

bool endsWithPath(const std::filesystem::path& file, const std::filesystem::path& typed) {
  const std::string ending = '/' + typed.lexically_normal().generic_string();
  return !typed.empty() && ('/' + file.lexically_normal().generic_string()).ends_with(ending);
}

bool refersTo(const std::filesystem::path& typed, const std::filesystem::path& file) {
  std::error_code ignored;
  return endsWithPath(file, typed) || std::filesystem::equivalent(typed, file, ignored);
}

using Lines = std::set<Line>;

Result<Lines> ownLine(FileId file, uint64_t line, const program::Program& program, const SourceLines& texts) {
  if (line > texts[file].size())
    return Failure{fmt::format("{} has only {}", program.files[file], counted(texts[file].size(), "line"))};
  return Lines{Line(static_cast<uint32_t>(line), file)};
}

/// The first that can stop, in each stretch that came from a line of another compiler's source.
Result<Lines> linesFrom(const std::string& file, uint64_t line, const Compilation& compilation,
                        const SourceLines& texts) {
  const std::vector<program::Upstream>& marks = compilation.program().upstream;
  Lines lines;
  bool knowsFile = false;
  for (size_t i = 0; i < marks.size(); ++i) {
    if (marks[i].file.empty() || !endsWithPath(marks[i].file, file)) continue;
    knowsFile = true;
    const FileId ours = marks[i].firstLine.file();
    const bool hasNext = i + 1 < marks.size() && marks[i + 1].firstLine.file() == ours;
    const size_t end = hasNext ? marks[i + 1].firstLine.number() : texts[ours].size() + 1;
    for (uint32_t own = marks[i].firstLine.number(); marks[i].line == line && own < end; ++own) {
      if (!inspect::codeOn(compilation, {own, ours}).canStop()) continue;
      lines.emplace(own, ours);
      break;
    }
  }
  if (!lines.empty()) return lines;
  if (knowsFile) return Failure{"no code came from that line"};
  std::string names;
  for (const std::string& name : compilation.program().files) names += (names.empty() ? "" : ", ") + inQuotes(name);
  return Failure{fmt::format("the program has no file {}; it is in {}", inQuotes(file), names)};
}

// A file's name may have a colon too.
Result<Lines> parseBreakpoint(const std::string& argument, const Compilation& compilation, const SourceLines& texts) {
  const size_t colon = argument.rfind(':');
  const bool namesFile = colon != std::string::npos;
  const std::optional<uint64_t> line = numberIn(std::string_view(argument).substr(namesFile ? colon + 1 : 0));
  if (!line || *line == 0) return Failure{"write LINE or FILE:LINE, with lines counted from 1"};
  const std::string file = argument.substr(0, colon);
  if (!namesFile || file == "-") return ownLine(FileId{}, *line, compilation.program(), texts);
  for (const FileId own : texts.ids()) {
    if (refersTo(file, compilation.program().files[own])) return ownLine(own, *line, compilation.program(), texts);
  }
  return linesFrom(file, *line, compilation, texts);
}

}  // namespace

Result<Lines> parseBreakpoints(std::span<const std::string> arguments, const Compilation& compilation,
                               const SourceLines& texts) {
  Lines lines;
  for (const std::string& argument : arguments) {
    const Result<Lines> named = parseBreakpoint(argument, compilation, texts);
    if (!named) return Failure{fmt::format("--break {}: {}", inQuotes(argument), named.error())};
    lines.insert(named->begin(), named->end());
  }
  return lines;
}

}  // namespace spillway::shell
