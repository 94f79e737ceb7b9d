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

using Lines = std::set<inspect::SourceLine>;

Result<Lines> ownLine(uint64_t line, const program::Program& program, size_t lineCount) {
  if (line > lineCount)
    return Failure{fmt::format("{} has only {}", program.files[FileId{0}], counted(lineCount, "line"))};
  return Lines{{FileId{0}, static_cast<uint32_t>(line)}};
}

/// The first that can stop, in each stretch that came from a line of another compiler's source.
Result<Lines> linesFrom(const std::string& file, uint64_t line, const Compilation& compilation, size_t lineCount) {
  const std::vector<program::Upstream>& marks = compilation.program().upstream;
  Lines lines;
  bool knowsFile = false;
  for (size_t i = 0; i < marks.size(); ++i) {
    if (marks[i].file.empty() || !endsWithPath(marks[i].file, file)) continue;
    knowsFile = true;
    const size_t end = i + 1 < marks.size() ? marks[i + 1].firstLine : lineCount + 1;
    for (uint32_t own = marks[i].firstLine; marks[i].line == line && own < end; ++own) {
      if (!inspect::codeOn(compilation, {FileId{0}, own}).canStop()) continue;
      lines.insert({FileId{0}, own});
      break;
    }
  }
  if (!lines.empty()) return lines;
  if (knowsFile) return Failure{"no code came from that line"};
  return Failure{fmt::format("the program has no file {}; it is in {}", inQuotes(file),
                             inQuotes(compilation.program().files[FileId{0}]))};
}

// A file's name may have a colon too.
Result<Lines> parseBreakpoint(const std::string& argument, const Compilation& compilation, size_t lineCount) {
  const size_t colon = argument.rfind(':');
  const bool namesFile = colon != std::string::npos;
  const std::optional<uint64_t> line = numberIn(std::string_view(argument).substr(namesFile ? colon + 1 : 0));
  if (!line || *line == 0) return Failure{"write LINE or FILE:LINE, with lines counted from 1"};
  const std::string file = argument.substr(0, colon);
  if (!namesFile || file == "-" || refersTo(file, compilation.program().files[FileId{0}]))
    return ownLine(*line, compilation.program(), lineCount);
  return linesFrom(file, *line, compilation, lineCount);
}

}  // namespace

Result<Lines> parseBreakpoints(std::span<const std::string> arguments, const Compilation& compilation,
                               size_t lineCount) {
  Lines lines;
  for (const std::string& argument : arguments) {
    const Result<Lines> named = parseBreakpoint(argument, compilation, lineCount);
    if (!named) return Failure{fmt::format("--break {}: {}", inQuotes(argument), named.error())};
    lines.insert(named->begin(), named->end());
  }
  return lines;
}

}  // namespace spillway::shell
