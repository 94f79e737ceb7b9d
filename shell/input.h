#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/base/result.h"
#include "core/driver/compilation.h"
#include "core/driver/link.h"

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

Result<Input> readInput(const std::string& argument);

/// The text with each setting written into it.
std::string withSettings(std::string text, std::span<const source::Override> settings);

/// The input with each setting written into its text.
Result<Input> readInput(const std::string& argument, std::span<const source::Override> overrides);

struct Loaded {
  std::string name;
  std::shared_ptr<const Compilation> compilation;  // null if the input could not be read

  bool ok() const { return compilation != nullptr && compilation->ok(); }
};

/// Reads and compiles an input, and says on standard error whatever is wrong with it.
Loaded load(const std::string& argument, const CompileSettings& settings);

}  // namespace spillway::shell
