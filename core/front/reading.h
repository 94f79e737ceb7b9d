#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/sources.h"
#include "core/claims/claims.h"
#include "core/program/options.h"
#include "core/program/problems.h"
#include "core/program/program.h"

namespace spillway::front {

/// All that a program's files say.
struct Reading {
  Options options;
  std::shared_ptr<const program::Program> program;  // null if a file has errors
  claims::Claims claims;                            // those that fit it
  IdMap<FileId, Diagnostics> diagnostics;
  std::map<FileId, Language> meantLanguages;  // of the files that seem to be in another than is said

  bool hasErrors() const;

  /// Makes each a diagnostic of the file that it is about.
  void report(const std::vector<program::Problem>& problems, const program::Draft& draft, const Sources& sources);
};

/// With `imposed` options only the code is read, and the files' own options and claims are passed over, whatever is
/// wrong with them.
Reading read(const Sources& sources, std::span<const program::Override> overrides = {},
             const std::optional<Options>& imposed = std::nullopt, std::span<const std::string> called = {});

}  // namespace spillway::front
