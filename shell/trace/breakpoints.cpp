#include "shell/trace/breakpoints.h"

#include <filesystem>
#include <optional>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/words.h"

namespace spillway::shell {
namespace {

bool refersTo(const std::filesystem::path& typed, const std::filesystem::path& file) {
  const std::string ending = '/' + typed.lexically_normal().generic_string();
  std::error_code ignored;
  return ('/' + file.lexically_normal().generic_string()).ends_with(ending) ||
         std::filesystem::equivalent(typed, file, ignored);
}

Result<FileId> fileNamed(const std::string& typed, const program::Program& program) {
  for (const FileId file : program.files.ids()) {
    if (!typed.empty() && refersTo(typed, program.files[file])) return file;
  }
  return Failure{
      fmt::format("the program has no file {}; it is in {}", inQuotes(typed), inQuotes(program.files[FileId{0}]))};
}

// A file's name may have a colon too.
Result<inspect::SourceLine> parseBreakpoint(const std::string& argument, const program::Program& program,
                                            size_t lineCount) {
  const size_t colon = argument.rfind(':');
  const bool namesFile = colon != std::string::npos;
  const std::optional<uint64_t> line = numberIn(std::string_view(argument).substr(namesFile ? colon + 1 : 0));
  if (!line || *line == 0) return Failure{"write LINE or FILE:LINE, with lines counted from 1"};
  const Result<FileId> file = namesFile ? fileNamed(argument.substr(0, colon), program) : FileId{0};
  if (!file) return file.failure();
  if (*line > lineCount)
    return Failure{fmt::format("{} has only {}", program.files[*file], counted(lineCount, "line"))};
  return inspect::SourceLine{*file, static_cast<uint32_t>(*line)};
}

}  // namespace

Result<std::set<inspect::SourceLine>> parseBreakpoints(std::span<const std::string> arguments,
                                                       const program::Program& program, size_t lineCount) {
  std::set<inspect::SourceLine> lines;
  for (const std::string& argument : arguments) {
    const Result<inspect::SourceLine> line = parseBreakpoint(argument, program, lineCount);
    if (!line) return Failure{fmt::format("--break {}: {}", inQuotes(argument), line.error())};
    lines.insert(*line);
  }
  return lines;
}

}  // namespace spillway::shell
