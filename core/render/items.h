#pragma once

#include <optional>
#include <string>

#include "core/compile/compilation.h"
#include "core/inspect/code/item_report.h"

namespace spillway::render {

/// `2.5`, `"text", then 1 zero` or `&primes+4`. Padding has none.
std::string valueOf(const inspect::ItemPart& part, const Compilation& compilation);

/// Each item of data with its address and its layout. With a function, only those that it can come to use.
std::string itemsView(const Compilation& compilation, std::optional<FunctionId> user = std::nullopt);

}  // namespace spillway::render
