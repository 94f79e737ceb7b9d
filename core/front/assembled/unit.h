#pragma once

#include <memory>
#include <string_view>

#include "core/base/sources.h"
#include "core/front/source/outline.h"
#include "core/front/source/unit.h"

namespace spillway::assembled {

/// Assembles a file in GNU's syntax or NASM's. After an error there is no unit.
std::unique_ptr<front::Unit> parse(const SourceFile& file, Diagnostics& diagnostics);

front::Outline outlineOfGas(std::string_view text);
front::Outline outlineOfNasm(std::string_view text);

}  // namespace spillway::assembled
