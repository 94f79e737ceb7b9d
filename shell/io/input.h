#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/engines/run.h"
#include "core/front/compile.h"
#include "core/share/link.h"

namespace spillway::shell {

/// A program, from files, standard input or a link.
struct Input {
  std::string name;  // for messages
  Link content;      // only a link has view state

  Sources sources() const { return content.sources(name); }
};

/// What a command line says of its program, besides the input.
struct Intake {
  std::optional<Language> language;  // of the input, whatever its name says
  std::vector<std::string> others;   // the paths of further files
};

/// Whether an argument is to be read as a link, and not as the name of a file.
bool looksLikeAddress(const std::string& argument);

/// A file's bytes, or with `-` those of standard input. More than `limit` is a failure.
Result<std::string> readBytes(const std::string& path, size_t limit);

/// The same for a source, decoded.
Result<std::string> readText(const std::string& path);

/// Enough of a file to tell what it is. Nothing if it is no regular file, or cannot be read.
std::string readStart(const std::string& path);

/// The program that a text is, or has a link to. Without a language, its name's ending says which.
Result<Input> inputFromText(std::string name, std::string text, std::optional<Language> language = std::nullopt);

/// Adds the intake's further files.
Result<Input> withOthers(Result<Input> input, const Intake& intake);

/// Each setting is written into its text.
Result<Input> readInput(const std::string& argument, const Intake& intake = {},
                        std::span<const program::Override> settings = {});

/// The sources with each setting written into them.
Sources withSettings(Sources sources, std::span<const program::Override> settings);

struct Loaded {
  std::string name;
  std::shared_ptr<const front::CompiledSource> compilation;  // null if the input could not be read
  std::string call;                                          // that a link was stepping, if any

  bool ok() const { return compilation != nullptr && compilation->ok(); }

  /// The call that a command line names, or else the link's.
  Result<Call> callOf(const std::optional<std::string>& function, std::span<const std::string> arguments) const;
};

/// Reads and compiles an input, and says on standard error whatever is wrong with it.
Loaded load(const std::string& argument, const Intake& intake, const front::Settings& settings);
/// The same for what has been read already, and is known by this name.
Loaded load(const std::string& name, Result<Input> input, const front::Settings& settings);
/// Only messages call an input `<stdin>` or `<link>`. In the program it has the name that the page would give it.
Loaded loadAsThePageDoes(const std::string& argument, const Intake& intake, const front::Settings& settings);

}  // namespace spillway::shell
