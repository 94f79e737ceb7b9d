#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/base/result.h"
#include "core/engines/run.h"
#include "core/front/compile.h"
#include "core/share/link.h"

namespace spillway::shell {

/// A source text, from a file, standard input or a link.
struct Input {
  std::string name;  // for messages
  Link content;      // only a link has view state
};

/// Whether an argument is to be read as a link, and not as the name of a file.
bool looksLikeAddress(const std::string& argument);

/// A file's bytes, or with `-` those of standard input. More than `limit` is a failure.
Result<std::string> readBytes(const std::string& path, size_t limit);

/// The same for a source, decoded.
Result<std::string> readText(const std::string& path);

/// Enough of a file to tell what it is. Nothing if it is no regular file, or cannot be read.
std::string readStart(const std::string& path);

/// The program that a text is, or has a link to.
Result<Input> inputFromText(std::string name, std::string text);

Result<Input> readInput(const std::string& argument);

/// The text with each setting written into it.
std::string withSettings(std::string text, std::span<const program::Override> settings);

/// The input with each setting written into its text.
Result<Input> readInput(const std::string& argument, std::span<const program::Override> overrides);

struct Loaded {
  std::string name;
  std::shared_ptr<const front::CompiledSource> compilation;  // null if the input could not be read
  std::string call;                                          // that a link was stepping, if any

  bool ok() const { return compilation != nullptr && compilation->ok(); }

  /// The call that a command line names, or else the link's.
  Result<Call> callOf(const std::optional<std::string>& function, std::span<const std::string> arguments) const;
};

/// Reads and compiles an input, and says on standard error whatever is wrong with it.
Loaded load(const std::string& argument, const front::Settings& settings);
/// The same for what has been read already, and is known by this name.
Loaded load(const std::string& name, Result<Input> input, const front::Settings& settings);

}  // namespace spillway::shell
