#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <string_view>

#include "core/base/json_writer.h"
#include "core/compile/compilation.h"
#include "shell/io/exit_status.h"

namespace spillway::shell {

enum class Colour : uint8_t { Bold, Red, Green, Yellow };

/// The text in colour if `stream` is a terminal and NO_COLOR is not set, else as it is.
std::string painted(std::string_view text, Colour colour, std::FILE* stream = stdout);

void print(std::string_view text);
void printError(std::string_view text);

/// Prints what a user wrote or a program printed. Only a terminal gets it with its control characters replaced.
void printUsersText(std::string_view text);
void printUsersError(std::string_view text);

/// Waits for whatever standard input has next. It gives nothing at the end, or after an interruption.
std::string readSomeInput();

/// Streams one JSON value and a newline to standard output.
void printJson(const std::function<void(JsonWriter&)>& write);

/// Says on standard error what is wrong with the input or the usage.
ExitStatus refuse(std::string_view message);
std::string describeRefusal(std::string_view message);

/// Each as `file:line:column: error: message`, with its line and a caret.
std::string describeDiagnostics(const Sources& sources, std::span<const Diagnostic> diagnostics);

/// The line that holds a span, clipped around it, and under that a line that marks it.
std::string quoteLine(std::string_view text, Span span);

/// Whether standard output has failed, as when its reader has gone, so that more work would be wasted.
bool isOutputLost();

/// A line on standard error that the next replaces, if that is a terminal. An empty one clears it.
void showProgress(std::string_view line);

/// Flushes standard output. Success becomes a failure if some of it could not be written.
ExitStatus finishOutput(ExitStatus status);

/// Several files get a heading each, as `tail` gives them.
void printSources(const Sources& sources);

}  // namespace spillway::shell
