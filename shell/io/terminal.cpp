#include "shell/io/terminal.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include <fmt/format.h>
#include <unistd.h>

#include "core/base/limits.h"
#include "core/base/utf8.h"

namespace spillway::shell {
namespace {

// The stream remembers that it has failed, but not why.
int outputError = 0;

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

// An empty view may have a null pointer, which fwrite must not be given.
void write(std::string_view text, std::FILE* stream) {
  const bool isWritten = text.empty() || std::fwrite(text.data(), text.size(), 1, stream) == 1;
  if (!isWritten && stream == stdout) outputError = errno;
}

void flushOutput() {
  if (std::fflush(stdout) != 0) outputError = errno;
}

std::string fitFor(std::FILE* stream, std::string_view usersText) {
  std::string text(usersText);
  if (!isTerminal(stream)) return text;
  std::replace(text.begin(), text.end(), '\r', usersText.find("\r\n") == std::string_view::npos ? '\n' : ' ');
  return printable(text);
}

bool usesColour(std::FILE* stream) {
  const char* refusal = std::getenv("NO_COLOR");
  return isTerminal(stream) && (refusal == nullptr || *refusal == '\0');
}

std::string_view codeOf(Colour colour) {
  switch (colour) {
    case Colour::Bold:
      return "1";
    case Colour::Red:
      return "1;31";
    case Colour::Green:
      return "1;32";
    case Colour::Yellow:
      break;
  }
  return "1;33";
}

/// Spaces as wide as the text, with its tabs kept so that they expand alike.
std::string blanksUnder(std::string_view text) {
  std::string blanks;
  for (; !text.empty(); text.remove_prefix(firstCharacter(text).length)) {
    blanks.append(cellsOf(firstCharacter(text).code), text.front() == '\t' ? '\t' : ' ');
  }
  return blanks;
}

}  // namespace

std::string painted(std::string_view text, Colour colour, std::FILE* stream) {
  return usesColour(stream) ? fmt::format("\x1b[{}m{}\x1b[0m", codeOf(colour), text) : std::string(text);
}

void print(std::string_view text) { write(text, stdout); }

void printError(std::string_view text) {
  flushOutput();
  write(text, stderr);
}

void printUsersText(std::string_view text) { print(fitFor(stdout, text)); }

void printUsersError(std::string_view text) { printError(fitFor(stderr, text)); }

std::string readSomeInput() {
  std::string text(BUFSIZ, '\0');
  text.resize(static_cast<size_t>(std::max<ssize_t>(read(STDIN_FILENO, text.data(), text.size()), 0)));
  return text;
}

void printJson(const std::function<void(JsonWriter&)>& write) {
  JsonWriter json(print);
  write(json);
  print(json.take() + '\n');
}

std::string describeRefusal(std::string_view message) {
  return fmt::format("spillway: {} {}\n", painted("error:", Colour::Red, stderr), printable(message));
}

ExitStatus refuse(std::string_view message) {
  printError(describeRefusal(message));
  return ExitStatus::BadInput;
}

std::string quoteLine(std::string_view text, Span span) {
  constexpr size_t kContext = 70;
  const size_t lineStart = span.offset == 0 ? 0 : text.find_last_of("\r\n", span.offset - 1) + 1;
  const size_t lineEnd = std::min(text.find_first_of("\r\n", span.offset), text.size());
  const size_t start = span.offset - lineStart > kContext ? startOfCharacter(text, span.offset - kContext) : lineStart;
  const size_t end = lineEnd - start > 2 * kContext ? startOfCharacter(text, start + 2 * kContext) : lineEnd;
  const std::string before =
      fmt::format("{}{}", start > lineStart ? "..." : "", text.substr(start, span.offset - start));
  const std::string_view rest = text.substr(span.offset, end - span.offset);
  const size_t width = std::max<size_t>(blanksUnder(rest.substr(0, span.length)).size(), 1);
  return fmt::format("{}{}{}\n{}^{}\n", printable(before), printable(rest), end < lineEnd ? "..." : "",
                     blanksUnder(before), std::string(width - 1, '~'));
}

void printSources(const Sources& sources) {
  for (const SourceFile& file : sources) {
    if (sources.size() > 1) printUsersText(fmt::format("==> {} <==\n", file.name));
    printUsersText(file.text);
    if (sources.size() > 1 && !file.text.ends_with('\n')) print("\n");
  }
}

std::string describeDiagnostics(const Sources& sources, std::span<const Diagnostic> diagnostics) {
  std::string lines;
  for (const Diagnostic& diagnostic : diagnostics) {
    const Colour colour = diagnostic.severity == Severity::Error ? Colour::Red : Colour::Yellow;
    lines +=
        fmt::format("{}:{}:{}: {} {}\n{}", printable(sources[diagnostic.line.file()].name), diagnostic.line.number(),
                    diagnostic.column, painted(fmt::format("{}:", nameOf(diagnostic.severity)), colour, stderr),
                    diagnostic.message, quoteLine(sources[diagnostic.line.file()].text, diagnostic.span));
  }
  if (diagnostics.size() >= limits::kDiagnostics)
    lines += fmt::format("{}: note: stopped at the limit of {} diagnostics\n",
                         printable(sources[diagnostics.back().line.file()].name), limits::kDiagnostics);
  return lines;
}

bool isOutputLost() {
  flushOutput();
  return std::ferror(stdout) != 0;
}

void showProgress(std::string_view line) {
  static const bool kIsSeen = isTerminal(stderr);
  if (kIsSeen) printError(fmt::format("\r{:60}\r{}", "", line));
}

ExitStatus finishOutput(ExitStatus status) {
  if (!isOutputLost()) return status;
  // A reader such as `head` that has seen enough is no news to anyone.
  if (outputError != EPIPE) refuse(fmt::format("cannot write the output: {}", std::strerror(outputError)));
  return std::max(status, ExitStatus::Failed);
}

}  // namespace spillway::shell
