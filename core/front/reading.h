#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/diagnostic.h"
#include "core/claims/claims.h"
#include "core/program/options.h"
#include "core/program/program.h"

namespace spillway::front {

/// All that a text says.
struct Reading {
  Options options;
  std::shared_ptr<const program::Program> program;  // null if the text has errors
  claims::Claims claims;                            // those that fit it
  Diagnostics diagnostics;
};

/// `text` is UTF-8 without a byte order mark, as decodeText gives it. With `imposed` options only its code is read, and
/// its own options and claims are passed over, whatever is wrong with them.
Reading read(std::string fileName, std::string_view text, std::span<const program::Override> overrides = {},
             const std::optional<Options>& imposed = std::nullopt);

}  // namespace spillway::front
