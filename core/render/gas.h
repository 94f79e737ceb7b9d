#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/base/result.h"
#include "core/compile/compilation.h"
#include "core/decode/hex_text.h"
#include "core/decode/listing.h"

/// Code as a source that GNU's assembler reads, and so does ours.
namespace spillway::render {

/// A whole program, or one function and what it uses, with its data and types. Each of `claims` becomes a `#:` line.
/// It is refused if it needs the managed runtime. Intel's syntax gives way to AT&T's if it reserves one of the names.
Result<std::string> gasSourceOf(const Compilation& compilation, decode::Syntax syntax,
                                std::span<const std::string> claims = {},
                                std::optional<FunctionId> only = std::nullopt);

/// One function, `pasted`. What is no instruction stays bytes.
std::string gasSourceOf(const decode::PastedBytes& pasted, decode::Syntax syntax);

}  // namespace spillway::render
