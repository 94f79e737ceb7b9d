#pragma once

#include <optional>
#include <string_view>

#include "core/front/source/unit.h"
#include "core/meta/symbol.h"
#include "core/object/assembly.h"

namespace spillway::assembled {

/// What a name stands for that a file does not define: another file's, the library's, or an entry of the runtime that a
/// compiled listing may call, such as `runtime.trap_div_zero`.
std::optional<Symbol> findOutside(std::string_view name, const front::Exports& exports);

/// An error at `span` for a name that nothing defines, with what may have been meant.
void reportUnknown(std::string_view name, Span span, const object::Assembly& assembly, const front::Joint& joint);

}  // namespace spillway::assembled
