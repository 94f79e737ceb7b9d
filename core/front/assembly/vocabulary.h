#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/front/assembly/dialect.h"
#include "core/front/assembly/mnemonics.h"

/// The words of each dialect, for completion and help. `mnemonicsOf` lists the instructions.
namespace spillway::assembly {

/// Those that do something.
std::span<const std::string_view> directivesOf(Dialect dialect);

/// Zydis's name for an instruction: `mov` for `movl`, and `jz` for `je`.
std::optional<std::string_view> plainMnemonic(std::string_view written, Syntax syntax);

/// For a name that nothing defines, but that is nearly a register or a number: "did you mean 'ebx'?", or nothing.
std::string hintForUnknownName(std::string_view name);

}  // namespace spillway::assembly
